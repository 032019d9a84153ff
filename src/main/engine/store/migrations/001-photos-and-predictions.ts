/** Ids are UUIDs, as projects get merged. Nothing is deleted: `deleted_at` marks it. Times are ISO 8601, in UTC. */
export default `
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

CREATE TABLE environments (id TEXT PRIMARY KEY, site TEXT NOT NULL, year INTEGER, deleted_at TEXT) STRICT;
CREATE TABLE blocks (id TEXT PRIMARY KEY, environment_id TEXT NOT NULL REFERENCES environments, name TEXT NOT NULL, deleted_at TEXT) STRICT;
CREATE TABLE plots (id TEXT PRIMARY KEY, block_id TEXT NOT NULL REFERENCES blocks, name TEXT NOT NULL, deleted_at TEXT) STRICT;
CREATE TABLE varieties (id TEXT PRIMARY KEY, name TEXT NOT NULL, deleted_at TEXT) STRICT;

CREATE TABLE plants (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  -- The folder that its photos came from: the same name in another folder is another plant.
  origin TEXT NOT NULL,
  plot_id TEXT REFERENCES plots,
  variety_id TEXT REFERENCES varieties,
  deleted_at TEXT
) STRICT;
CREATE INDEX plants_by_name ON plants (origin, name);

CREATE TABLE ruler_readings (
  id TEXT PRIMARY KEY,
  plant_id TEXT NOT NULL REFERENCES plants,
  trait TEXT NOT NULL,
  repeat INTEGER NOT NULL,
  value REAL NOT NULL,
  deleted_at TEXT
) STRICT;
CREATE INDEX ruler_readings_by_plant ON ruler_readings (plant_id, trait);

CREATE TABLE photos (
  id TEXT PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  format TEXT NOT NULL,
  name TEXT NOT NULL,
  source_path TEXT NOT NULL,
  width INTEGER NOT NULL,
  height INTEGER NOT NULL,
  imported_at TEXT NOT NULL,
  -- The run whose prediction is shown.
  run_id TEXT REFERENCES runs,
  -- JSON, derived from the photo's other rows, so that a list need not read them.
  summary TEXT,
  deleted_at TEXT
) STRICT;

CREATE TABLE specimens (
  id TEXT PRIMARY KEY,
  photo_id TEXT NOT NULL REFERENCES photos,
  position INTEGER NOT NULL,
  plant_id TEXT NOT NULL REFERENCES plants,
  deleted_at TEXT
) STRICT;
CREATE INDEX specimens_by_photo ON specimens (photo_id, position);
CREATE INDEX specimens_by_plant ON specimens (plant_id);

CREATE TABLE runs (
  id TEXT PRIMARY KEY,
  model_name TEXT NOT NULL,
  model_hash TEXT NOT NULL,
  settings TEXT NOT NULL,
  created_at TEXT NOT NULL,
  deleted_at TEXT
) STRICT;

CREATE TABLE predictions (
  run_id TEXT NOT NULL REFERENCES runs,
  photo_id TEXT NOT NULL REFERENCES photos,
  device TEXT NOT NULL,
  analysis TEXT NOT NULL,
  PRIMARY KEY (run_id, photo_id)
) STRICT;

CREATE TABLE jobs (id TEXT PRIMARY KEY, kind TEXT NOT NULL, options TEXT NOT NULL, created_at TEXT NOT NULL, deleted_at TEXT) STRICT;

CREATE TABLE job_items (
  job_id TEXT NOT NULL REFERENCES jobs,
  position INTEGER NOT NULL,
  name TEXT NOT NULL,
  -- A path to import, a photo's id, or the number of a sample photo.
  subject TEXT NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('waiting', 'done', 'duplicate', 'failed')),
  problem TEXT,
  PRIMARY KEY (job_id, position)
) STRICT;
`;
