// The window's calls on a real project, with no window: for runs of random actions.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import sharp from 'sharp';
import { reviewDelta } from '#core/annotation/edits';
import { createService } from '../../src/main/engine/use-cases/window/service';

export const PLANTS = ['P1', 'P2', 'P3'];
/** Two photos each of three plants, and the same on every laptop. */
export const PHOTO_NAMES = PLANTS.flatMap((plant) => [`${plant}_1.png`, `${plant}_2.png`]);

export async function writePhotos(folder) {
  for (const [index, name] of PHOTO_NAMES.entries()) {
    const background = { r: 10 * index, g: 0, b: 0 };
    await sharp({ create: { width: 70, height: 50, channels: 3, background } }).toFile(join(folder, name));
  }
  return folder;
}

/** A custom task has no model, so nothing waits for one. */
export async function openBench(folder, card) {
  const events = [];
  const service = createService((event) => events.push(event));
  await service.openProject({ folder, ifMissing: 'create', task: 'custom' });
  const isBusy = () => service.jobs().some(({ state }) => state === 'running' || state === 'queued');
  async function settled() {
    do await new Promise((resolve) => setTimeout(resolve, 2));
    while (isBusy());
  }
  const rows = () => service.photos({ from: 0, size: 100 }).rows;
  return { service, events, folder, card, settled, rows };
}

const pickFrom = (items, pick) => items[pick % items.length];
const boxAt = (cx) => ({ id: `box ${cx}`, label: 'object', cx, cy: 9, w: 4, h: 4, angleDeg: 0 });

function editing(change) {
  return ({ service, rows }, pick, value) => {
    const row = pickFrom(rows(), pick);
    if (row) service.edit([{ photoId: row.id, ...change(service.photo(row.id), value) }]);
  };
}

/** Each takes two small numbers. */
export const ACTIONS = {
  async importPhotos({ service, card, settled }, pick, value) {
    await service.importPaths({ paths: [pick, value].map((each) => join(card, pickFrom(PHOTO_NAMES, each))) });
    await settled();
  },
  async importSheet({ service, folder, settled }, pick, value) {
    const path = `${folder}-${pick}-${value}.csv`;
    writeFileSync(path, `plant,variety,block,count\n${pickFrom(PLANTS, pick)},V${value % 2},1,${value}\n`);
    await service.importPaths({ paths: [path] });
    await service.settleSheet({});
    await service.settleSheet(null);
    await settled();
  },
  label: editing(({ review }, value) => ({
    review: reviewDelta(review, {
      nodes: [],
      boxes: [...(review?.boxes ?? []).filter(({ cx }) => cx !== value), boxAt(value)],
      accepted: value % 3 > 0,
    }),
  })),
  unlabel: editing(() => ({ review: null })),
  exclude: editing((_, value) => ({ excludedFor: value % 2 ? 'torn' : null })),
  scale: editing((_, value) => ({ correction: { pxPerCm: 1 + value / 7 } })),
  overrule: editing((_, value) => ({
    overrules: [{ plant: null, trait: 'objects', value: value % 2 ? value : null, reason: 'seen' }],
  })),
  remove: editing(({ status }) => ({ isDeleted: status !== 'deleted' })),
  tag({ service, rows }, pick, value) {
    if (rows().length > 0) service.tagPhotos({ photoIds: [pickFrom(rows(), pick).id], add: [`t${value}`], remove: [] });
  },
  read({ service }, pick, value) {
    const plant = pickFrom(service.plants(), pick);
    if (plant)
      service.setReadings([{ plantId: plant.id, trait: 'objects', repeat: 1 + (value % 2), value: value + 0.1 * 3 }]);
  },
  move({ service, rows }, pick, value) {
    if (rows().length > 0)
      service.movePhotos({ photoIds: [pickFrom(rows(), pick).id], plants: [pickFrom(PLANTS, value)] });
  },
  group: ({ service }, pick) => service.usePattern(pick % 2 ? '{plant}_*' : ''),
};

export const runsOf = (names, minLength, maxLength) =>
  fc.array(fc.tuple(fc.constantFrom(...names), fc.nat(11), fc.nat(11)), { minLength, maxLength });
