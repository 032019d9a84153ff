import type { Annotation, Label, SignedReview } from '#core/annotation/annotation';
import { boxOf } from '#core/annotation/labels';
import type { SkeletonResult } from '#core/photo-result';
import { predictionOfReport } from '#core/photo-sources';
import type { TaskName } from '#core/tasks/task';
import type { Database } from '../database';
import { annotationOfFormat6, type Choices } from './format-6/skeletons';

const TABLES = `
ALTER TABLE photos ADD COLUMN task TEXT NOT NULL DEFAULT 'soybean';
UPDATE photos SET task = ifnull((SELECT value ->> '$' FROM settings WHERE name = 'task'), task);
-- JSON: the disc as found when labels were imported.
ALTER TABLE photos ADD COLUMN imported_disc TEXT;
UPDATE photos SET imported_disc = (SELECT choices -> 'disc' FROM reviews WHERE photo_id = photos.id AND deleted_at IS NULL);
ALTER TABLE photos DROP COLUMN summary;
-- That of the job's photos, if it is not the project's.
ALTER TABLE jobs ADD COLUMN task TEXT;
ALTER TABLE predictions RENAME COLUMN analysis TO prediction;

-- A person's work. One that was replaced whole stays, marked as deleted.
CREATE TABLE annotations (
  photo_id TEXT NOT NULL REFERENCES photos,
  accepted INTEGER NOT NULL,
  reviewer TEXT NOT NULL,
  reviewed_at TEXT NOT NULL,
  deleted_at TEXT,
  -- JSON: its nodes and its boxes.
  annotation TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_annotation_each ON annotations (photo_id) WHERE deleted_at IS NULL;
-- Lists read a photo's status here, and not from its large row.
CREATE INDEX annotations_by_photo ON annotations (photo_id, deleted_at, accepted);

-- Derived from annotations and predictions. The last three columns are JSON.
CREATE TABLE results (
  -- A run's id, or 'reviewed'.
  source TEXT NOT NULL,
  photo_id TEXT NOT NULL REFERENCES photos,
  pixel_values TEXT NOT NULL,
  size_counts TEXT,
  stems TEXT NOT NULL,
  PRIMARY KEY (source, photo_id)
) STRICT;
CREATE TABLE derivation (version INTEGER NOT NULL) STRICT;
INSERT INTO derivation VALUES (0);
-- JSON: the traits that a person has typed over or voided.
ALTER TABLE photos ADD COLUMN overrules TEXT NOT NULL DEFAULT '[]';
-- A merge has settled which photos it has, so no name pattern takes them away.
ALTER TABLE plants ADD COLUMN is_pinned INTEGER NOT NULL DEFAULT 0;
-- Of another project's plant that a person took for one of ours.
ALTER TABLE plants ADD COLUMN joined_to TEXT;

CREATE INDEX pinned_plants ON plants (name) WHERE is_pinned;
-- Undoing an import looks for all that refers to each of its photos.
CREATE INDEX results_by_photo ON results (photo_id);
CREATE INDEX predictions_by_photo ON predictions (photo_id);
CREATE INDEX split_parts_by_photo ON split_parts (photo_id);
CREATE INDEX near_duplicates_by_other ON near_duplicates (other_id);

DROP TABLE measurements;
DROP TABLE shape_counts;
`;

/** Freezes each photo's skeletons as 0.3.0 showed them. */
export default function storeTrees(db: Database): void {
  db.exec(TABLES);
  const task = db.one<{ task: TaskName }>('SELECT task FROM photos')?.task ?? 'soybean';
  const annotationOf = (labels: Label[], choices: Choices): Annotation =>
    task === 'soybean' ? annotationOfFormat6(labels, choices) : { nodes: [], boxes: labels.map(boxOf) };

  for (const { id, choices } of db.all<{ id: string; choices: string }>(
    'SELECT photo_id AS id, choices FROM reviews WHERE deleted_at IS NULL',
  )) {
    const labels = db
      .all<Label>(
        'SELECT id, label, cx, cy, w, h, angle_deg AS angleDeg, score FROM labels WHERE photo_id = ? AND deleted_at IS NULL ORDER BY rowid',
        id,
      )
      .map((label) => ({ ...label, score: label.score ?? undefined }));
    const annotation = JSON.stringify(annotationOf(labels, JSON.parse(choices) as Choices));
    db.run(
      'INSERT INTO annotations SELECT photo_id, accepted, reviewer, reviewed_at, NULL, ? FROM reviews WHERE photo_id = ?',
      annotation,
      id,
    );
  }
  db.exec('DROP TABLE labels; DROP TABLE reviews');

  for (const { id } of db.all<{ id: number }>('SELECT rowid AS id FROM predictions')) {
    const [{ prediction }] = db.all<{ prediction: string }>('SELECT prediction FROM predictions WHERE rowid = ?', id);
    const result = JSON.parse(prediction) as SkeletonResult;
    db.run(
      'UPDATE predictions SET prediction = ? WHERE rowid = ?',
      JSON.stringify(predictionOfReport(task, result)),
      id,
    );
  }

  for (const { id, review } of db.all<{ id: string; review: string }>(
    "SELECT id, theirs -> 'review' AS review FROM conflicts WHERE theirs ->> 'kind' = 'labels'",
  )) {
    const { labels, choices, accepted, reviewer, reviewedAt } = JSON.parse(review) as SignedReview & {
      labels: Label[];
      choices: Choices;
    };
    const theirs = { kind: 'labels', review: { ...annotationOf(labels, choices), accepted, reviewer, reviewedAt } };
    db.run('UPDATE conflicts SET theirs = ? WHERE id = ?', JSON.stringify(theirs), id);
  }
}
