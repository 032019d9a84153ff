import type { Point } from '#core/geometry/point';
import { closerGain } from '#core/model/closer-look';
import { decodeDetections, type Scored } from '#core/model/decode-detections';
import { SCORE_COLUMN, type Decoding, type TileDetectorDescription } from '#core/model/description';
import { detectInTiles, type TileLook } from '#core/model/detect-in-tiles';
import { cutTile, roundUp, type Tile } from '#core/model/tiles';
import type { YoloDescription } from '#core/model/yolo-description';
import { yoloResize } from '#core/model/yolo-resize';
import { clamp } from '#core/numbers';
import type { Size } from '#core/photo-result';
import type { Network } from '../inference/network';
import type { PhotoFile } from '../photo-file';
import { decodeAt } from '../photo-pixels';

const YOLO_GRID = { overlap: 64, multiple: 32 };

function findingsIn(
  output: Float32Array,
  { left, top }: Tile,
  description: Decoding,
  minScore?: number,
): Awaited<ReturnType<TileLook>> {
  const { thresholds, columns } = description;
  // By the model's own thresholds: at a very low `minScore` every tile would be full of next to nothing.
  const fullAbove = Math.min(...Object.values(thresholds));
  const placement = { origin: [left, top] as const, angleDeg: 0, gain: 1 };
  return {
    found: decodeDetections(output, description, placement, (label) => minScore ?? thresholds[label]),
    isFull: output.every((value, at) => at % columns.length !== SCORE_COLUMN || value >= fullAbove),
  };
}

/** From a picture that holds the photo at `origin`, resized by `gain`. An upright box is cut at the photo's edge, as labels are. */
function inPhoto(boxes: Scored[], origin: Point, [gainX, gainY]: Point, photo: Size): Scored[] {
  return boxes.flatMap((found) => {
    const [cx, cy] = [(found.cx - origin[0]) / gainX, (found.cy - origin[1]) / gainY];
    const box = { ...found, cx, cy, w: found.w / gainX, h: found.h / gainY };
    if (box.angleDeg !== 0) return box;
    const [left, right] = [cx - box.w / 2, cx + box.w / 2].map((x) => clamp(x, 0, photo.width));
    const [top, bottom] = [cy - box.h / 2, cy + box.h / 2].map((y) => clamp(y, 0, photo.height));
    const [w, h] = [right - left, bottom - top];
    return w > 0 && h > 0 ? { ...box, cx: left + w / 2, cy: top + h / 2, w, h } : [];
  });
}

const resized = ({ width, height }: Size, gain: number): number[] =>
  [width, height].map((side) => Math.max(1, Math.round(side * gain)));

async function detectAt(
  gain: number,
  file: PhotoFile,
  detector: Network<TileDetectorDescription>,
  minScore?: number,
): Promise<Scored[]> {
  const { description } = detector;
  const [width, height] = resized(file, gain);
  const picture = await decodeAt(file, width, height);
  const found = await detectInTiles(picture, description.tiles, async (tile) =>
    findingsIn(await detector.run(cutTile(picture, tile)), tile, description, minScore),
  );
  return inPhoto(found, [0, 0], [width / file.width, height / file.height], file);
}

export async function detectBoxes(
  file: PhotoFile,
  detector: Network<TileDetectorDescription>,
  minScore?: number,
): Promise<Scored[]> {
  const { tiles } = detector.description;
  let gain: number | undefined = 'gain' in tiles ? tiles.gain : tiles.longSide / Math.max(file.width, file.height);
  let found: Scored[] = [];
  while (gain !== undefined) {
    found = await detectAt(gain, file, detector, minScore);
    gain = closerGain(found, gain, detector.description);
  }
  return found;
}

/** The photo is shown as YOLO's own code shows it: whole, centred on grey, and shrunk with no smoothing. */
export async function detectWithYolo(
  file: PhotoFile,
  detector: Network<YoloDescription>,
  minScore?: number,
): Promise<Scored[]> {
  const { description } = detector;
  const { input } = description;
  const gain = Math.min(input.width / file.width, input.height / file.height);
  const [width, height] = resized(file, gain);
  const frame = input.isFixed
    ? input
    : { width: roundUp(width, YOLO_GRID.multiple), height: roundUp(height, YOLO_GRID.multiple) };
  const [left, top] = [Math.floor((frame.width - width) / 2), Math.floor((frame.height - height) / 2)];
  const shrunk = yoloResize(await decodeAt(file, file.width, file.height), width, height);
  const picture = cutTile(shrunk, { ...frame, left: -left, top: -top });
  const side = roundUp(Math.max(frame.width, frame.height), YOLO_GRID.multiple);
  const found = await detectInTiles(picture, { ...YOLO_GRID, side }, async (tile) => {
    // A part of a full frame keeps its scale, with grey round it.
    const output = await detector.run(cutTile(cutTile(picture, tile), { ...frame, left: 0, top: 0 }));
    const { found, isFull } = findingsIn(output, tile, description, minScore);
    return { found, isFull: isFull && description.layout.startsWith('endToEnd') };
  });
  return inPhoto(found, [left, top], [gain, gain], file);
}
