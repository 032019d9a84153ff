export default `
-- Where a merged project differed from this one. This one's side stays in force until a person chooses.
CREATE TABLE conflicts (
  id TEXT PRIMARY KEY,
  -- A photo's or a plant's id.
  subject_id TEXT NOT NULL,
  -- JSON: the kind of difference, and the other project's side of it.
  theirs TEXT NOT NULL,
  -- The other project's name.
  source TEXT NOT NULL,
  created_at TEXT NOT NULL,
  settled_at TEXT
) STRICT;
CREATE INDEX conflicts_by_subject ON conflicts (subject_id);
`;
