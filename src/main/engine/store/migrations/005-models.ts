export default `
-- Those trained in the project or added to it. Each is the file models/<hash>.onnx.
CREATE TABLE models (
  hash TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  task TEXT NOT NULL,
  -- The model that training started from.
  parent_hash TEXT,
  -- JSON: its classes, and how it was trained.
  facts TEXT NOT NULL,
  -- JSON: its last scores on the test part, beside those of the model then in use.
  comparison TEXT,
  created_at TEXT NOT NULL,
  adopted_at TEXT,
  deleted_at TEXT
) STRICT;

CREATE TABLE model_photos (
  model_hash TEXT NOT NULL REFERENCES models,
  photo_id TEXT NOT NULL REFERENCES photos,
  PRIMARY KEY (model_hash, photo_id)
) STRICT;
`;
