// How the shipped models are trained. Every step goes on from what an earlier run left in the work folder.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { TaskName } from '#core/tasks/task';
import { familiarise } from '../src/main/engine/jobs/familiarise';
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
  /** Its backbone is pruned from the pretrained one, or it learns a pretrained teacher's features. */
  from: 'pretrained' | 'taught';
  first?: number;
  /** The step at which the validation photos join the others. */
  heldOut: number;
  last: number;
  /** The last step of a further round of tuning. */
  tuned?: number;
}

export const BOX_STEPS: Record<string, BoxSteps> = {
  tassel: { from: 'pretrained', heldOut: 1300, last: 3400 },
  tray: { from: 'taught', heldOut: 2800, last: 4400, tuned: 7600 },
  field: { from: 'pretrained', heldOut: 2600, last: 6400 },
  strawberry: { from: 'taught', first: 8000, heldOut: 4400, last: 7200 },
};
/** Sources of pictures that are no examples of what a detector is for. */
const NOT_SUBJECTS = ['wide', 'backdrop', 'foreign'];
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

  /** With what its own photos were like. */
  private async exportDetector(task: TaskName, set: string): Promise<void> {
    const model = this.export(task);
    const lines = readFileSync(join(set, 'index.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line) as { file: string; source: string; boxes?: unknown[] });
    const own = lines.filter(
      ({ source, boxes }) => !NOT_SUBJECTS.includes(source) && (source !== 'drawn' || boxes?.length),
    );
    writeFileSync(model, await familiarise(model, task, [...new Set(own.map(({ file }) => resolve(set, file)))]));
  }

  teachGraphs(): void {
    mkdirSync(this.options.work, { recursive: true });
    runModule('trainer.export.teach', [resolve(this.options.work)]);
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
    if (network === 'soybean') await this.exportDetector(network, set);
    else this.export(network);
  }

  async boxModel(task: TaskName, data: string): Promise<void> {
    const { paperSize, backbone } = this.options;
    const [set, { from, first, heldOut, last, tuned }] = [this.path(task), BOX_STEPS[task]];
    const shape = [...(paperSize ? ['--paper-size'] : []), ...(backbone ? ['--backbone', resolve(backbone)] : [])];
    await writeBoxSet(set, resolve(data), task, ['train']);
    const start = [...(first ? this.firstRound(task, set, first, shape) : shape), ...(backbone ? [] : [`--${from}`])];
    this.train(task, set, task, last, `--until=${this.shared(heldOut)}`, ...start);
    await writeBoxSet(set, resolve(data), task, ['train', 'validation']);
    this.train(task, set, task, last, ...start);
    if (tuned) this.train(task, set, task, tuned, '--tuning', ...start);
    await this.exportDetector(task, set);
  }
}
