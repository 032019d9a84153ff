import { InferenceSession, Tensor } from 'onnxruntime-node';
import type { ZodType } from 'zod';
import type { Device } from '../../../core/devices';
import type { Raster } from '../../../core/picture/raster';
import { readModelFile } from './model-file';

/** A loaded model. Running it blocks the thread, so it lives in workers. */
export class Network<Description> {
  private constructor(
    private readonly session: InferenceSession,
    readonly description: Description,
  ) {}

  static async load<Description>(
    path: string,
    schema: ZodType<Description>,
    device: Device,
    threads: number,
  ): Promise<Network<Description>> {
    const { bytes, description } = await readModelFile(path, schema);
    const session = await InferenceSession.create(bytes, {
      executionProviders: [device],
      intraOpNumThreads: threads,
      // The input's height changes from plant to plant, and a plan for each would hold on to its memory.
      enableMemPattern: false,
      logSeverityLevel: 3,
      extra: { session: { intra_op: { allow_spinning: '0' } } },
    });
    return new Network(session, description);
  }

  is<Narrower extends Description>(
    fits: (description: Description) => description is Narrower,
  ): this is Network<Narrower> {
    return fits(this.description);
  }

  async run({ pixels, width, height }: Raster): Promise<Float32Array> {
    const { output } = await this.session.run({ pixels: new Tensor('uint8', pixels, [1, height, width, 3]) });
    return output.data as Float32Array;
  }
}
