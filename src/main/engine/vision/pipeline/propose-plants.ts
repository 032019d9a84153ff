import type { Point } from '#core/geometry/point';
import { decodeProposals, type Proposal } from '#core/model/decode-proposals';
import type { FinderDescription } from '#core/model/description';
import type { Network } from '../inference/network';
import type { PhotoPixels } from '../photo-pixels';

/** The finder has seen no plant fill its whole input, so a margin is left round the photo. */
const FILLED_SHARE = 0.92;

/** Where plants lie in the whole frame, and which way they grow. */
export async function proposePlants(photo: PhotoPixels, finder: Network<FinderDescription>): Promise<Proposal[]> {
  const { longSide, multiple, stride } = finder.description;
  const { file } = photo;
  const gain = Math.max(file.width, file.height) / (FILLED_SHARE * longSide);
  const [width, height] = [file.width, file.height].map((side) => multiple * Math.ceil(side / gain / multiple));
  const origin: Point = [(file.width - width * gain) / 2, (file.height - height * gain) / 2];
  const maps = await finder.run(await photo.window({ origin, angleDeg: 0, gain }, width, height));
  return decodeProposals(maps, width / stride, height / stride, { origin, angleDeg: 0, gain: gain * stride });
}
