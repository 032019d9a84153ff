import { z } from 'zod';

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
export const SIDE_STEM_COLOUR = '#ff8a3d';

export const colourOf = (classes: readonly ClassStyle[], label: string): string =>
  classes.find(({ name }) => name === label)?.colour ?? '#bbbbbb';
