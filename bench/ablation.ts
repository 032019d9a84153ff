import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { runModule } from '../scripts/trainer-python';
import { DRAWN_SCENES, writeTrainingSet } from '../scripts/training-set';
import { CACHE } from '../test/support/command-line';
import type { Figures } from './accuracy';
import { briefScores } from './brief-scores';

/** Each has those before it too. */
const PARTS = {
  csl: 'YOLOv5 with CSL',
  attention: '+ Coordinate Attention',
  repvgg: '+ RepVGG',
  head: '+ our head',
};

/** The paper's claim for each part of Re-YOLOv5: all are trained on the same pictures, in the same order. */
export async function ablation(options: { data?: string; python?: string; steps: number }): Promise<object> {
  const { data, python, steps } = options;
  const figures: Record<string, Figures> = {};
  if (data === undefined || python === undefined) {
    console.log(
      'The parts are not compared: name the real photos with --data, and a Python with PyTorch with --python.',
    );
    return figures;
  }
  const [set, folder] = [join(CACHE, '..', 'training', 'set'), join(CACHE, `ablation-${steps}`)];
  await writeTrainingSet(set, DRAWN_SCENES, data);
  mkdirSync(folder, { recursive: true });
  for (const [part, name] of Object.entries(PARTS)) {
    const model = join(folder, `${part}.onnx`);
    if (!existsSync(model)) runModule('trainer.benchmarks.ablation', [part, set, model, String(steps)], { python });
    figures[name] = await briefScores(data, model);
  }
  console.log(`After ${steps} steps each`);
  console.table(figures);
  return figures;
}
