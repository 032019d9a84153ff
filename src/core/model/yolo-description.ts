import { Problem } from '../problem';
import { BOX_COLUMNS, type Decoding } from './description';
import { FLOAT32, type OnnxFacts } from './onnx-facts';

/** How a YOLO lays out its candidates, and the IoU at which its makers' own code drops the weaker of two. */
const OVERLAPS = { v5: 0.45, v5Obb: 0.2, v8: 0.7, v8Obb: 0.7, endToEnd: 1, endToEndObb: 1 };
export type YoloLayout = keyof typeof OVERLAPS;

export const ANGLE_BINS = 180;
const THRESHOLD = 0.25;
const USUAL_SIDE = 640;

/** Someone else's detector, as far as its ONNX file tells. */
export interface YoloDescription extends Decoding {
  kind: 'yolo';
  layout: YoloLayout;
  input: { width: number; height: number; isFixed: boolean };
}

/** The numbers in each candidate. */
export const valuesIn = (layout: YoloLayout, classes: number): number =>
  ({
    v5: 5 + classes,
    v5Obb: 5 + classes + ANGLE_BINS,
    v8: 4 + classes,
    v8Obb: 5 + classes,
    endToEnd: 6,
    endToEndObb: 7,
  })[layout];

/** The v8 layouts have a row for each value, and the others a row for each candidate. */
export const valueAxis = (layout: YoloLayout): 1 | 2 => (layout.startsWith('v8') ? 1 : 2);

export const shapeText = (shape: readonly (number | null)[]): string =>
  `[${shape.map((length) => length ?? '?').join(', ')}]`;

/** From a Python literal, such as `{0: 'pod', 1: "plant's tip"}`, or from JSON. */
export function namesIn(literal = ''): string[] {
  return [...literal.matchAll(/(['"])((?:\\.|(?!\1)[^\\])*)\1(\s*:)?/g)]
    .filter((match) => !match.at(3))
    .map(([, , name]) =>
      name.replace(/\\(?:u(\w{4})|(.))/g, (_, code?: string, plain = '') =>
        code ? String.fromCharCode(parseInt(code, 16)) : String(plain),
      ),
    );
}

/** Shapes alone are ambiguous: [1, 6, N] may be two classes or one with an angle. So metadata narrows them first. */
function possibleLayouts({ task, end2end, args = '' }: OnnxFacts['metadata']): YoloLayout[] {
  if (task === undefined) return ['v5', 'v5Obb', 'v8', 'v8Obb'];
  const isEndToEnd = end2end === 'True' || /'nms':\s*True/.test(args);
  if (task === 'obb') return [isEndToEnd ? 'endToEndObb' : 'v8Obb'];
  return [isEndToEnd ? 'endToEnd' : 'v8'];
}

/** Throws a problem that says what was expected, if this is no YOLO that we can run. */
export function describeYolo({ metadata, input, output }: OnnxFacts, path: string): YoloDescription {
  if (!input || !output) throw new Problem('modelNotOnnx', { path });
  const { task } = metadata;
  if (task !== undefined && task !== 'detect' && task !== 'obb') throw new Problem('modelYoloTask', { path, task });
  const [images, channels, height, width] = input.shape;
  if (input.elementType !== FLOAT32 || input.shape.length !== 4 || (images ?? 1) !== 1 || (channels ?? 3) !== 3)
    throw new Problem(input.elementType === FLOAT32 ? 'modelInput' : 'modelInputType', {
      path,
      shape: shapeText(input.shape),
    });
  const classes = namesIn(metadata.names);
  const details = { path, shape: shapeText(output.shape), count: classes.length };
  if (output.shape.length !== 3) throw new Problem('modelOutput', details);
  if (classes.length === 0) throw new Problem('modelNames', { path });
  const layouts = possibleLayouts(metadata);
  const valuesOf = (layout: YoloLayout): number | null => output.shape[valueAxis(layout)];
  const layout =
    layouts.find((each) => valuesOf(each) === valuesIn(each, classes.length)) ??
    layouts.find((each) => valuesOf(each) === null);
  if (!layout) throw new Problem('modelClassCount', details);

  const [usualHeight = USUAL_SIDE, usualWidth = usualHeight] = (metadata.imgsz?.match(/\d+/g) ?? []).map(Number);
  const forEachClass = (value: number): Record<string, number> =>
    Object.fromEntries(classes.map((name) => [name, value]));
  return {
    kind: 'yolo',
    layout,
    classes,
    input: { width: width ?? usualWidth, height: height ?? usualHeight, isFixed: width !== null },
    columns: [...BOX_COLUMNS],
    thresholds: forEachClass(THRESHOLD),
    // Ultralytics thins rotated boxes by a measure of its own.
    overlaps: forEachClass(layout === 'v8Obb' ? 1 : OVERLAPS[layout]),
    ...(layout === 'v8Obb' && { gaussianOverlap: OVERLAPS.v8Obb }),
  };
}
