// A program of its own: tries a model on one device, and prints the trial as JSON.
import type { Accelerator } from '#core/devices';
import { tryGpu } from './try-gpu';

const [model, accelerator] = process.argv.slice(2);
console.log(JSON.stringify(await tryGpu(model, JSON.parse(accelerator) as Accelerator)));
