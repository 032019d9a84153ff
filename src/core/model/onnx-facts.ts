import { PbfReader, PbfWriter } from 'pbf';

/** ONNX's numbers for the types of a tensor's elements. */
export const FLOAT32 = 1;

export interface TensorFacts {
  elementType: number;
  /** Null for a length that is not fixed. */
  shape: (number | null)[];
}

/** What an ONNX file says without being run. onnxruntime-node does not expose a model's metadata. */
export interface OnnxFacts {
  metadata: Partial<Record<string, string>>;
  input?: TensorFacts;
  output?: TensorFacts;
}

/** Field numbers in onnx.proto. */
const MODEL = { graph: 7, metadata: 14 };
const GRAPH = { initializer: 5, input: 11, output: 12 };
const STORED = { dims: 1, dataType: 2, name: 8, rawData: 9 };
const ENTRY = { key: 1, value: 2 };
const [VALUE_TYPE, TYPE_TENSOR] = [2, 1];
const TENSOR = { elementType: 1, shape: 2 };
const [SHAPE_DIMENSION, DIMENSION_VALUE] = [1, 1];

function fieldsOf<T>(message: Uint8Array | undefined, wanted: number, read: (reader: PbfReader) => T): T[] {
  const found: T[] = [];
  new PbfReader(message ?? new Uint8Array()).readFields(
    (field, _, reader) => field === wanted && found.push(read(reader)),
    undefined,
  );
  return found;
}

const partsOf = (message: Uint8Array | undefined, field: number): Uint8Array[] =>
  fieldsOf(message, field, (reader) => reader.readBytes());
const partOf = (message: Uint8Array | undefined, field: number): Uint8Array | undefined =>
  partsOf(message, field).at(0);
const numberOf = (message: Uint8Array | undefined, field: number): number | undefined =>
  fieldsOf(message, field, (reader) => reader.readVarint(true)).at(0);
const textOf = (message: Uint8Array, field: number): string =>
  fieldsOf(message, field, (reader) => reader.readString()).join('');

function tensorFacts(value: Uint8Array | undefined): TensorFacts | undefined {
  const tensor = partOf(partOf(value, VALUE_TYPE), TYPE_TENSOR);
  return (
    tensor && {
      elementType: numberOf(tensor, TENSOR.elementType) ?? 0,
      shape: partsOf(partOf(tensor, TENSOR.shape), SHAPE_DIMENSION)
        .map((dimension) => numberOf(dimension, DIMENSION_VALUE) ?? 0)
        .map((length) => (length > 0 ? length : null)),
    }
  );
}

/** Of the first input and the first output. Throws on much that is not ONNX, and finds neither in the rest. */
export function onnxFacts(bytes: Uint8Array): OnnxFacts {
  const graph = partOf(bytes, MODEL.graph);
  return {
    metadata: Object.fromEntries(
      partsOf(bytes, MODEL.metadata).map((entry) => [textOf(entry, ENTRY.key), textOf(entry, ENTRY.value)]),
    ),
    input: tensorFacts(partOf(graph, GRAPH.input)),
    output: tensorFacts(partOf(graph, GRAPH.output)),
  };
}

/** Bytes that, put at the end of an ONNX file, add to its metadata. */
export function metadataEntry(key: string, value: string): Uint8Array {
  const writer = new PbfWriter();
  writer.writeMessage(
    MODEL.metadata,
    () => {
      writer.writeStringField(ENTRY.key, key);
      writer.writeStringField(ENTRY.value, value);
    },
    undefined,
  );
  return writer.finish();
}

export interface FloatTensor {
  values: Float32Array;
  shape: number[];
}

/** Bytes that, put at the end of an ONNX file, give some of its inputs fixed values. */
export function initializers(tensors: Record<string, FloatTensor>): Uint8Array {
  const writer = new PbfWriter();
  function writeTensor([name, { values, shape }]: [string, FloatTensor]): void {
    for (const length of shape) writer.writeVarintField(STORED.dims, length);
    writer.writeVarintField(STORED.dataType, FLOAT32);
    writer.writeStringField(STORED.name, name);
    writer.writeBytesField(STORED.rawData, new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
  }
  const writeGraph = (): void =>
    Object.entries(tensors).forEach((tensor) => writer.writeMessage(GRAPH.initializer, writeTensor, tensor));
  writer.writeMessage(MODEL.graph, writeGraph, undefined);
  return writer.finish();
}
