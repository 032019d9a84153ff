import { join } from 'node:path';
import { storeEdit } from '../src/main/engine/store/annotations';
import { refreshSummary } from '../src/main/engine/store/photos';
import { storeEdit } from '../src/main/engine/store/reviews';
import { copyFolder } from './copy-folder';

/** A copy of a stored project of that format: one drawn photo of plant 0101, measured, and in format 2 reviewed. */
export function storedProject(format, folder) {
  copyFolder(join(import.meta.dirname, 'fixtures', `format-${format}`), folder);
  return folder;
}

export function edit(db, change, reviewer = 'lab') {
  storeEdit(db, change, reviewer);
  refreshSummary(db, change.photoId);
}
