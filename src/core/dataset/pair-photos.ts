import { group } from 'd3-array';

interface Place {
  folders: string[];
  name: string;
}

/** Paths in label files come from any system, and a card or a Mac may change a name's case or its accents' form. */
function placeOf(path: string): Place {
  const steps = path.normalize().toLowerCase().split(/[\\/]/);
  return { folders: steps.slice(0, -1), name: steps[steps.length - 1] };
}

const withoutEnding = (name: string): string => name.replace(/\.[^.]*$/, '');
const wordsOf = (steps: readonly string[]): string[] => steps.flatMap((step) => [step, ...step.split(/[_.-]/)]);

function sharedStart(a: readonly string[], b: readonly string[]): number {
  const differing = a.findIndex((step, at) => step !== b[at]);
  return differing < 0 ? a.length : differing;
}

/**
 * How well a photo's folder goes with a label file's. The folders that the file states count most, then the folders that
 * both lie in, then words that both have below those, as `labels/train` and `instances_train.json` have with `images/train`.
 */
function closeness(file: Place, stated: readonly string[], photo: Place): number {
  const shared = sharedStart(file.folders, photo.folders);
  const words = new Set(wordsOf([...file.folders.slice(shared), file.name]));
  const below = photo.folders.slice(shared);
  const isBeside = below.length === 0 && shared === file.folders.length;
  const inCommon = below.filter((step) => words.has(step)).length + Number(isBeside) / 2;
  return 1e4 * sharedStart(stated.toReversed(), photo.folders.toReversed()) + 100 * shared + inCommon;
}

/** Finds a label file's photo among known photos, by name alone: nothing that a file names is ever opened. */
export class PhotoIndex<Photo extends { path: string }> {
  private readonly byName;
  private readonly byStem;

  constructor(photos: readonly Photo[]) {
    const placed = photos.map((photo) => ({ photo, ...placeOf(photo.path) }));
    this.byName = group(placed, ({ name }) => name);
    this.byStem = group(placed, ({ name }) => withoutEnding(name));
  }

  /** The closest photos that are named as the file is: `a.xml` or `a.jpg.xml` for `a.jpg`. Several, if none is closer. */
  namedAs(labelPath: string): { photo: Photo; closeness: number }[] {
    const file = placeOf(labelPath);
    return this.closest(file, [], [withoutEnding(file.name)]);
  }

  /** The same for a name in the file, which may lack its ending or have another. */
  namedIn(labelPath: string, stated: string): { photo: Photo; closeness: number }[] {
    const { folders, name } = placeOf(stated);
    return this.closest(placeOf(labelPath), folders, [name, withoutEnding(name)]);
  }

  private closest(file: Place, stated: string[], names: string[]): { photo: Photo; closeness: number }[] {
    const named = names.flatMap((name) => [this.byName.get(name), this.byStem.get(name)]).find(Boolean) ?? [];
    const scored = named.map((place) => ({ photo: place.photo, closeness: closeness(file, stated, place) }));
    const best = scored.reduce((most, each) => Math.max(most, each.closeness), 0);
    return scored.filter((each) => each.closeness === best);
  }
}
