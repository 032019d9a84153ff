import pMap from 'p-map';
import sharp from 'sharp';
import { fingerprintOf, nearDuplicatesOf, PRINT_SIDE } from '#core/dataset/near-duplicates';
import { outcomeOf } from '#core/problem';
import { pictureFile } from '../../jobs/pictures';
import type { Project } from '../../store/project';
import { printedPhotos, storedPrints, storePrint, type DatasetPhoto } from '../../store/splits';

/** Photos to a transaction. The engine answers other calls between two. */
const LOT = 50;

export const printOf = (picture: string | Buffer): Promise<Buffer> =>
  sharp(picture).resize(PRINT_SIDE, PRINT_SIDE, { fit: 'fill' }).greyscale().raw().toBuffer();

/** Compares each photo that is new to it with all before. One whose file is missing waits for the next time. */
export async function findNearDuplicates({ db, folder }: Project, photos: readonly DatasetPhoto[]): Promise<void> {
  const compared = printedPhotos(db);
  const fresh = photos.filter(({ id }) => !compared.has(id)).sort((a, b) => (a.hash < b.hash ? -1 : 1));
  if (fresh.length === 0) return;
  const known = storedPrints(db).map(({ id, print }) => ({ id, ...fingerprintOf(print) }));
  const printsFrom = (first: number) =>
    pMap(
      fresh.slice(first, first + LOT),
      (photo) =>
        outcomeOf(async () => ({ id: photo.id, print: await printOf(await pictureFile(folder, photo, 'preview')) })),
      { concurrency: 4 },
    );
  for (let first = 0; first < fresh.length; first += LOT) {
    const prints = (await printsFrom(first)).flatMap((outcome) => ('value' in outcome ? outcome.value : []));
    db.transaction(() => {
      for (const { id, print } of prints) {
        const photo = { id, ...fingerprintOf(print) };
        storePrint(db, id, print, nearDuplicatesOf(photo, known));
        known.push(photo);
      }
    });
  }
}
