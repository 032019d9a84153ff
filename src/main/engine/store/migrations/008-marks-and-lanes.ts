import type { Database } from '../database';

/** From a disc, "none" or "several", as JSON. */
const marksOf = (disc: string): string => `json(CASE ${disc} WHEN '"none"' THEN '{"discs":[]}'
  WHEN '"several"' THEN '{"discs":[],"areSeveral":true}' ELSE '{"discs":[' || (${disc}) || ']}' END)`;

const TABLES = `
UPDATE predictions SET prediction = json_remove(json_set(prediction, '$.marks', ${marksOf("prediction -> 'disc'")}), '$.disc');
ALTER TABLE photos RENAME COLUMN imported_disc TO imported_marks;
UPDATE photos SET imported_marks = ${marksOf('imported_marks')} WHERE imported_marks IS NOT NULL;

-- Derived from the predictions: the disc's diameter in the photos just before and after, where it matters.
CREATE TABLE series (photo_id TEXT PRIMARY KEY REFERENCES photos, usual_disc_px REAL) STRICT;
-- Of a tray whose specimens are its rows or its columns.
ALTER TABLE photos ADD COLUMN lanes TEXT;
`;

const OF_FIELD = "IN (SELECT id FROM photos WHERE task = 'field')";
const replaced = (column: string, key: string, from: string, to: string): string =>
  `${column} = replace(${column}, '"${key}":"${from}"', '"${key}":"${to}"')`;
const asCrop = (column: string): string => replaced(column, 'label', 'sugarbeet', 'crop');
const asLeaves = (column: string): string => replaced(column, 'trait', 'tipburnPatches', 'tipburnLeaves');

/** The class `sugarbeet` is now `crop`, and the trait `tipburnPatches` is `tipburnLeaves`. */
const NAMES = `
UPDATE annotations SET ${asCrop('annotation')} WHERE photo_id ${OF_FIELD};
UPDATE predictions SET ${asCrop('prediction')} WHERE photo_id ${OF_FIELD};
UPDATE conflicts SET ${asCrop('theirs')} WHERE subject_id ${OF_FIELD};
UPDATE models SET facts = replace(facts, '"sugarbeet"', '"crop"') WHERE task = 'field';

UPDATE ruler_readings SET trait = 'tipburnLeaves' WHERE trait = 'tipburnPatches';
UPDATE photos SET ${asLeaves('overrules')};
UPDATE conflicts SET ${asLeaves('theirs')};
UPDATE settings SET value = replace(value, '"tipburnPatches"', '"tipburnLeaves"') WHERE name = 'rulerTraits';
`;

/** A class that a person had called `crop` joins it. */
function renameClassStyle(db: Database): void {
  const row = db.one<{ value: string }>(
    `SELECT value FROM settings WHERE name = 'classes' AND EXISTS (SELECT 1 FROM settings WHERE name = 'task' AND value = '"field"')`,
  );
  if (!row) return;
  const styles = (JSON.parse(row.value) as { name: string }[])
    .filter(({ name }) => name !== 'crop')
    .map((style) => (style.name === 'sugarbeet' ? { ...style, name: 'crop' } : style));
  db.run("UPDATE settings SET value = ? WHERE name = 'classes'", JSON.stringify(styles));
}

export default function marksAndLanes(db: Database): void {
  db.exec(TABLES + NAMES);
  renameClassStyle(db);
}
