import type { Detection } from '../detection';
import type { Box } from '../geometry/box';
import { Problem } from '../problem';
import { clockwiseDeg, decimals, edgesOf, withoutScores } from './fit';
import type { LabelFile, NamedLabels, PhotoLabels, Writer } from './label-file';
import { LIMITS, refuseOver } from './limits';
import { note } from './notes';
import { boxOfEdges, boxOfOutline, boxOfPoint, numberOf, pointsOf, shapeOf, sizeOf } from './shapes';
import { childrenOf, escaped, fields, type XmlElement } from './xml';

function boxesIn({ name, attributes }: XmlElement, shape: number, { size, notes }: PhotoLabels): (Box | undefined)[] {
  const numbers = (...names: string[]): number[] => names.map((field) => numberOf(attributes[field], field, shape));
  const points = () => pointsOf((attributes.points ?? '').split(/[;,]/, 2 * LIMITS.pointsInShape + 1), 'points', shape);
  const angleDeg = numberOf(attributes.rotation ?? 0, 'rotation', shape);
  switch (name) {
    case 'box':
      return [boxOfEdges(numbers('xtl', 'ytl', 'xbr', 'ybr'), angleDeg)];
    case 'points':
      return points().map((point) => boxOfPoint(point, size, notes));
    case 'polygon':
      return [boxOfOutline(points(), notes)];
    case 'ellipse': {
      const [cx, cy, rx, ry] = numbers('cx', 'cy', 'rx', 'ry');
      note(notes, 'outline');
      return [{ cx, cy, w: 2 * rx, h: 2 * ry, angleDeg }];
    }
    case 'mask': {
      const [left, top, width, height] = numbers('left', 'top', 'width', 'height');
      note(notes, 'outline');
      return [boxOfEdges([left, top, left + width, top + height])];
    }
    default:
      note(notes, 'unsupported');
      return [];
  }
}

/** "CVAT for images 1.1". Its `meta`, which holds people's names, is not read. */
export function readCvat(root: XmlElement): LabelFile {
  if (childrenOf(root, 'track').length > 0) throw new Problem('labelVideo');
  let [shape, boxes] = [0, 0];
  const photos = childrenOf(root, 'image').map(({ attributes: { name, width, height }, children }) => {
    const photo: PhotoLabels = { name, size: sizeOf(width, height), shapes: [], notes: {} };
    for (const element of children) {
      const score = childrenOf(element, 'attribute').find(({ attributes }) => attributes.name === 'score')?.text;
      for (const box of boxesIn(element, ++shape, photo)) {
        refuseOver(LIMITS.shapesInFile, ++boxes, 'labelShapes');
        photo.shapes.push(shapeOf(element.attributes.label, box, shape, score));
      }
    }
    return photo;
  });
  return { format: 'cvat', photos };
}

function boxXml(shape: Detection): string {
  const [xtl, ytl, xbr, ybr] = edgesOf(shape).map((edge) => decimals(edge, 4));
  const rotation = shape.angleDeg === 0 ? '' : ` rotation="${decimals(clockwiseDeg(shape), 6)}"`;
  return `    <box label="${escaped(shape.label)}" source="file" occluded="0" xtl="${xtl}" ytl="${ytl}" xbr="${xbr}" ybr="${ybr}"${rotation} z_order="0"/>\n`;
}

export const writeCvat: Writer<readonly NamedLabels[]> = (photos, classNames, notes) => {
  const labels = classNames.map((name) => `<label>${fields({ name, type: 'rectangle' })}<attributes/></label>`);
  const task = `${fields({ size: photos.length, mode: 'annotation' })}<labels>${labels.join('')}</labels>`;
  const images = photos.map(({ name, size: { width, height }, shapes }, id) => {
    const boxes = withoutScores(shapes, notes).map(boxXml).join('');
    return `  <image id="${id}" name="${escaped(name)}" width="${width}" height="${height}">\n${boxes}  </image>\n`;
  });
  return `<?xml version="1.0" encoding="utf-8"?>\n<annotations>\n  <version>1.1</version>\n  <meta><task>${task}</task></meta>\n${images.join('')}</annotations>\n`;
};
