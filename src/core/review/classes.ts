import { z } from 'zod';
import type { Annotation } from '../annotation/annotation';
import { BRANCH, NODE, POD } from '../detection';
import { t } from '../translate';

export const classStyleSchema = z.object({
  name: z.string().trim().min(1).max(100),
  colour: z.string().regex(/^#[0-9a-f]{6}$/i),
  /** A digit, or empty for none. */
  key: z.string().regex(/^\d?$/),
});
export type ClassStyle = z.infer<typeof classStyleSchema>;

/** After Okabe and Ito's palette, which the colour-blind can tell apart. */
export const COLOURS = {
  yellow: '#f0e442',
  sky: '#56b4e9',
  purple: '#cc79a7',
  orange: '#e69f00',
  blue: '#0072b2',
  vermilion: '#d55e00',
  green: '#009e73',
};
export const CLASS_COLOURS = Object.values(COLOURS);
export const MAIN_STEM_COLOUR = '#12d6a0';
const BRANCH_COLOURS = ['#ff8a3d', '#4dabf7', '#ff6ba8', '#c0eb3a', '#b197fc', '#ff5252', '#66e3ff', '#ffd8a8'];

/** By a stem's place in its plant, the main stem first. */
export const stemColour = (index: number): string =>
  index === 0 ? MAIN_STEM_COLOUR : BRANCH_COLOURS[(index - 1) % BRANCH_COLOURS.length];

export const colourOf = (classes: readonly ClassStyle[], label: string): string =>
  classes.find(({ name }) => name === label)?.colour ?? '#bbbbbb';

export function withClassNames<Named extends Annotation>(
  annotation: Named,
  renamed: readonly [from: string, to: string][],
): Named {
  const names = new Map(renamed);
  return {
    ...annotation,
    boxes: annotation.boxes.map((box) => ({ ...box, label: names.get(box.label) ?? box.label })),
  };
}

/** Soybean's classes are words of the trade. Label files have their English names. */
export const classTitle = (label: string): string =>
  label === NODE || label === BRANCH || label === POD ? t(`classes.titles.${label}`) : label;
