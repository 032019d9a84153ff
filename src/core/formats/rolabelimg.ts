import { XMLParser, XMLValidator } from 'fast-xml-parser';
import type { Detection } from '../detection';
import type { Box } from '../geometry/box';
import { toDegrees } from '../geometry/point';
import { Problem } from '../problem';

export interface LabelFile {
  /** The picture that the labels were drawn on, where the file states it. */
  size?: { width: number; height: number };
  /** Only roLabelImg writes `type`, and it draws on the stored pixels, whatever their EXIF orientation. */
  ignoresOrientation: boolean;
  shapes: Detection[];
}

type Element = Record<string, unknown>;

const parser = new XMLParser({ parseTagValue: false, htmlEntities: true, isArray: (name) => name === 'object' });
const isElement = (value: unknown): value is Element => typeof value === 'object' && value !== null;

function numberIn(element: Element, field: string, shape: number): number {
  const text = element[field];
  const value = typeof text === 'string' && text !== '' ? Number(text) : NaN;
  if (!Number.isFinite(value))
    throw new Problem('labelNumber', { shape, field, text: typeof text === 'string' ? text : '' });
  return value;
}

function boxOf({ robndbox, bndbox }: Element, shape: number): Box {
  if (isElement(robndbox)) {
    const [cx, cy, w, h, angle] = ['cx', 'cy', 'w', 'h', 'angle'].map((field) => numberIn(robndbox, field, shape));
    return { cx, cy, w: Math.abs(w), h: Math.abs(h), angleDeg: toDegrees(angle) };
  }
  if (!isElement(bndbox)) throw new Problem('labelIncomplete', { shape });
  const [left, top, right, bottom] = ['xmin', 'ymin', 'xmax', 'ymax'].map((field) => numberIn(bndbox, field, shape));
  return {
    cx: (left + right) / 2,
    cy: (top + bottom) / 2,
    w: Math.abs(right - left),
    h: Math.abs(bottom - top),
    angleDeg: 0,
  };
}

/** Reads roLabelImg's XML, and so the Pascal VOC XML that it extends. */
export function parseRoLabelImg(text: string): LabelFile {
  if (/<!ENTITY/i.test(text)) throw new Problem('labelEntities');
  const verdict = XMLValidator.validate(text);
  if (verdict !== true) throw new Problem('labelSyntax', { line: verdict.err.line, reason: verdict.err.msg });
  const { annotation } = parser.parse(text) as Element;
  if (annotation === undefined) throw new Problem('labelFormat');
  const root = isElement(annotation) ? annotation : {};
  const objects = (root.object ?? []) as unknown[];
  const shapes = objects.map((object, index) => {
    if (!isElement(object) || typeof object.name !== 'string' || object.name === '')
      throw new Problem('labelIncomplete', { shape: index + 1 });
    return { label: object.name, ...boxOf(object, index + 1) };
  });
  const [width, height] = isElement(root.size) ? [Number(root.size.width), Number(root.size.height)] : [0, 0];
  return {
    size: width > 0 && height > 0 ? { width, height } : undefined,
    ignoresOrientation: objects.some((object) => isElement(object) && ('type' in object || 'robndbox' in object)),
    shapes,
  };
}
