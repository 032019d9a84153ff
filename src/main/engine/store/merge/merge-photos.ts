import { isDeepStrictEqual } from 'node:util';
import type { Review, ScaleCorrection } from '#core/annotation/annotation';
import { labelsOf, linksOf } from '#core/annotation/labels';
import type { Device } from '#core/devices';
import { scaleOf, scaleSourceOf } from '#core/measurement';
import type { Prediction } from '#core/photo-result';
import { discOf } from '#core/photo-sources';
import type { PhotoDetail } from '#core/project';
import { replaceReview, storeEdit, storeImportedDisc } from '../annotations';
import { photoDetail, photoRow, photoWithHash } from '../photos';
import { PLANNED } from '../plants';
import { showPrediction, storePrediction } from '../predictions';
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
function carriedScale({ ours, theirs }: Merger, photo: PhotoDetail): ScaleCorrection {
  const [own, other] = [readSettings(ours), readSettings(theirs)];
  const { correction } = photo;
  if (other.discCm !== null && other.discCm !== own.discCm) {
    const { pxPerCm } = scaleOf(discOf(photo), scaleSourceOf(other, correction));
    return pxPerCm ? { ...correction, pxPerCm } : correction;
  }
  return other.cmPerPx !== null && other.cmPerPx !== own.cmPerPx
    ? { pxPerCm: 1 / other.cmPerPx, ...correction }
    : correction;
}

function copySpecimens(merger: Merger, theirId: string, id: string): void {
  const sql = 'SELECT * FROM specimens WHERE photo_id = ? AND deleted_at IS NULL';
  for (const specimen of merger.theirs.all<Row & { plant_id: string }>(sql, theirId))
    merger.copy('specimens', { ...specimen, photo_id: id, plant_id: merger.ids.get(specimen.plant_id) });
}

/** What we lack is taken. Where both have something, ours stays and the difference is noted. */
function mergeWork(merger: Merger, id: string, theirs: PhotoDetail): void {
  const db = merger.ours;
  const ours = photoDetail(db, id);
  const { review, correction, excludedFor } = theirs;
  if (review && !ours.review) {
    if (theirs.importedDisc && !ours.importedDisc) storeImportedDisc(db, id, theirs.importedDisc);
    replaceReview(db, id, review);
    merger.counts.reviews++;
  } else if (review && ours.review && !isDeepStrictEqual(shapesOf(review), shapesOf(ours.review)))
    merger.conflict(id, { kind: 'labels', review });
  if (Object.keys(ours.correction).length === 0) storeEdit(db, { photoId: id, correction }, '');
  else if (Object.keys(correction).length > 0 && !isDeepStrictEqual(correction, ours.correction))
    merger.conflict(id, { kind: 'scale', correction });
  if (excludedFor !== null && ours.excludedFor === null)
    merger.conflict(id, { kind: 'exclusion', reason: excludedFor });
  const isPlanned = merger.theirs.one('SELECT 1 FROM plants WHERE id = ? AND origin = ?', theirs.plantId, PLANNED);
  const [names, ourNames] = [theirs, ours].map(({ specimens }) => specimens.map(({ name }) => name));
  if (isPlanned && !isDeepStrictEqual(names, ourNames)) merger.conflict(id, { kind: 'plants', names });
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
      photo.correction = carriedScale(merger, photo);
      merger.copy('photos', { ...row, run_id: null, correction: '{}' });
      copySpecimens(merger, row.id, id);
      counts.photos++;
    }
    const predictions =
      'SELECT run_id AS runId, device, prediction FROM runs JOIN predictions ON run_id = runs.id WHERE photo_id = ? AND deleted_at IS NULL';
    for (const { runId, device, prediction } of theirs.all<{ runId: string; device: Device; prediction: string }>(
      predictions,
      row.id,
    ))
      storePrediction(ours, ids.get(runId) ?? runId, id, JSON.parse(prediction) as Prediction, device);
    const shown = ids.get(row.run_id ?? '');
    if (shown && photoRow(ours, id).runId === null) showPrediction(ours, shown, id);
    mergeWork(merger, id, photo);
  }
}
