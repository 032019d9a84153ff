import { readFile } from 'node:fs/promises';
import type { InferenceSession } from 'onnxruntime-node';
import { initializers, type FloatTensor } from '#core/model/onnx-facts';
import type { Raster } from '#core/picture/raster';
import { Random } from '#core/random';
import { batcher, type Example } from '#core/teach/batches';
import { adamW, CHANNELS, freshHead, standardOf, unstandardised, type Head } from '#core/teach/head';
import { TEACH_GRAPHS } from '../../files/installation';
import { loadRuntime } from '../inference/runtime';

/** Runs Teach's two graphs: the frozen backbone, and the gradients of a head on its features. */
export class HeadFitter {
  private constructor(
    private readonly runtime: Awaited<ReturnType<typeof loadRuntime>>,
    private readonly graph: Buffer,
    private readonly backbone: InferenceSession,
    private readonly gradients: InferenceSession,
  ) {}

  static async load(threads: number): Promise<HeadFitter> {
    const [runtime, graph] = await Promise.all([loadRuntime(), readFile(TEACH_GRAPHS.detector)]);
    const open = (bytes: Buffer): Promise<InferenceSession> =>
      runtime.InferenceSession.create(bytes, {
        intraOpNumThreads: threads,
        logSeverityLevel: 4,
        extra: { session: { intra_op: { allow_spinning: '0' } } },
      });
    return new HeadFitter(
      runtime,
      graph,
      await open(withHead(graph, freshHead(1), false)),
      await open(await readFile(TEACH_GRAPHS.gradients)),
    );
  }

  async cellsOf({ pixels, width, height }: Raster): Promise<Float32Array> {
    const input = new this.runtime.Tensor('uint8', pixels, [1, height, width, 3]);
    return (await this.backbone.run({ pixels: input }, ['cells'])).cells.data as Float32Array;
  }

  /** Gives a detector's graph. `onStep` may throw, to stop. */
  async fit(examples: readonly Example[], isRotated: boolean, steps: number, onStep: () => void): Promise<Buffer> {
    const head = freshHead(examples[0].objects.length);
    const standard = standardOf(examples.map(({ cells }) => cells));
    const nextBatch = batcher(examples, standard.gains, new Random(1));
    const optimisers = Object.entries(head).map(([name, { values }]) => [name, adamW(values, steps)] as const);
    for (let step = 0; step < steps; step++) {
      const given: Record<string, FloatTensor> = {
        ...nextBatch(),
        ...head,
        means: { values: standard.means, shape: [CHANNELS] },
      };
      const feeds = Object.entries(given).map(
        ([name, { values, shape }]) => [name, new this.runtime.Tensor(values, shape)] as const,
      );
      const gradients = await this.gradients.run(Object.fromEntries(feeds));
      for (const [name, optimise] of optimisers) optimise(gradients[`${name}Gradient`].data as Float32Array);
      onStep();
    }
    return withHead(this.graph, unstandardised(head, standard), isRotated);
  }

  async close(): Promise<void> {
    await Promise.all([this.backbone.release(), this.gradients.release()]);
  }
}

const withHead = (graph: Buffer, head: Head, isRotated: boolean): Buffer =>
  Buffer.concat([graph, initializers({ ...head, turns: { values: Float32Array.of(Number(isRotated)), shape: [1] } })]);
