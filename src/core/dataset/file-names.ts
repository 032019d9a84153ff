/** In characters: at three bytes each, with a suffix, this stays within every file system's 255. */
const LONGEST_BASE_NAME = 72;
/** Windows' devices, and the files that an export has beside its labels. */
const RESERVED = /^((con|prn|aux|nul|com\d|lpt\d)(\..*)?|classes|manifest)$/i;

function safeBaseName(steps: readonly string[]): string {
  const baseName = steps
    .join('_')
    .normalize()
    .replace(/\.[^.]*$/, '')
    .replace(/[<>:"|?*\p{Cc}\p{Cs}\uFFFE\uFFFF]|^[.~\s]|\s$/gu, '_');
  const characters = [...baseName];
  const isAscii = /^[ -~]*$/.test(baseName);
  const short = characters.slice(isAscii ? -3 * LONGEST_BASE_NAME : -LONGEST_BASE_NAME).join('');
  return short === '' || RESERVED.test(short) || short.startsWith('.') ? `_${short}` : short;
}

/** Hands out file baseNames that are safe on any system and differ in more than their case. */
export class BaseNames {
  private readonly taken = new Set<string>();

  /** A photo keeps its file's name, or else takes its folders into it, or else a number. */
  of(photoName: string): string {
    const steps = photoName.split(/[\\/]/);
    const own = safeBaseName(steps.slice(-1));
    return this.unused(this.taken.has(own.toLowerCase()) ? safeBaseName(steps) : own);
  }

  unused(wanted: string): string {
    let baseName = wanted;
    for (let number = 2; this.taken.has(baseName.toLowerCase()); number++) baseName = `${wanted}-${number}`;
    this.taken.add(baseName.toLowerCase());
    return baseName;
  }
}
