import app from './app.json';
import dataset from './dataset.json';
import models from './models.json';

export default {
  ...app,
  ...dataset,
  ...models,
  problems: { ...app.problems, ...dataset.problems, ...models.problems },
};
