import { t } from '../translate';
import { isMeasuredTrait } from './trait-names';

const SOYBEAN_DETAILS = [
  'plantType',
  'internodeLengthsCm',
  'branchLengthsCm',
  'branchAnglesDeg',
  'heightPx',
  'mainStemLengthPx',
  'internodeLengthsPx',
  'branchLengthsPx',
] as const;

/** A breeder's own trait, and the count of a class of their own, go by the name that they gave it. */
export function traitName(trait: string): string {
  const ours = isMeasuredTrait(trait) ? trait : SOYBEAN_DETAILS.find((each) => each === trait);
  return ours ? t(`traits.${ours}`) : trait;
}
