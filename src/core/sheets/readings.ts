import { isMeasuredTrait } from '../traits/trait-names';
import { cmPerUnit } from './columns';

export const isMissing = (text: string): boolean =>
  /^(|n\/?a|#n\/a|nan|null|none|[-–—−./]+|缺失?|缺测|无)$/i.test(text);

/** Which sign is the decimal one, where some cell of the sheet can be read only one way. */
export function decimalSignOf(cells: readonly string[]): ',' | '.' | undefined {
  const shows = (sign: string): boolean => {
    const plain = new RegExp(`^[-+]?(\\d+[${sign}](\\d{1,2}|\\d{4,})|0[${sign}]\\d+)$`);
    return cells.some((cell) => plain.test(cell));
  };
  const [comma, point] = [shows(','), shows('.')];
  if (comma === point) return undefined;
  return comma ? ',' : '.';
}

/** A typed number, and the length unit after it if there is one. `1,234` is ambiguous unless the sheet shows its decimal sign. */
export function readNumber(
  cell: string,
  decimalSign: ',' | '.' | undefined,
): { value: number; cmPerUnit?: number } | 'ambiguous' | undefined {
  const [, digits = '', unit = ''] =
    /^([-+]?[\d.,' ]*\d\.?(?:e[-+]?\d+)?) ?(mm|cm|m|毫米|厘米|米|°|个)?$/i.exec(
      cell.replace('−', '-').replace('。', '.'),
    ) ?? [];
  const groupedBy = /^[-+]?[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?$/.exec(digits)?.[1];
  const isSingleSign = /^[-+]?\d+[.,]\d+$/.test(digits);
  if (groupedBy === ',' && isSingleSign && decimalSign === undefined) return 'ambiguous';
  const isGrouped = groupedBy !== undefined && !(isSingleSign && groupedBy === (decimalSign ?? '.'));
  const value = digits === '' ? NaN : Number((isGrouped ? digits.replaceAll(groupedBy, '') : digits).replace(',', '.'));
  return Number.isFinite(value) ? { value, cmPerUnit: cmPerUnit(unit.toLowerCase()) } : undefined;
}

/** A typed value in its trait's unit. Null if it is left empty, and nothing if it is no number that the trait can have. */
export function valueOfText(
  typed: string,
  trait: string,
  decimalSign?: ReturnType<typeof decimalSignOf>,
): number | null | undefined {
  const text = typed.normalize('NFKC').trim();
  if (isMissing(text)) return null;
  const read = readNumber(text, decimalSign ?? decimalSignOf([text]));
  if (read === undefined || read === 'ambiguous' || (read.value < 0 && isMeasuredTrait(trait))) return undefined;
  return read.value * (trait.endsWith('Cm') ? (read.cmPerUnit ?? 1) : 1);
}
