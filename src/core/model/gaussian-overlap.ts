import type { Box } from '../geometry/box';
import { toRadians } from '../geometry/point';
import { BoxIndex } from './box-index';
import type { Scored } from './decode-detections';

/** Of points spread evenly over the box: xx, yy and xy. */
function covariance({ w, h, angleDeg }: Box): number[] {
  const [cos, sin] = [Math.cos(toRadians(angleDeg)), Math.sin(toRadians(angleDeg))];
  const [along, across] = [w ** 2 / 12, h ** 2 / 12];
  return [along * cos ** 2 + across * sin ** 2, along * sin ** 2 + across * cos ** 2, (along - across) * cos * sin];
}

/** ProbIoU (Llerena et al. 2021): one less the Hellinger distance between two boxes taken as Gaussians. */
export function gaussianOverlap(a: Box, b: Box): number {
  const theirs = covariance(b);
  const [xx, yy, xy] = covariance(a).map((value, index) => (value + theirs[index]) / 2);
  const [dx, dy, determinant] = [a.cx - b.cx, a.cy - b.cy, xx * yy - xy ** 2];
  const bhattacharyya =
    (yy * dx ** 2 + xx * dy ** 2 - 2 * xy * dx * dy) / (8 * determinant) +
    Math.log((144 * determinant) / (a.w * a.h * b.w * b.h)) / 2;
  return 1 - Math.sqrt(Math.max(0, 1 - Math.exp(-bhattacharyya)));
}

/** As Ultralytics does: a box is dropped by any better one of its class, even one that was itself dropped. */
export function suppressGaussianOverlaps(bestFirst: readonly Scored[], limit: number): Scored[] {
  const better = new BoxIndex<Scored>();
  return bestFirst.filter((box) => {
    const isRepeat = better
      .near(box)
      .some((other) => other.label === box.label && gaussianOverlap(other, box) >= limit);
    better.insert(box);
    return !isRepeat;
  });
}
