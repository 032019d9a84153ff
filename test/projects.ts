import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { storeEdit } from '../src/main/engine/store/annotations';

/** A copy of a stored project of that format: one drawn photo of plant 0101, measured, and in format 2 reviewed. */
export function storedProject(format, folder) {
  cpSync(join(import.meta.dirname, 'fixtures', `format-${format}`), folder, { recursive: true });
  return folder;
}

export function edit(db, change, reviewer = 'lab') {
  storeEdit(db, change, reviewer);
  refreshSummary(db, change.photoId);
}
