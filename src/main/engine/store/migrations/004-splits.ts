export default `
CREATE TABLE splits (
  id TEXT PRIMARY KEY,
  plan TEXT NOT NULL,
  -- The split that was chosen last is the project's. The others are kept, so that going back to one restores its parts.
  turn INTEGER NOT NULL,
  created_at TEXT NOT NULL,
  deleted_at TEXT
) STRICT;

CREATE TABLE split_parts (
  split_id TEXT NOT NULL REFERENCES splits,
  photo_id TEXT NOT NULL REFERENCES photos,
  part TEXT NOT NULL CHECK (part IN ('train', 'test', 'validation')),
  PRIMARY KEY (split_id, photo_id)
) STRICT;

-- A cache of each photo's labels by class and size, so that the Dataset screen need not read them all.
CREATE TABLE shape_counts (
  photo_id TEXT PRIMARY KEY REFERENCES photos,
  -- Of the review that was counted.
  reviewed_at TEXT NOT NULL,
  counts TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- Both are derived from the photos. A photo with a fingerprint has been compared with all that had one before it.
CREATE TABLE fingerprints (photo_id TEXT PRIMARY KEY REFERENCES photos, print BLOB NOT NULL) STRICT;
CREATE TABLE near_duplicates (
  photo_id TEXT NOT NULL REFERENCES photos,
  other_id TEXT NOT NULL REFERENCES photos,
  PRIMARY KEY (photo_id, other_id)
) STRICT;
`;
