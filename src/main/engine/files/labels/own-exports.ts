import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { MANIFEST_FILE } from '#core/dataset/manifest';
import type { FoundFiles } from '../find-files';
import { sha256 } from '../sha256';
import { readManifest } from './manifest-file';

/** All by path. */
export interface OwnExports {
  manifests: Set<string>;
  /** Augmented copies: imported as photos of their own, they could end up in the test part. */
  copies: Set<string>;
  /** The project's own photos, which an export gave other bytes by taking out their EXIF. */
  ids: Map<string, string>;
  /** Photos that went out with labels that no person had accepted. */
  unreviewed: Set<string>;
}

/** What the manifests of Internode's own exports say about the photos that were found. */
export async function ownExportsIn(found: FoundFiles, idsByHash: Map<string, string>): Promise<OwnExports> {
  const own: OwnExports = { manifests: new Set(), copies: new Set(), ids: new Map(), unreviewed: new Set() };
  const photos = new Set(found.photos.map(({ path }) => path));
  for (const { path } of found.labels.filter((file) => basename(file.path) === MANIFEST_FILE)) {
    const manifest = await readManifest(path);
    if (!manifest) continue;
    own.manifests.add(path);
    for (const { file, sha256: written, source, augmentation, reviewed } of manifest.photos) {
      const [photo, id] = [join(dirname(path), file), idsByHash.get(source.sha256)];
      if (reviewed === false) own.unreviewed.add(photo);
      if (!photos.has(photo) || !(augmentation ?? id) || sha256(await readFile(photo)) !== written) continue;
      if (augmentation) own.copies.add(photo);
      else if (id) own.ids.set(photo, id);
    }
  }
  return own;
}
