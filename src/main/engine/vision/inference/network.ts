import type { InferenceSession } from 'onnxruntime-node';
import type { Accelerator } from '#core/devices';
import type { FinderDescription } from '#core/model/description';
import { shapeText } from '#core/model/yolo-description';
import { yoloInput, yoloRows } from '#core/model/yolo-rows';
import type { Raster } from '#core/picture/raster';
import { Problem, problemOf } from '#core/problem';
import type { AnyDetector, ModelFile } from './model-file';
import { loadRuntime } from './runtime';

export type AnyModel = AnyDetector | FinderDescription;

interface Outputs {
  rows: Float32Array;
  stems?: Float32Array;
  features?: Float32Array;
}

/** A loaded model. Running it blocks the thread, so it lives in workers. */
export class Network<Description extends AnyModel> {
  private constructor(
    private readonly session: InferenceSession,
    private readonly path: string,
    readonly description: Description,
  ) {}

  static async load<Description extends AnyModel>(
    { path, bytes, description }: ModelFile<Description>,
    { device, adapter }: Accelerator,
    threads: number,
  ): Promise<Network<Description>> {
    const session = await (
      await loadRuntime()
    ).InferenceSession.create(bytes, {
      executionProviders: [adapter === undefined ? device : { name: device, deviceId: adapter }],
      intraOpNumThreads: threads,
      // The input's height changes from plant to plant, and a plan for each would hold on to its memory.
      enableMemPattern: false,
      logSeverityLevel: 4,
      extra: { session: { intra_op: { allow_spinning: '0' } } },
    }).catch((error: unknown) => {
      throw new Problem('modelBroken', { ...problemOf(error).details, path });
    });
    return new Network(session, path, description);
  }

  is<Narrower extends Description>(
    fits: (description: Description) => description is Narrower,
  ): this is Network<Narrower> {
    return fits(this.description);
  }

  /** Of one of our own models. An older one has no `features`. */
  async outputs({ pixels, width, height }: Raster): Promise<Outputs> {
    const { session } = this;
    const { Tensor } = await loadRuntime();
    const names = [
      session.outputNames[0],
      ...session.outputNames.filter((name) => name === 'stems' || name === 'features'),
    ];
    const outputs = await session.run(
      { [session.inputNames[0]]: new Tensor('uint8', pixels, [1, height, width, 3]) },
      names,
    );
    const [rows, stems, features] = [names[0], 'stems', 'features'].map((name) =>
      names.includes(name) ? (outputs[name].data as Float32Array) : undefined,
    );
    return { rows: rows ?? new Float32Array(), stems, features };
  }

  close(): Promise<void> {
    return this.session.release();
  }

  /** A YOLO's output comes in the columns of our own detectors. */
  async run(picture: Raster): Promise<Float32Array> {
    const { session, path } = this;
    const description: AnyModel = this.description;
    if (description.kind !== 'yolo') return (await this.outputs(picture)).rows;
    const { Tensor } = await loadRuntime();
    const input = new Tensor('float32', yoloInput(picture), [1, 3, picture.height, picture.width]);
    const [name] = session.outputNames;
    const { data, dims } = (await session.run({ [session.inputNames[0]]: input }, [name]))[name];
    const rows = yoloRows(data as Float32Array, dims, description);
    if (!rows)
      throw new Problem('modelClassCount', { path, shape: shapeText(dims), count: description.classes.length });
    return rows;
  }
}
