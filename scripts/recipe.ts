// How the shipped models are trained. Every step goes on from what an earlier run left in the work folder.
import { existsSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { writeBoxSet } from './box-set';
import { selfLabel } from './self-label';
import { runModule } from './trainer-python';
import { DRAWN_SCENES, writeTrainingSet } from './training-set';

export interface RecipeOptions {
  data?: string;
  work: string;
  /** A folder of models that take the place of the first rounds. */
  start?: string;
  width: string;
  paperSize?: boolean;
  backbone?: string;
  share: number;
}

const TEACHER = { steps: 1000, width: 24 };
/** A second round goes on from the first's weights, with its batch norms fixed. */
const ROUNDS = {
  soybean: { first: 6000, second: 6500 },
  'plant-finder': { first: 3000, second: 1500 },
};

interface BoxSteps {
  first?: number;
  /** The step at which the validation photos join the others. */
  heldOut: number;
  last: number;
  /** The last step of a further round of tuning. */
  tuned?: number;
}

export const BOX_STEPS: Record<string, BoxSteps> = {
  tassel: { heldOut: 1200, last: 1600 },
  tray: { heldOut: 1900, last: 2400, tuned: 4000 },
  field: { first: 3200, heldOut: 1500, last: 1900 },
  strawberry: { heldOut: 5200, last: 6400, tuned: 8000 },
};
export const SOYBEAN_MODELS = Object.keys(ROUNDS) as (keyof typeof ROUNDS)[];

export class Recipe {
  constructor(private readonly options: RecipeOptions) {}

  private path(name: string): string {
    return resolve(this.options.work, name);
  }

  private shared(count: number): number {
    return Math.ceil(count * this.options.share);
  }

  private train(network: string, set: string, checkpoint: string, steps: number, ...more: string[]): void {
    runModule('trainer.train', [network, set, this.path(`${checkpoint}.pt`), `--steps=${this.shared(steps)}`, ...more]);
  }

  private export(name: string): string {
    const model = this.path(`${name}.onnx`);
    runModule('trainer.export', [this.path(`${name}.pt`), model]);
    console.log(`Wrote ${model}`);
    return model;
  }

  /** Trains a first round, and gives the arguments that start the second from it. */
  private firstRound(network: string, set: string, steps: number, shape: string[]): string[] {
    if (this.options.start) return ['--start', resolve(this.options.start, `${network}.onnx`)];
    this.train(network, set, `${network}.first`, steps, ...shape);
    return ['--after', this.path(`${network}.first.pt`)];
  }

  /** Gives the real photos the teacher's labels and features. */
  private async teach(set: string): Promise<void> {
    if (existsSync(this.path('taught'))) return;
    runModule('trainer.data.cut_outs', [set]);
    this.train('teacher', set, 'teacher', TEACHER.steps, `--width=${TEACHER.width}`);
    await selfLabel(set, this.export('teacher'));
    runModule('trainer.data.cut_outs', [set]);
    runModule('trainer.cache_features', [this.path('teacher.pt'), set]);
    writeFileSync(this.path('taught'), '');
  }

  async soybeanModel(network: keyof typeof ROUNDS): Promise<void> {
    const { data, paperSize, width } = this.options;
    const [set, { first, second }] = [this.path('set'), ROUNDS[network]];
    await writeTrainingSet(set, this.shared(DRAWN_SCENES), data);
    if (data) await this.teach(set);
    const start = this.firstRound(network, set, first, paperSize ? ['--paper-size'] : ['--width', width]);
    this.train(network, set, network, second, ...start);
    this.export(network);
  }

  boxModel(task: string, data: string): void {
    const { paperSize, backbone } = this.options;
    const [set, { first, heldOut, last, tuned }] = [this.path(task), BOX_STEPS[task]];
    const shape = [...(paperSize ? ['--paper-size'] : []), ...(backbone ? ['--backbone', resolve(backbone)] : [])];
    writeBoxSet(set, resolve(data), task, ['train']);
    const start = first ? this.firstRound(task, set, first, shape) : shape;
    this.train(task, set, task, last, `--until=${this.shared(heldOut)}`, ...start);
    writeBoxSet(set, resolve(data), task, ['train', 'validation']);
    this.train(task, set, task, last, ...start);
    if (tuned) this.train(task, set, task, tuned, '--tuning', ...start);
    this.export(task);
  }
}
