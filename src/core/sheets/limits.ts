/** A sheet at any of these imports within a minute on two cores. A trial of 15,000 plants comes to about a tenth. */
export const MOST_CELLS = 5_000_000;
export const MOST_READINGS = 1_000_000;
export const MOST_PLANTS = 200_000;
