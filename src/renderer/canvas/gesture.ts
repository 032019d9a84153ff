import type { PhotoPoint, ScreenPoint } from '#core/geometry/point';
import type { Brush } from './paint';
import type { View } from './view';

export interface Pointer {
  place: PhotoPoint;
  onScreen: ScreenPoint;
  /** How near counts as "on", in the photo's pixels at this zoom. */
  reach: number;
  /** Shift, Ctrl or Cmd. */
  adds: boolean;
  isSecondary: boolean;
  /** Whether it has moved far enough, since the button went down, to be a drag and no click. */
  isDrag: boolean;
  /** The second press of a double click. */
  isDouble: boolean;
}

/** What a tool does with the pointer. A new one is made whenever the tool or the photo changes, which drops half-made shapes. */
export interface Gesture {
  /** Answers true if it takes a right press, which otherwise pans. */
  claimsSecondary?(pointer: Pointer): boolean;
  down?(pointer: Pointer): void;
  move?(pointer: Pointer): void;
  up?(pointer: Pointer): void;
  paint?(brush: Brush, view: View): void;
  /** Enter. */
  finish?(): void;
  /** Undo or Backspace, while something is half made. Answers whether there was. */
  stepBack?(): boolean;
}

/** The gesture in use, for the keys that act on it. */
export const current: { gesture: Gesture; repaint: () => void } = { gesture: {}, repaint: () => undefined };
