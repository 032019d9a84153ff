export default `
ALTER TABLE photos ADD COLUMN correction TEXT NOT NULL DEFAULT '{}';
ALTER TABLE photos ADD COLUMN excluded_for TEXT;

CREATE TABLE reviews (
  photo_id TEXT PRIMARY KEY REFERENCES photos,
  choices TEXT NOT NULL,
  accepted INTEGER NOT NULL,
  reviewer TEXT NOT NULL,
  reviewed_at TEXT NOT NULL,
  deleted_at TEXT
) STRICT;

CREATE TABLE labels (
  id TEXT PRIMARY KEY,
  photo_id TEXT NOT NULL REFERENCES photos,
  label TEXT NOT NULL,
  cx REAL NOT NULL,
  cy REAL NOT NULL,
  w REAL NOT NULL,
  h REAL NOT NULL,
  angle_deg REAL NOT NULL,
  -- Set while the shape is still a model's suggestion.
  score REAL,
  deleted_at TEXT
) STRICT;
CREATE INDEX labels_by_photo ON labels (photo_id);
`;
