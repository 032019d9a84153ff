export default `
-- A JSON list of a person's words, such as the lighting.
ALTER TABLE photos ADD COLUMN tags TEXT NOT NULL DEFAULT '[]';
-- A JSON list of the QR and bar codes in the photo. Null until they are looked for.
ALTER TABLE photos ADD COLUMN codes TEXT;

-- A cache of each photo's traits, so that a trial's report need not read every prediction and label.
CREATE TABLE measurements (
  -- A run's id, or 'reviewed'.
  source TEXT NOT NULL,
  photo_id TEXT NOT NULL REFERENCES photos,
  -- The version, settings and scale correction that the row holds for.
  basis TEXT NOT NULL,
  traits TEXT NOT NULL,
  PRIMARY KEY (source, photo_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX photos_by_source ON photos (source_path);
CREATE INDEX varieties_by_name ON varieties (name);
CREATE INDEX blocks_by_name ON blocks (environment_id, name);
CREATE INDEX plots_by_name ON plots (block_id, name);
`;
