import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { writeRoLabelImg } from '#core/formats/rolabelimg';
import { Random } from '#core/random';

const SIZE = { width: 256, height: 192 };

/** Drawn photos of tan seeds among green crumbs, the first so many with label files. Gives each photo's seeds. */
export async function writeSeedPhotos(folder, count, labelled) {
  mkdirSync(folder, { recursive: true });
  const all = [];
  for (let photo = 0; photo < count; photo++) {
    const [random, name] = [new Random(photo), `S${photo}.png`];
    const places = Array.from({ length: 12 }, (_, at) =>
      [32 + 64 * (at % 4), 32 + 64 * Math.floor(at / 4)].map((px) => px + random.between(-10, 10)),
    );
    const things = places.map(([cx, cy]) => ({
      label: random.chance(0.6) ? 'seed' : 'crumb',
      cx,
      cy,
      w: 34,
      h: 18,
      angleDeg: random.between(0, 180),
    }));
    const svg = things.map(
      ({ label, cx, cy, angleDeg }) =>
        `<ellipse rx="17" ry="9" transform="translate(${cx} ${cy}) rotate(${angleDeg})" fill="${label === 'seed' ? '#d8b070' : '#4c7a3c'}"/>`,
    );
    await sharp(
      Buffer.from(
        `<svg xmlns="http://www.w3.org/2000/svg" width="256" height="192"><rect width="256" height="192" fill="#223"/>${svg.join('')}</svg>`,
      ),
    ).toFile(join(folder, name));
    const shapes = things.filter(({ label }) => label === 'seed');
    if (photo < labelled)
      writeFileSync(join(folder, `S${photo}.xml`), writeRoLabelImg({ name, size: SIZE, shapes }, [], {}));
    all.push(shapes);
  }
  return all;
}
