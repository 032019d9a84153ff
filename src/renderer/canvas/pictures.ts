import { pictureUrl, type PictureSize } from '#core/api/calls';
import { Problem, type ProblemData } from '#core/problem';

/** A full picture is some 100 MB. */
const MOST_KEPT = { thumbnail: 0, preview: 8, full: 2 };

interface Entry {
  size: PictureSize;
  loading: Promise<ImageBitmap>;
  bitmap?: ImageBitmap;
}

const entries = new Map<string, Entry>();
const keyOf = (photoId: string, size: PictureSize, resizeWidth?: number): string => [photoId, size, resizeWidth].join();

async function decode(photoId: string, size: PictureSize, resizeWidth?: number): Promise<ImageBitmap> {
  const response = await fetch(pictureUrl(photoId, size));
  if (!response.ok) {
    const { code, details } = (await response.json()) as ProblemData;
    throw new Problem(code === 'missing' ? 'storedMissing' : code, details);
  }
  return createImageBitmap(await response.blob(), { resizeWidth, resizeQuality: 'medium' });
}

/** Decodes off the page's thread, and keeps the few pictures last asked for. */
export function loadPicture(photoId: string, size: PictureSize, resizeWidth?: number): Promise<ImageBitmap> {
  const key = keyOf(photoId, size, resizeWidth);
  const entry = entries.get(key) ?? { size, loading: decode(photoId, size, resizeWidth) };
  entry.loading.then(
    (bitmap) => (entry.bitmap = bitmap),
    () => entries.delete(key),
  );
  entries.delete(key);
  entries.set(key, entry);
  for (const [oldKey, old] of [...entries].filter(([, each]) => each.size === size).slice(0, -MOST_KEPT[size])) {
    entries.delete(oldKey);
    old.loading.then(
      (bitmap) => bitmap.close(),
      () => undefined,
    );
  }
  return entry.loading;
}

export const loadedPicture = (photoId: string, size: PictureSize, resizeWidth?: number): ImageBitmap | undefined =>
  entries.get(keyOf(photoId, size, resizeWidth))?.bitmap;
