export const SOYBEAN_TRAITS = [
  'heightCm',
  'mainStemNodes',
  'nodes',
  'branches',
  'stems',
  'mainStemLengthCm',
  'meanInternodeCm',
  'meanBranchAngleDeg',
  'pods',
  'lowestPodHeightCm',
  'effectiveBranches',
] as const;

/** The traits that both a person and a photo can give, over all tasks. */
export const MEASURED_TRAITS = [
  ...SOYBEAN_TRAITS,
  'tassels',
  'tasselsPerM2',
  'seedlings',
  'emptyCells',
  'cells',
  'emergencePct',
  'crops',
  'weeds',
  'cropsPerM2',
  'weedsPerM2',
  'affectedLeaflets',
  'angularLeafspot',
  'leafSpot',
  'powderyMildew',
  'tipburnLeaves',
  'objects',
] as const;
export type MeasuredTrait = (typeof MEASURED_TRAITS)[number];

const NAMES: ReadonlySet<string> = new Set(MEASURED_TRAITS);
export const isMeasuredTrait = (name: string): name is MeasuredTrait => NAMES.has(name);
export const isCount = (trait: string): boolean => !/(Cm|Deg|Pct|PerM2)$/.test(trait);
