import type { Size } from '../../../core/findings';
import { decodeDetections, type Scored } from '../../../core/model/decode-detections';
import { BOX_COLUMNS, type TileDetectorDescription } from '../../../core/model/description';
import { detectInTiles } from '../../../core/model/detect-in-tiles';
import { cutTile } from '../../../core/model/tiles';
import { clamp } from '../../../core/numbers';
import type { Network } from '../inference/network';
import type { PhotoFile } from '../photos/photo-file';
import { decodeAt } from '../photos/photo-pixels';

const SCORE_COLUMN = BOX_COLUMNS.indexOf('score');

/** From the resized picture to the photo. An upright box is cut at the photo's edge, as labels are. */
function inPhoto(found: Scored, picture: Size, photo: Size): Scored {
  const [gainX, gainY] = [photo.width / picture.width, photo.height / picture.height];
  const box = { ...found, cx: found.cx * gainX, cy: found.cy * gainY, w: found.w * gainX, h: found.h * gainY };
  if (box.angleDeg !== 0) return box;
  const [left, right] = [box.cx - box.w / 2, box.cx + box.w / 2].map((x) => clamp(x, 0, photo.width));
  const [top, bottom] = [box.cy - box.h / 2, box.cy + box.h / 2].map((y) => clamp(y, 0, photo.height));
  return { ...box, cx: (left + right) / 2, cy: (top + bottom) / 2, w: right - left, h: bottom - top };
}

export async function detectBoxes(
  file: PhotoFile,
  detector: Network<TileDetectorDescription>,
  minScore?: number,
): Promise<Scored[]> {
  const { description } = detector;
  const { tiles, thresholds, columns } = description;
  const gain = 'gain' in tiles ? tiles.gain : tiles.longSide / Math.max(file.width, file.height);
  const [width, height] = [file.width, file.height].map((side) => Math.max(1, Math.round(side * gain)));
  const picture = await decodeAt(file, width, height);
  // By the model's own thresholds: at a very low `minScore` every tile would be full of next to nothing.
  const fullAbove = Math.min(...Object.values(thresholds));
  const found = await detectInTiles(picture, tiles, async (tile) => {
    const output = await detector.run(cutTile(picture, tile));
    return {
      found: decodeDetections(
        output,
        description,
        { origin: [tile.left, tile.top], angleDeg: 0, gain: 1 },
        (label) => minScore ?? thresholds[label],
      ),
      isFull: output.every((value, at) => at % columns.length !== SCORE_COLUMN || value >= fullAbove),
    };
  });
  return found.map((box) => inPhoto(box, picture, file)).filter(({ w, h }) => w > 0 && h > 0);
}
