import type { Detection } from '../detection';
import { cornersOf, type Box } from '../geometry/box';
import { round } from '../numbers';
import { Problem } from '../problem';
import { clockwiseDeg, edgesOf, hullOf, type Edges } from './fit';
import { listOf, objectOf, stringOf, type JsonObject } from './json';
import type { LabelFile, NamedLabels, PhotoLabels, Writer } from './label-file';
import { note, type Tally } from './notes';
import {
  boxOfCorners,
  boxOfEdges,
  boxOfOutline,
  isRectangle,
  numberOf,
  opened,
  pointsOf,
  shapeOf,
  sizeOf,
} from './shapes';
import { linksIn, treeAttributes } from './tree-attributes';

/** Corners rounded to whole pixels still make a rectangle. */
const RECTANGLE_SLACK_PX = 1.5;

const rotationOf = ({ attributes }: JsonObject): unknown => objectOf(attributes).rotation ?? undefined;

/** One polygon that is a rectangle is a rotated box. Otherwise `bbox` holds, turned as CVAT says. */
function boxIn(annotation: JsonObject, shape: number, notes: Tally): Box | undefined {
  const { bbox, segmentation } = annotation;
  const polygons = listOf(segmentation).every(Array.isArray) ? listOf(segmentation) : [segmentation];
  const outline = polygons.flatMap((polygon) => opened(pointsOf(listOf(polygon), 'segmentation', shape)));
  if (outline.length === 4 && isRectangle(outline, RECTANGLE_SLACK_PX)) return boxOfCorners(outline, notes);
  const values = listOf(bbox).map((value) => numberOf(value, 'bbox', shape));
  if (values.length !== 4) return boxOfOutline(outline, notes);
  if (outline.length > 0 || 'counts' in objectOf(segmentation)) note(notes, 'outline');
  const [left, top, w, h] = values;
  return boxOfEdges([left, top, left + w, top + h], numberOf(rotationOf(annotation) ?? 0, 'rotation', shape));
}

export function readCoco({ images, categories, annotations }: JsonObject): LabelFile {
  const key = (id: unknown): string => (typeof id === 'string' ? id : JSON.stringify(id));
  const names = new Map(listOf(categories).map((category) => [key(objectOf(category).id), objectOf(category).name]));
  const photos = new Map<string, PhotoLabels>();
  for (const { id, file_name: name, width, height } of listOf(images).map(objectOf)) {
    if (photos.has(key(id))) throw new Problem('labelImageTwice', { id: key(id) ?? '' });
    photos.set(key(id), { name: stringOf(name), size: sizeOf(width, height), shapes: [], notes: {} });
  }
  const entries = listOf(annotations).map(objectOf);
  entries.forEach((annotation, index) => {
    const { image_id: imageId, category_id: categoryId, iscrowd, keypoints, attributes } = annotation;
    const photo = photos.get(key(imageId));
    if (!photo) throw new Problem('labelImageUnknown', { shape: index + 1, id: key(imageId) ?? '' });
    if (iscrowd === 1 || iscrowd === '1' || iscrowd === true) return note(photo.notes, 'crowd');
    if (listOf(keypoints).length > 0) note(photo.notes, 'keypoints');
    const score = annotation.score ?? objectOf(attributes).score;
    const shape = shapeOf(names.get(key(categoryId)), boxIn(annotation, index + 1, photo.notes), index + 1, score);
    photo.shapes.push(Object.assign(shape, linksIn(attributes)));
  });
  const isCvat = entries.some((annotation) => rotationOf(annotation) !== undefined);
  return { format: isCvat ? 'coco-cvat' : 'coco', photos: [...photos.values()] };
}

const fine = (value: number): number => round(value, 4);
const bboxOf = ([left, top, right, bottom]: Edges): number[] => [left, top, right - left, bottom - top].map(fine);

const cocoWriter =
  (geometryOf: (shape: Detection, links?: object) => object): Writer<readonly NamedLabels[]> =>
  (photos, classNames) => {
    let id = 0;
    return JSON.stringify({
      info: { description: 'Internode' },
      licenses: [],
      categories: classNames.map((name, index) => ({ id: index + 1, name, supercategory: '' })),
      images: photos.map(({ name, size }, index) => ({ id: index + 1, file_name: name, ...size })),
      annotations: photos.flatMap(({ shapes }, index) => {
        const linksOf = treeAttributes(shapes);
        return shapes.map((shape) => ({
          id: ++id,
          image_id: index + 1,
          category_id: classNames.indexOf(shape.label) + 1,
          ...geometryOf(shape, linksOf(shape)),
          area: fine(shape.w * shape.h),
          iscrowd: 0,
          score: shape.score,
        }));
      }),
    });
  };

/** The upright hull as `bbox`, and the four corners as a polygon. */
export const writeCoco = cocoWriter((shape, attributes) => ({
  bbox: bboxOf(hullOf(shape)),
  segmentation: [cornersOf(shape).flat().map(fine)],
  attributes,
}));

/** CVAT takes an annotation as a box only if it has no polygon, and `bbox` is then the box before its turn. */
export const writeCocoForCvat = cocoWriter((shape, links) => ({
  bbox: bboxOf(edgesOf(shape)),
  segmentation: [],
  attributes: { occluded: false, rotation: round(clockwiseDeg(shape), 6), ...links },
}));
