import type { Ellipse } from '#core/geometry/ellipse';
import { distance, interpolate, type Point } from '#core/geometry/point';
import { useEditor } from '../state/editor';
import { correctScale } from '../state/scale-commands';
import type { Gesture } from './gesture';
import { paintDisc } from './paint-overlay';

/** Sets points by clicks, or the first two by one drag. The next press after the last starts afresh. */
export function marksGesture(count: number): Gesture {
  let fixed: Point[] = [];
  const show = (...more: Point[]): void => useEditor.setState({ marks: [...fixed, ...more] });
  return {
    down({ place }) {
      fixed = fixed.length < count ? [...fixed, place] : [place];
      show();
    },
    move({ place }) {
      if (fixed.length > 0 && fixed.length < count) show(place);
    },
    up({ place, isDrag }) {
      if (isDrag && fixed.length < count) fixed.push(place);
      show();
    },
  };
}

/** A drag from rim to rim. The handles then refine it. */
export function discGesture(): Gesture {
  let start: Point | undefined;
  let disc: Ellipse | undefined;
  return {
    down: ({ place }) => (start = place),
    move({ place }) {
      if (!start) return;
      const [cx, cy] = interpolate(start, place, 0.5);
      disc = { cx, cy, w: distance(start, place), h: distance(start, place), angleDeg: 0 };
    },
    up({ isDrag }) {
      if (disc && disc.w > 0 && isDrag) correctScale({ disc });
      start = disc = undefined;
    },
    paint: (brush, view) => disc && paintDisc(brush, view, disc),
  };
}
