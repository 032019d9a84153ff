import { isDeepStrictEqual } from 'node:util';
import { scaleOf, scaleSourceOf } from '../../../core/measurement';
import type { PhotoDetail } from '../../../core/project';
import type { Review, ScaleCorrection } from '../../../core/review/review';
import { discOf } from '../../../core/review/reviewed';
import { photoDetail, refreshSummary } from '../store/photos';
import { PLANNED } from '../store/plants';
import { storeEdit } from '../store/reviews';
import { readSettings } from '../store/settings';
import { tagPhotos } from '../store/tags';
import { putReview } from './conflicts';
import type { Merger, Row } from './merger';

const shapesOf = ({ labels, accepted, choices }: Review): unknown => [
  accepted,
  labels.map(({ label, cx, cy, w, h, angleDeg }) => [label, cx, cy, w, h, angleDeg].join()).sort(),
  // Choices name labels by ids, which differ where two people accepted the same prediction.
  [choices.bases.length, choices.onMainStem.length, Object.keys(choices.links).length],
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
    putReview(db, id, review);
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
    const known = ours.one<{ id: string }>('SELECT id FROM photos WHERE hash = ?', row.hash);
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
    for (const runId of theirs
      .all<{ id: string }>('SELECT id FROM runs WHERE deleted_at IS NULL')
      .map((run) => run.id)) {
      const prediction = theirs.one<Row>('SELECT * FROM predictions WHERE run_id = ? AND photo_id = ?', runId, row.id);
      if (prediction) merger.copy('predictions', { ...prediction, run_id: ids.get(runId), photo_id: id });
    }
    ours.run('UPDATE photos SET run_id = ifnull(run_id, ?) WHERE id = ?', ids.get(row.run_id ?? '') ?? null, id);
    mergeWork(merger, id, photo);
    refreshSummary(ours, id);
  }
}
