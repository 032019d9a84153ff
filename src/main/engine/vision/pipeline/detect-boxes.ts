import type { Point } from '#core/geometry/point';
import { decodeDetections, type Scored } from '#core/model/decode-detections';
import { SCORE_COLUMN, type Decoding, type TileDetectorDescription } from '#core/model/description';
import { detectInTiles, type TileLook } from '#core/model/detect-in-tiles';
import {
  familiarityFlags,
  featuresAt,
  MOST_PLACES,
  placesAllOver,
  strangeness,
  type Observation,
} from '#core/model/familiarity';
import { searchSize, type SizedLook } from '#core/model/size-search';
import { cutTile, roundUp, type Tile } from '#core/model/tiles';
import type { YoloDescription } from '#core/model/yolo-description';
import { yoloResize } from '#core/model/yolo-resize';
import { clamp, median, sum, thinned } from '#core/numbers';
import type { Flag, Size } from '#core/photo-result';
import { sharpnessNear } from '#core/picture/sharpness';
import type { Task } from '#core/tasks/task';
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

export interface BoxLook extends SizedLook {
  found: Scored[];
  observation: Observation;
}

/** The sharpness is read at so many objects, as each costs a little. */
const SHARPNESS_PLACES = 16;

async function detectAt(
  gain: number,
  file: PhotoFile,
  detector: Network<TileDetectorDescription>,
  minScore?: number,
): Promise<BoxLook> {
  const { description } = detector;
  const isSure = ({ label, score }: Scored): boolean => score >= description.thresholds[label];
  const [width, height] = resized(file, gain);
  const picture = await decodeAt(file, width, height);
  const [atObjects, allOver]: Float32Array[][] = [[], []];
  const found = await detectInTiles(picture, description.tiles, async (tile) => {
    const { rows, features } = await detector.outputs(cutTile(picture, tile));
    const findings = findingsIn(rows, tile, description, minScore);
    if (!features) return findings;
    const centres = findings.found.filter(isSure).map(({ cx, cy }): Point => [cx - tile.left, cy - tile.top]);
    const shown = { width: Math.min(tile.width, width - tile.left), height: Math.min(tile.height, height - tile.top) };
    atObjects.push(...featuresAt(features, tile, thinned(centres, MOST_PLACES)));
    allOver.push(...featuresAt(features, tile, placesAllOver(shown)));
    return findings;
  });
  const sure = found.filter(isSure);
  const side = sure.length > 0 ? median(sure.map(({ w, h }) => Math.sqrt(w * h))) : undefined;
  // Halfway out from an object's middle, and at its rim, there is mostly an edge.
  const edges = thinned(sure, SHARPNESS_PLACES).flatMap(({ cx, cy, w, h }): Point[] => [
    [cx + w / 4, cy - h / 4],
    [cx - w / 2, cy],
    [cx, cy + h / 2],
  ]);
  const observation = {
    atObjects: thinned(atObjects, MOST_PLACES),
    allOver: thinned(allOver, MOST_PLACES),
    side,
    sharpness: sharpnessNear(picture, sure.length > 0 ? edges : placesAllOver(picture)),
  };
  return {
    gain,
    side,
    isStrange: description.familiarity && strangeness(description.familiarity, { ...observation, allOver: [] }) > 1,
    count: sure.length,
    evidence: sum(sure.map(({ score }) => score)),
    found: inPhoto(found, [0, 0], [width / file.width, height / file.height], file),
    observation,
  };
}

/** The faintest box that a task may still find a place for. */
const FAINT_SCORE = 0.05;

export async function detectBoxes(
  file: PhotoFile,
  detector: Network<TileDetectorDescription>,
  task: Task,
  minScore?: number,
): Promise<Pick<BoxLook, 'found' | 'observation'> & { flags: Flag[] }> {
  const { description } = detector;
  const { arrange } = task;
  const look = await searchSize(file, description, (gain) =>
    detectAt(gain, file, detector, arrange ? Math.min(FAINT_SCORE, minScore ?? 1) : minScore),
  );
  const { observation } = look;
  if (!arrange)
    return { found: look.found, observation, flags: familiarityFlags(description.familiarity, observation) };
  const { boxes, isOrderly } = arrange(look.found, description.thresholds, file);
  // What lies round a tray is no matter.
  const flags = familiarityFlags(
    description.familiarity,
    boxes.length > 0 ? { ...observation, allOver: [] } : observation,
  );
  // Strange things that lie in no order are no cells at all.
  const kept = look.isStrange && !isOrderly ? [] : boxes;
  return {
    found: kept.filter(({ label, score }) => score >= (minScore ?? description.thresholds[label])),
    observation,
    flags: isOrderly || flags.length > 0 ? flags : ['unfamiliar'],
  };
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
