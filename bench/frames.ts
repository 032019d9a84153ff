import type { Page } from '@playwright/test';
import { quantile, round } from '#core/numbers';
import type { App } from '../test/support/app';

export const STEPS = 150;

export const p95 = (values: number[]): number => round(quantile(values, 0.95), 1);

/** The time from each frame to the next, while `act` keeps the page changing. At 60 Hz it cannot be under 16.7 ms. */
export async function frameP95Ms(page: Page, act: (step: number) => Promise<void>): Promise<number> {
  const frames = await page.evaluateHandle(() => {
    const recording = { times: [] as number[], isOn: true };
    void (async () => {
      while (recording.isOn)
        recording.times.push(
          await new Promise<number>((resolve) => requestAnimationFrame(() => resolve(performance.now()))),
        );
    })();
    return recording;
  });
  for (let step = 0; step < STEPS; step++) await act(step);
  const { times } = await frames.evaluate((recording) => Object.assign(recording, { isOn: false }));
  return p95(times.slice(1).map((time, index) => time - times[index]));
}

export async function dragP95Ms(app: App, [x, y]: [number, number], button: 'left' | 'middle'): Promise<number> {
  const { mouse } = app.page;
  await mouse.move(x, y);
  await mouse.down({ button });
  const figure = await frameP95Ms(app.page, (step) =>
    mouse.move(x + 60 * Math.sin(step / 8), y + 40 * (1 - Math.cos(step / 8))),
  );
  await mouse.up({ button });
  return figure;
}
