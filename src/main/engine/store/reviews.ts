import { randomUUID } from 'node:crypto';
import { SIZE_LIMITS_PX } from '../../../core/dataset/summary';
import { Problem } from '../../../core/problem';
import type { Choices, Edit, Label, Review } from '../../../core/review/review';
import { isTaskClass } from '../../../core/tasks';
import { now, type Database } from './database';
import type { Project } from './project';

export function reviewOf(db: Database, photoId: string): Review | null {
  const review = db.one<{ choices: string; accepted: number; reviewer: string; reviewedAt: string }>(
    'SELECT choices, accepted, reviewer, reviewed_at AS reviewedAt FROM reviews WHERE photo_id = ? AND deleted_at IS NULL',
    photoId,
  );
  if (!review) return null;
  const labels = db
    .all<Omit<Label, 'score'> & { score: number | null }>(
      'SELECT id, label, cx, cy, w, h, angle_deg AS angleDeg, score FROM labels WHERE photo_id = ? AND deleted_at IS NULL ORDER BY rowid',
      photoId,
    )
    .map(({ score, ...label }) => (score === null ? label : { ...label, score }));
  return { ...review, labels, choices: JSON.parse(review.choices) as Choices, accepted: review.accepted === 1 };
}

export function renameClass(project: Project, from: string, to: string): void {
  const { task, classes } = project.settings;
  if (isTaskClass(task, from) || classes.some(({ name }) => name === to)) throw new Problem('className', { name: to });
  project.db.transaction(() => {
    project.change({ classes: classes.map((style) => (style.name === from ? { ...style, name: to } : style)) });
    project.db.run('UPDATE labels SET label = ? WHERE label = ?', to, from);
    project.db.run('DELETE FROM shape_counts');
  });
}

const [SMALL, MEDIUM] = SIZE_LIMITS_PX.map((side) => side ** 2);
const COUNT_SHAPES = `
  INSERT OR REPLACE INTO shape_counts SELECT photo_id, reviewed_at, (
    SELECT json_group_array(json_array(label, small, total - small - large, large)) FROM (
      SELECT label, sum(w * h < ${SMALL}) AS small, sum(w * h >= ${MEDIUM}) AS large, count(*) AS total FROM labels
      WHERE labels.photo_id = reviews.photo_id AND labels.deleted_at IS NULL GROUP BY label))
  FROM reviews`;

type ShapeCount = [label: string, small: number, medium: number, large: number];

/** For each reviewed photo. Reviews that were stored by another way than `storeEdit` are counted now. */
export function shapeCounts(db: Database): Map<string, ShapeCount[]> {
  db.run(
    `${COUNT_SHAPES} WHERE reviewed_at IS NOT (SELECT reviewed_at FROM shape_counts WHERE photo_id = reviews.photo_id)`,
  );
  const rows = db.all<{ id: string; counts: string }>('SELECT photo_id AS id, counts FROM shape_counts');
  return new Map(rows.map(({ id, counts }) => [id, JSON.parse(counts) as ShapeCount[]]));
}

/** The run of imported labels that carry scores. Their hash stands in for a model's. */
export function importedRun(db: Database, hash: string): string {
  const known = db.one<{ id: string }>('SELECT id FROM runs WHERE model_hash = ? AND deleted_at IS NULL', hash);
  if (known) return known.id;
  const id = randomUUID();
  db.run(
    "INSERT INTO runs (id, model_name, model_hash, settings, created_at) VALUES (?, 'imported labels', ?, '{}', ?)",
    id,
    hash,
    now(),
  );
  return id;
}

/** To be called inside a transaction. Predictions are never touched. */
export function storeEdit(db: Database, { photoId, sheet, correction, excludedFor }: Edit, reviewer: string): void {
  if (correction) db.run('UPDATE photos SET correction = ? WHERE id = ?', JSON.stringify(correction), photoId);
  if (excludedFor !== undefined) db.run('UPDATE photos SET excluded_for = ? WHERE id = ?', excludedFor, photoId);
  if (sheet === null) {
    db.run('UPDATE reviews SET deleted_at = ? WHERE photo_id = ?', now(), photoId);
    db.run('UPDATE labels SET deleted_at = ? WHERE photo_id = ? AND deleted_at IS NULL', now(), photoId);
  }
  if (!sheet) return;
  db.run(
    'INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?, ?, NULL)',
    photoId,
    JSON.stringify(sheet.choices),
    Number(sheet.accepted),
    reviewer,
    now(),
  );
  for (const id of sheet.remove)
    db.run('UPDATE labels SET deleted_at = ? WHERE id = ? AND photo_id = ?', now(), id, photoId);
  for (const { id, label, cx, cy, w, h, angleDeg, score } of sheet.put) {
    db.run(
      `INSERT INTO labels VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL) ON CONFLICT DO UPDATE SET
         (label, cx, cy, w, h, angle_deg, score, deleted_at) =
         (excluded.label, excluded.cx, excluded.cy, excluded.w, excluded.h, excluded.angle_deg, excluded.score, NULL)
       WHERE photo_id = excluded.photo_id`,
      id,
      photoId,
      label,
      cx,
      cy,
      w,
      h,
      angleDeg,
      score ?? null,
    );
  }
  db.run(`${COUNT_SHAPES} WHERE photo_id = ?`, photoId);
}
