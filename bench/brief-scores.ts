import { leastBy } from '#core/numbers';
import { drawnFigures, scoreReal, type Figures } from './accuracy';
import { readRealPhotos } from './real-photos';

const THRESHOLDS = [0.1, 0.2, 0.3];
const [CHOOSING_PHOTOS, SCORED_PHOTOS] = [12, 50];

async function atItsBest(model: string): Promise<string[]> {
  const tried = [];
  for (const threshold of THRESHOLDS) {
    const options = ['--model', model, '--min-score', String(threshold)];
    tried.push({ options, figures: await drawnFigures('validation', CHOOSING_PHOTOS, ...options) });
  }
  return leastBy(tried, ({ figures }) => -(figures.nodeF1 ?? 0)).options;
}

/** Of the shipped soybean model, or of another at the threshold that suits it best on validation photos. */
export async function briefScores(data: string, model?: string): Promise<Figures> {
  const options = model ? await atItsBest(model) : [];
  const drawn = await drawnFigures('test', SCORED_PHOTOS, ...options);
  const plants = readRealPhotos(data, 'soybean').filter(({ part }) => part === 'test');
  const real = scoreReal(plants, ...options);
  return { drawnMap: drawn.boxMap, drawnNodeF1: drawn.nodeF1, realNodeF1: real.nodeF1, realLinkF1: real.linkF1 };
}
