import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test as base } from '@playwright/test';
import { Random } from '#core/random';
import { drawBenchPhoto } from '../../src/main/engine/synthetic/bench-photo';
import { benchHabit, growPlant } from '../../src/main/engine/synthetic/grow-plant';
import { RIPE_PALETTES } from '../../src/main/engine/synthetic/paint-plant';
import { drop, launch, onScreen } from './app';
import { internode } from './command-line';
import { copyFolder } from './copy-folder';

/** A technician at the window: real pointer and key events, at places given in the photo's pixels. */
class Desk {
  /** Every click, drag and key press so far. */
  gestures = 0;
  errors = [];

  constructor(home, prepared) {
    Object.assign(this, { home, project: join(home, 'trial'), ...prepared });
  }

  async start() {
    Object.assign(this, await launch(this.home));
    this.page.on('pageerror', (error) => this.errors.push(error));
    this.stage = this.page.locator('.stage');
    this.rows = this.page.getByRole('listbox').getByRole('option');
  }

  /** Opens a measured project: a.jpg has three branches, b.jpg none, and c.jpg no disc. */
  async open(name = 'a.jpg') {
    if (!existsSync(this.project)) copyFolder(this.template, this.project);
    await drop(this, this.project);
    await this.show(name);
  }

  async show(name) {
    await this.rows.filter({ hasText: name }).click();
    await this.shows(name);
  }

  shows = (name) => expect(this.stage).toHaveAttribute('data-photo', name);
  button = (name) => this.page.getByRole('button', { name, exact: true });

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    this.gestures += keys.length;
  }

  async click(...places) {
    for (const place of places) await this.page.mouse.click(...(await onScreen(this, place)));
    this.gestures += places.length;
  }

  async doubleClick(place) {
    await this.page.mouse.dblclick(...(await onScreen(this, place)));
  }

  async rightClick(place) {
    await this.page.mouse.click(...(await onScreen(this, place)), { button: 'right' });
  }

  async holding(key, act) {
    await this.page.keyboard.down(key);
    await act();
    await this.page.keyboard.up(key);
  }

  async drag(from, to, { button = 'left', midway = undefined } = {}) {
    const [start, end] = [await onScreen(this, from), await onScreen(this, to)];
    await this.page.mouse.move(...start);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...end, { steps: 5 });
    await midway?.();
    await this.page.mouse.up({ button });
    this.gestures++;
  }

  trait(name, column) {
    const row = this.page.getByRole('row').filter({ has: this.page.getByRole('rowheader', { name, exact: true }) });
    return row.getByRole('cell').nth(['model', 'reviewed', 'ruler'].indexOf(column));
  }

  async view() {
    await onScreen(this, [0, 0]);
    return (await this.stage.getAttribute('data-view')).split(',').map(Number);
  }

  /** What is on disk, read by the command line while the window has the project open. */
  async stored(name = 'a.jpg', source = 'current') {
    if (await this.stage.isVisible()) await expect(this.page.getByText('Saved', { exact: true })).toBeVisible();
    return JSON.parse(internode('report', this.project, 'photos', '--source', source)).photos.find(
      ({ file }) => file === name,
    );
  }

  async shapes(label) {
    return (await this.stored()).detections.filter((shape) => shape.label === label);
  }

  /** Clears a.jpg of the model's shapes, and shows all of it. */
  async startFromNothing() {
    await this.open();
    await this.press('Control+Shift+A', 'Delete', 'Control+f');
  }

  answerDialogs(path) {
    return this.electron.evaluate(({ dialog }, chosen) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
      dialog.showSaveDialog = async () => ({ canceled: false, filePath: chosen });
    }, path);
  }
}

async function prepare(folder) {
  const [card, template] = [join(folder, 'card'), join(folder, 'template')];
  mkdirSync(card);
  const truths = {};
  for (const [name, branches, withoutDisc] of [
    ['a.jpg', 3, false],
    ['b.jpg', 0, false],
    ['c.jpg', 1, true],
  ]) {
    const habit = {
      ...benchHabit(new Random(5)),
      heightCm: 62,
      mainStemNodes: 13,
      branches,
      branchAngleDeg: 55,
      petioleShare: 0,
    };
    const { jpeg, truth, pxPerCm } = await drawBenchPhoto(900_010 + branches, {
      plant: growPlant(new Random(5), habit),
      palette: RIPE_PALETTES[0],
      withoutDisc,
    });
    writeFileSync(join(card, name), jpeg);
    truths[name] = { ...truth, pxPerCm };
  }
  internode('import', template, card, '--disc-cm', '5');
  internode('predict', template);
  return { folder, card, template, truths };
}

export const test = base.extend({
  prepared: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), 'internode-window-'));
      await use(await prepare(folder));
      rmSync(folder, { recursive: true, force: true });
    },
    { scope: 'worker' },
  ],
  desk: async ({ prepared }, use, { expectedStatus, outputDir }) => {
    const desk = new Desk(mkdtempSync(join(prepared.folder, 'home-')), prepared);
    await desk.start();
    await use(desk);
    if (base.info().status !== expectedStatus) await desk.page.screenshot({ path: join(outputDir, 'window.png') });
    await desk.electron.close();
    expect(desk.errors).toEqual([]);
  },
});

export const near = (value, tolerance) => ({
  asymmetricMatch: (actual) => Math.abs(actual - value) <= tolerance,
  toString: () => 'near',
  toAsymmetricMatcher: () => `${value} ± ${tolerance}`,
  $$typeof: Symbol.for('jest.asymmetricMatcher'),
});
