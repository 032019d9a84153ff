import type { Box } from '../geometry/box';
import { toDegrees } from '../geometry/point';
import { shapesOnPhoto, uprightEdges, type Edges } from './fit';
import type { LabelFile, NamedLabels, Writer } from './label-file';
import { note, type Tally } from './notes';
import { boxOfEdges, numberOf, shapeOf, sizeOf } from './shapes';
import { childOf, childrenOf, fields, textIn, type XmlElement } from './xml';

/** Marks our own files, which are always on the upright photo. */
const OUR_DATABASE = 'Internode';

function boxIn(object: XmlElement, shape: number): Box | undefined {
  const numbers = (element: XmlElement, names: string[]): number[] =>
    names.map((name) => numberOf(textIn(element, name), name, shape));
  const [rotated, upright] = [childOf(object, 'robndbox'), childOf(object, 'bndbox')];
  if (!rotated) return upright && boxOfEdges(numbers(upright, ['xmin', 'ymin', 'xmax', 'ymax']));
  const [cx, cy, w, h, angleRad] = numbers(rotated, ['cx', 'cy', 'w', 'h', 'angle']);
  return { cx, cy, w, h, angleDeg: toDegrees(angleRad) };
}

/** Pascal VOC's `<annotation>`, and roLabelImg's, which adds `type` and `robndbox` to it. */
export function readAnnotation(root: XmlElement): LabelFile {
  const notes: Tally = {};
  const objects = childrenOf(root, 'object');
  const shapes = objects.map((object, index) => {
    if (textIn(object, 'difficult') === '1') note(notes, 'difficult');
    const score = textIn(object, 'score') ?? textIn(object, 'confidence');
    return shapeOf(textIn(object, 'name'), boxIn(object, index + 1), index + 1, score);
  });
  const size = sizeOf(textIn(childOf(root, 'size'), 'width'), textIn(childOf(root, 'size'), 'height'));
  const isRoLabelImg = objects.some((object) => childOf(object, 'type') ?? childOf(object, 'robndbox'));
  const ignoresOrientation = isRoLabelImg && textIn(childOf(root, 'source'), 'database') !== OUR_DATABASE;
  return {
    format: isRoLabelImg ? 'rolabelimg' : 'voc',
    photos: [{ name: textIn(root, 'filename'), size, ignoresOrientation, shapes, notes }],
  };
}

export const bndbox = ([xmin, ymin, xmax, ymax]: Edges): string =>
  `<bndbox>${fields({ xmin, ymin, xmax, ymax })}</bndbox>`;

export const objectXml = (head: Record<string, string>, box: string): string =>
  `  <object>\n    ${fields(head)}<pose>Unspecified</pose><truncated>0</truncated><difficult>0</difficult>\n    ${box}\n  </object>\n`;

export function annotationXml({ size }: NamedLabels, filename: string, objects: readonly string[]): string {
  return `<annotation verified="no">
  ${fields({ folder: 'images', filename })}
  <source><database>${OUR_DATABASE}</database></source>
  <size>${fields({ ...size, depth: 3 })}</size>
  <segmented>0</segmented>
${objects.join('')}</annotation>
`;
}

/** In whole pixels, as many of VOC's readers take nothing else. */
export const writeVoc: Writer<NamedLabels> = (photo, _classNames, notes) => {
  const objects = shapesOnPhoto(photo, notes).map((shape) => {
    const exact = uprightEdges(shape, photo.size, notes);
    if (exact.some((edge) => Math.abs(edge - Math.round(edge)) > 0.01)) note(notes, 'rounded');
    return objectXml({ name: shape.label }, bndbox(exact.map(Math.round) as Edges));
  });
  return annotationXml(photo, photo.name, objects);
};
