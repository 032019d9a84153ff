import { NODE, POD, type Detection } from '#core/detection';
import { cornersOf } from '#core/geometry/box';
import { plantsIn, type PhotoResult } from '#core/photo-result';
import { DENSITY_COLOUR, densityCells } from '#core/picture/density-cells';
import { CLASS_COLOURS, MAIN_STEM_COLOUR, stemColour } from '#core/review/classes';
import { densityMap } from '#core/tasks/density';
import type { Task } from '#core/tasks/task';
import { writeWhole } from '../files/write-whole';
import type { PhotoFile } from './photo-file';

const LONG_SIDE = 1800;

/** Fainter than on the canvas, as it cannot be switched off here. */
function densityOf(result: PhotoResult, { mapped }: Task): string[] {
  if (mapped === undefined) return [];
  const map = densityMap(
    result.detections.filter(({ label }) => label === mapped),
    result,
    null,
  );
  return densityCells(map).map(
    ({ x, y, opacity }) =>
      `<rect x="${x}" y="${y}" width="${map.cellWidth}" height="${map.cellHeight}" fill="${DENSITY_COLOUR}" opacity="${opacity / 2}" shape-rendering="crispEdges"/>`,
  );
}

/** In the photo's pixels. `unit` is one pixel of the overlay. */
function shapesOf(result: PhotoResult, { classes, marked }: Task, unit: number): string[] {
  const { detections, marks } = result;
  const names = [...new Set(detections.map(({ label }) => label))].sort();
  const colours = new Map([
    ...names.map((name, index) => [name, CLASS_COLOURS[index % CLASS_COLOURS.length]] as const),
    ...Object.entries(classes),
  ]);
  const shape = (detection: Detection): string => {
    const colour = colours.get(detection.label) ?? '';
    if (detection.label === NODE)
      return `<circle cx="${detection.cx}" cy="${detection.cy}" r="${4.5 * unit}" fill="${colour}" stroke="#000"/>`;
    const fill = detection.label === marked ? `${colour}70` : 'none';
    return `<polygon points="${cornersOf(detection).join(' ')}" fill="${fill}" stroke="${colour}" opacity="${detection.label === POD ? 0.7 : 1}"/>`;
  };
  const stems = plantsIn(result).flatMap((plant) => [
    ...plant.stems.map(
      (stem, index) =>
        `<polyline points="${stem.join(' ')}" stroke="${stemColour(index)}" stroke-width="${3 * unit}"/>`,
    ),
    `<circle cx="${plant.stems[0][0][0]}" cy="${plant.stems[0][0][1]}" r="${10 * unit}" stroke="${MAIN_STEM_COLOUR}" stroke-width="${3 * unit}"/>`,
  ]);
  const outline = `stroke="${MAIN_STEM_COLOUR}" stroke-width="${2 * unit}"`;
  const rim = [
    ...marks.discs.map(
      ({ cx, cy, w, h, angleDeg }) =>
        `<ellipse rx="${w / 2}" ry="${h / 2}" transform="translate(${cx} ${cy}) rotate(${angleDeg})" ${outline}/>`,
    ),
    ...(marks.card ? [`<polygon points="${marks.card.corners.join(' ')}" ${outline}/>`] : []),
  ];
  return [
    ...detections.filter(({ label }) => label !== NODE).map(shape),
    ...stems,
    ...detections.filter(({ label }) => label === NODE).map(shape),
    ...rim,
  ];
}

/** Saves the photo as a JPEG with its boxes, skeletons, discs and card drawn on. */
export async function writeOverlay(file: PhotoFile, result: PhotoResult, task: Task, path: string): Promise<void> {
  const unit = Math.max(0.5, Math.max(file.width, file.height) / LONG_SIDE);
  const [width, height] = [file.width, file.height].map((side) => Math.ceil(side / unit));
  const shapes = [...densityOf(result, task), ...shapesOf(result, task, unit)];
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${file.width} ${file.height}" preserveAspectRatio="none" fill="none" stroke-width="${(result.kind === 'skeleton' ? 1.4 : 2.5) * unit}">${shapes.join('')}</svg>`;
  const jpeg = await file.decode((picture) =>
    picture
      .resize(width, height, { fit: 'fill' })
      .composite([{ input: Buffer.from(svg) }])
      .jpeg({ quality: 88 })
      .toBuffer(),
  );
  await writeWhole(path, jpeg, { flush: false });
}
