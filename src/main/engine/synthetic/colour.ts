import type { Random } from '#core/random';

export type Colour = readonly [red: number, green: number, blue: number];

export function css([red, green, blue]: Colour, light = 1, alpha = 1): string {
  const channel = (value: number): number => Math.round(Math.min(255, Math.max(0, value * light)));
  return `rgba(${channel(red)},${channel(green)},${channel(blue)},${alpha.toFixed(3)})`;
}

export function mix(from: Colour, to: Colour, fraction: number): Colour {
  const channel = (index: number): number => from[index] + (to[index] - from[index]) * fraction;
  return [channel(0), channel(1), channel(2)];
}

/** Mostly a change of lightness, with a little of hue. */
export function vary(random: Random, colour: Colour, amount: number): Colour {
  const light = Math.exp(random.normal(0, amount));
  const channel = (index: number): number => colour[index] * light * Math.exp(random.normal(0, amount / 5));
  return [channel(0), channel(1), channel(2)];
}
