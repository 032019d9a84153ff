/** In characters: at three bytes each, with a suffix, this stays within every file system's 255. */
const LONGEST_STEM = 72;
/** Windows' devices, and the files that an export has beside its labels. */
const RESERVED = /^((con|prn|aux|nul|com\d|lpt\d)(\..*)?|classes|manifest)$/i;

function safeStem(steps: readonly string[]): string {
  const stem = steps
    .join('_')
    .normalize()
    .replace(/\.[^.]*$/, '')
    .replace(/[<>:"|?*\p{Cc}\p{Cs}\uFFFE\uFFFF]|^[.~\s]|\s$/gu, '_');
  const characters = [...stem];
  const isAscii = /^[ -~]*$/.test(stem);
  const short = characters.slice(isAscii ? -3 * LONGEST_STEM : -LONGEST_STEM).join('');
  return short === '' || RESERVED.test(short) || short.startsWith('.') ? `_${short}` : short;
}

/** Hands out file stems that are safe on any system and differ in more than their case. */
export class Stems {
  private readonly taken = new Set<string>();

  /** A photo keeps its file's name, or else takes its folders into it, or else a number. */
  of(photoName: string): string {
    const steps = photoName.split(/[\\/]/);
    const own = safeStem(steps.slice(-1));
    return this.unused(this.taken.has(own.toLowerCase()) ? safeStem(steps) : own);
  }

  unused(wanted: string): string {
    let stem = wanted;
    for (let number = 2; this.taken.has(stem.toLowerCase()); number++) stem = `${wanted}-${number}`;
    this.taken.add(stem.toLowerCase());
    return stem;
  }
}
