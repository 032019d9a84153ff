import type { Point } from '../../../core/geometry/point';
import { decodeSightings, type Sighting } from '../../../core/model/decode-sightings';
import type { FinderDescription } from '../../../core/model/description';
import type { Network } from '../inference/network';
import type { PhotoPixels } from '../photos/photo-pixels';

/** The finder has seen no plant fill its whole input, so a margin is left round the photo. */
const FILLED_SHARE = 0.92;

/** Where plants lie in the whole frame, and which way they grow. */
export async function sightPlants(photo: PhotoPixels, finder: Network<FinderDescription>): Promise<Sighting[]> {
  const { longSide, multiple, stride } = finder.description;
  const { file } = photo;
  const gain = Math.max(file.width, file.height) / (FILLED_SHARE * longSide);
  const [width, height] = [file.width, file.height].map((side) => multiple * Math.ceil(side / gain / multiple));
  const origin: Point = [(file.width - width * gain) / 2, (file.height - height * gain) / 2];
  const maps = await finder.run(await photo.window({ origin, angleDeg: 0, gain }, width, height));
  return decodeSightings(maps, width / stride, height / stride, { origin, angleDeg: 0, gain: gain * stride });
}
