import { isDeepStrictEqual } from 'node:util';
import type { Review, ScaleCorrection } from '#core/annotation/annotation';
import { labelsOf, linksOf } from '#core/annotation/labels';
import type { PhotoDetail } from '#core/project';
import { isSameTopic } from '#core/traits/overrules';
import { replaceReview, storeEdit, storeImportedMarks } from '../annotations';
import { now } from '../database';
import { photoDetail, photoRow, photoWithHash } from '../photos';
import { predictionsOf, showPrediction, storePrediction } from '../predictions';
import { readSettings } from '../settings';
import { tagPhotos } from '../tags';
import type { Merger, Row } from './merger';

/** By places, as ids differ where two people did the same. */
const shapesOf = (review: Review): unknown => [
  review.accepted,
  labelsOf(review)
    .map(({ label, cx, cy, w, h, angleDeg }) => [label, cx, cy, w, h, angleDeg].join())
    .sort(),
  linksOf(review),
];

function mergeRuns(merger: Merger): void {
  const { ours, theirs, ids } = merger;
  for (const run of theirs.all<Row & { id: string }>('SELECT * FROM runs WHERE deleted_at IS NULL ORDER BY rowid')) {
    const sql = 'SELECT id FROM runs WHERE model_hash = ? AND settings = ? AND deleted_at IS NULL';
    const known = ours.one<{ id: string }>(sql, run.model_hash, run.settings);
    if (!known) merger.copy('runs', run);
    ids.set(run.id, known?.id ?? run.id);
  }
}

/** Under another disc or ground resolution, a photo brings its own scale along. */
function carriedScale({ ours, theirs }: Merger, { correction }: PhotoDetail): ScaleCorrection {
  const [own, other] = [readSettings(ours), readSettings(theirs)];
  const carried = (['discCm', 'cmPerPx'] as const).filter((name) => other[name] !== null && other[name] !== own[name]);
  return { ...Object.fromEntries(carried.map((name) => [name, other[name]])), ...correction };
}

const specimensOf = ({ theirs }: Merger, photoId: string): (Row & { plant_id: string })[] =>
  theirs.all('SELECT * FROM specimens WHERE photo_id = ? AND deleted_at IS NULL ORDER BY position', photoId);

/** A photo that both have stays with our plant. If theirs has it with another that means something, a person chooses. */
function comparePlants(merger: Merger, id: string, { id: theirId, specimens }: PhotoDetail): void {
  const ids = specimensOf(merger, theirId).flatMap(({ plant_id: plantId }) => merger.ids.get(plantId) ?? []);
  const sql = 'SELECT plant_id AS id FROM specimens WHERE photo_id = ? AND deleted_at IS NULL ORDER BY position';
  const differs =
    merger.ours
      .all<{ id: string }>(sql, id)
      .map((plant) => plant.id)
      .join() !== ids.join();
  if (ids.length === specimens.length)
    merger.compare(id, { kind: 'plants', names: specimens.map(({ name }) => name), ids }, differs);
}

/** What we lack is taken. Where both have something, ours stays and the difference is noted. */
function mergeWork(merger: Merger, id: string, theirs: PhotoDetail, isNew: boolean): void {
  const db = merger.ours;
  const ours = photoDetail(db, id);
  const { review, overrules, excludedFor } = theirs;
  if (review && !ours.review) {
    if (theirs.importedMarks && !ours.importedMarks) storeImportedMarks(db, id, theirs.importedMarks);
    replaceReview(db, id, review);
    merger.took(id, { kind: 'labels', review });
    merger.counts.reviews++;
  } else if (review && ours.review)
    merger.compare(id, { kind: 'labels', review }, !isDeepStrictEqual(shapesOf(review), shapesOf(ours.review)));

  const correction = carriedScale(merger, theirs);
  const isOnlyTheirs = Object.keys(ours.correction).length === 0 && !correction.discCm && !correction.cmPerPx;
  if (isNew || isOnlyTheirs) storeEdit(db, { photoId: id, correction }, '');
  else if (Object.keys(correction).length > 0)
    merger.compare(id, { kind: 'scale', correction }, !isDeepStrictEqual(correction, ours.correction));

  for (const overrule of overrules) {
    const known = ours.overrules.find((each) => isSameTopic(each, overrule));
    if (known) merger.compare(id, { kind: 'overrule', overrule }, known.value !== overrule.value);
    else ours.overrules.push(overrule);
  }
  storeEdit(db, { photoId: id, overrules: ours.overrules }, '');

  merger.compare(id, { kind: 'exclusion', reason: excludedFor }, excludedFor !== null && ours.excludedFor === null);
  if (!isNew) comparePlants(merger, id, theirs);
  tagPhotos(db, [id], theirs.tags);
}

/** `atHand` holds the hashes of the photos whose files are in our folder. */
export function mergePhotos(merger: Merger, atHand: ReadonlySet<string>): void {
  const { ours, theirs, ids, counts } = merger;
  mergeRuns(merger);
  const sql = 'SELECT * FROM photos WHERE deleted_at IS NULL ORDER BY rowid';
  for (const row of theirs.all<Row & { id: string; hash: string; name: string; run_id: string | null }>(sql)) {
    const known = photoWithHash(ours, row.hash);
    if (!known && !atHand.has(row.hash)) {
      counts.missing.push(row.name);
      continue;
    }
    const [id, photo] = [known?.id ?? row.id, photoDetail(theirs, row.id)];
    ids.set(row.id, id);
    if (!known) {
      const specimens = specimensOf(merger, row.id).map((each) => ({ ...each, plant_id: ids.get(each.plant_id) }));
      const isHeld = specimens.some(({ plant_id: plantId = '' }) => merger.held.has(plantId));
      merger.copy('photos', { ...row, run_id: null, deleted_at: isHeld ? now() : null });
      for (const specimen of specimens) merger.copy('specimens', specimen);
      counts.photos++;
    }
    for (const { runId, device, prediction } of predictionsOf(theirs, row.id))
      storePrediction(ours, ids.get(runId) ?? runId, id, prediction, device);
    const shown = ids.get(row.run_id ?? '');
    if (shown && photoRow(ours, id).runId === null) showPrediction(ours, shown, id);
    mergeWork(merger, id, photo, !known);
  }
}
