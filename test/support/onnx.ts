import { PbfWriter } from 'pbf';
import { metadataEntry } from '#core/model/onnx-facts';

const message = (writer, field, write) => writer.writeMessage(field, write, undefined);

function declare(writer, field, name, type, shape) {
  message(writer, field, () => {
    writer.writeStringField(1, name);
    message(writer, 2, () =>
      message(writer, 1, () => {
        writer.writeVarintField(1, type);
        message(writer, 2, () => {
          for (const length of shape)
            message(writer, 1, () =>
              typeof length === 'string' ? writer.writeStringField(2, length) : writer.writeVarintField(1, length),
            );
        });
      }),
    );
  });
}

/** An ONNX file that gives these values whatever it is shown. `values` is a list of rows. */
export function constantModel(rows, metadata = {}, { input = [1, 3, 640, 640], type = 1, operator = 'Identity' } = {}) {
  const shape = [1, rows.length, rows[0].length];
  const writer = new PbfWriter();
  writer.writeVarintField(1, 8);
  message(writer, 8, () => writer.writeVarintField(2, 17));
  message(writer, 7, () => {
    message(writer, 1, () => {
      writer.writeStringField(1, 'values');
      writer.writeStringField(2, 'output');
      writer.writeStringField(4, operator);
    });
    writer.writeStringField(2, 'constant');
    message(writer, 5, () => {
      for (const length of shape) writer.writeVarintField(1, length);
      writer.writeVarintField(2, 1);
      writer.writePackedFloat(4, rows.flat());
      writer.writeStringField(8, 'values');
    });
    declare(writer, 11, 'images', type, input);
    declare(writer, 12, 'output', 1, shape);
  });
  return Buffer.concat([writer.finish(), ...Object.entries(metadata).map(([key, value]) => metadataEntry(key, value))]);
}

/** One of our own detectors, which sees these boxes in every tile. Each is [cx, cy, w, h, angleDeg, score, class]. */
export function tileModel(task, classes, boxes) {
  const each = (value) => Object.fromEntries(classes.map((name) => [name, value]));
  const description = {
    contract: 1,
    kind: 'detector',
    task,
    classes,
    columns: ['cx', 'cy', 'w', 'h', 'angleDeg', 'score', 'class'],
    thresholds: each(0.3),
    overlaps: each(0.5),
    tiles: { gain: 1, side: 1024, overlap: 96, multiple: 32 },
  };
  return constantModel(
    [...boxes, [0, 0, 0, 0, 0, 0, 0]],
    { internode: JSON.stringify(description) },
    { input: [1, 'height', 'width', 3], type: 2 },
  );
}
