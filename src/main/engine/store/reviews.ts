import { Problem } from '../../../core/problem';
import { isBuiltIn } from '../../../core/review/classes';
import type { Choices, Edit, Label, Review } from '../../../core/review/review';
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
  const { classes } = project.settings;
  if (isBuiltIn(from) || classes.some(({ name }) => name === to)) throw new Problem('className', { name: to });
  project.db.transaction(() => {
    project.change({ classes: classes.map((style) => (style.name === from ? { ...style, name: to } : style)) });
    project.db.run('UPDATE labels SET label = ? WHERE label = ?', to, from);
  });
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
}
