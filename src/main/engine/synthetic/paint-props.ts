import { fromBoxFrame } from '#core/geometry/box';
import { step, toRadians, type Point } from '#core/geometry/point';
import type { Random } from '#core/random';
import type { Brush } from './brushes';
import { css, vary } from './colour';

/** `flattening` is the short axis over the long one: below 1 as a tilted camera sees it. */
export function paintDisc(brush: Brush, random: Random, centre: Point, diameterPx: number, flattening = 1): void {
  const paper = css([240, 240, 236], random.between(0.88, 1.04));
  const frame = {
    cx: centre[0],
    cy: centre[1],
    w: diameterPx,
    h: diameterPx * flattening,
    angleDeg: random.between(0, 180),
  };
  // By the degree: the canvas's own ellipse is a coarse polygon, up to 0.3% smaller than asked for.
  brush.beginPath();
  for (let turnDeg = 0; turnDeg < 360; turnDeg++) {
    const [along, across] = step([0, 0], turnDeg, 0.5);
    brush.lineTo(...fromBoxFrame(frame, [along * frame.w, across * frame.h]));
  }
  brush.fillStyle = paper;
  brush.fill();
}

function placed(brush: Brush, centre: Point, angleDeg: number, pxPerCm: number, paint: () => void): void {
  brush.save();
  brush.translate(...centre);
  brush.rotate(toRadians(angleDeg));
  brush.scale(pxPerCm, pxPerCm);
  paint();
  brush.restore();
}

/** A white plant tag with rounded corners and a scribble, as bright as the disc and of about its size. */
export function paintTag(brush: Brush, random: Random, centre: Point, pxPerCm: number): void {
  const widthCm = random.between(4.5, 8);
  const heightCm = random.between(3, 4.6);
  placed(brush, centre, random.between(0, 180), pxPerCm, () => {
    brush.beginPath();
    brush.roundRect(-widthCm / 2, -heightCm / 2, widthCm, heightCm, random.between(0, 0.6));
    brush.fillStyle = css([242, 242, 240], random.between(0.9, 1.04));
    brush.fill();
    brush.beginPath();
    for (let x = -widthCm * 0.35; x < widthCm * 0.35; x += 0.25)
      brush.lineTo(x + random.normal(0, 0.1), random.between(-0.6, 0.6));
    brush.lineWidth = 0.08;
    brush.strokeStyle = css([30, 34, 70]);
    brush.stroke();
  });
}

export function paintRuler(brush: Brush, random: Random, centre: Point, pxPerCm: number): void {
  const lengthCm = random.pick([15, 30, 50, 100]);
  placed(brush, centre, random.pick([0, 90, random.between(0, 180)]), pxPerCm, () => {
    brush.fillStyle = css(
      vary(
        random,
        random.pick([
          [220, 200, 70],
          [200, 200, 200],
          [190, 150, 100],
        ] as const),
        0.1,
      ),
    );
    brush.fillRect(-lengthCm / 2, -1.2, lengthCm, 2.4);
    brush.fillStyle = css([20, 20, 20]);
    for (let mark = 0; mark <= lengthCm; mark++)
      brush.fillRect(mark - lengthCm / 2, -1.2, 0.1, mark % 5 === 0 ? 1.5 : 0.8);
  });
}
