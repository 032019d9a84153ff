import { centreOf, type Box } from './box';
import { headingDeg, step, type Point } from './point';

/** Where a point of a photo's stored pixels lies once its EXIF orientation (1 to 8) is applied. */
function uprightPoint([x, y]: Point, orientation: number, { width, height }: { width: number; height: number }): Point {
  const [mirroredX, mirroredY] = [width - x, height - y];
  const places: Point[] = [
    [x, y],
    [mirroredX, y],
    [mirroredX, mirroredY],
    [x, mirroredY],
    [y, x],
    [mirroredY, x],
    [mirroredY, mirroredX],
    [y, mirroredX],
  ];
  return places[orientation - 1] ?? [x, y];
}

export function uprightBox(box: Box, orientation: number, stored: { width: number; height: number }): Box {
  if (orientation === 1) return box;
  const [centre, ahead] = [centreOf(box), step(centreOf(box), box.angleDeg, 1)].map((point) =>
    uprightPoint(point, orientation, stored),
  );
  return { cx: centre[0], cy: centre[1], w: box.w, h: box.h, angleDeg: headingDeg(centre, ahead) };
}
