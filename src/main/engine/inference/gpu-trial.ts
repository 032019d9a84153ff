// A program of its own: tries a model on one device, and prints the trial as JSON.
import { z } from 'zod';
import { DEVICES } from '../../../core/devices';
import { tryGpu } from './try-gpu';

const [model, device] = z.tuple([z.string(), z.enum(DEVICES)]).parse(process.argv.slice(2));
console.log(JSON.stringify(await tryGpu(model, device)));
