import { MEASURED_TRAITS, type MeasuredTrait } from '../traits/trait-names';

/** `trait` and `value` are a long table's pair of columns, as in Field Book's database export. */
const ROLES = [
  'plant',
  'variety',
  'block',
  'plot',
  'site',
  'year',
  'check',
  'repeat',
  'trait',
  'value',
  'ignore',
] as const;
export type Role = (typeof ROLES)[number];

/** What a person can say that a column means. `unknown` is a trait of their own, if it holds numbers. */
export const MEANINGS = [...ROLES, ...MEASURED_TRAITS, 'unknown'] as const;

/** Headings in lower case, without spaces and punctuation. A trait's own name is understood too. */
const HEADINGS: Record<Role | MeasuredTrait, RegExp> = {
  plant:
    /^(plant(id|no|number|name)?|id|(unique|sample|plot)id|sample|编号|株号|单株(号|编号)?|植株(号|编号)?|样本(号|编号))$/,
  variety:
    /^(variety|varietyname|cultivar|genotype|gen|germplasm(name)?|entry|accession|line|品种(名称?)?|品系|材料(名称)?)$/,
  block: /^(block|blk|rep|replicate|replication|区组号?|重复)$/,
  plot: /^(plot(no|number)?|小区(号|编号)?)$/,
  site: /^(site|loc|location|地点|试验?点)$/,
  year: /^(year|年份?|年度)$/,
  check: /^(check|ischeck|ck|对照)$/,
  repeat: /^(repeat|reading|number|测量次数|次数|测次)$/,
  trait: /^(trait|性状)$/,
  value: /^(value|数?值)$/,
  ignore:
    /^(row|col|column|range|no|序号|行号?|列号?|timestamp|person|date|日期|notes?|remarks?|备注|pedigree|attached.*|devicename)$/,
  heightCm: /^((plant)?height|ph|株高|植?株高度)$/,
  mainStemNodes: /^(mainstemnodes?|主茎节数)$/,
  nodes: /^(nodes|totalnodes|总节数|全株节数)$/,
  branches: /^(branch(es|count|number)|分枝数?)$/,
  stems: /^(stems|茎枝数)$/,
  mainStemLengthCm: /^(mainstem(length)?|主茎长度?)$/,
  meanInternodeCm: /^((mean)?internode(length)?|(平均)?节间长度?)$/,
  meanBranchAngleDeg: /^((mean)?branchangle(deg)?|分枝角度|分枝夹角)$/,
  pods: /^(pods(perplant)?|(单株)?荚数)$/,
  lowestPodHeightCm: /^(lowestpod(height)?|底荚高度?)$/,
  effectiveBranches: /^(effectivebranches|有效分枝数?)$/,
  tassels: /^(tassel(s|count)|雄穗数?)$/,
  tasselsPerM2: /^(tassels(per)?m[2²]|tasseldensity|雄穗密度(个m[2²])?)$/,
  seedlings: /^(seedling(s|count)|germinated|出苗数|苗数)$/,
  emptyCells: /^(emptycells|ungerminated|空穴数?)$/,
  cells: /^(cells|穴数)$/,
  emergencePct: /^((emergence|germination)(pct|rate)?|出苗率|发芽率)$/,
  crops: /^(crop(s|count|plants)|sugarbeets?|作物株?数)$/,
  weeds: /^(weed(s|count)?|杂草株?数?)$/,
  cropsPerM2: /^(crop(plant)?s(per)?m[2²]|cropdensity|作物密度(株m[2²])?)$/,
  weedsPerM2: /^(weeds(per)?m[2²]|weeddensity|杂草密度(株m[2²])?)$/,
  affectedLeaflets: /^(affectedleaflets|病叶数)$/,
  angularLeafspot: /^((with)?angularleafspot|角斑病)$/,
  leafSpot: /^((with)?leafspot|叶斑病)$/,
  powderyMildew: /^((with)?powderymildew|白粉病)$/,
  tipburnLeaves: /^((leaveswith)?tipburn(leaves|patches)?|(焦边|叶缘焦枯)(叶片?)?数?)$/,
  objects: /^(objects|allboxes|目标数)$/,
};
/** Breeders write these for the main stem's nodes and for the whole plant's. */
const TWO_MEANINGS = /^(节数|节点数|nodecount|nodenumber)$/;
const CM_IN: Partial<Record<string, number>> = { mm: 0.1, 毫米: 0.1, cm: 1, 厘米: 1, m: 100, 米: 100 };
const UNIT = /(?<![a-z])(mm|cm|m)(?![a-z]|[2²](?!\d))|毫米|厘米|米|(?<=height|length|internode)(mm|cm)/;
/** The 2 of a square metre is no repeat. */
const REPEAT = /(?:rep(?:eat)?|重复|第)?(?<!(?:per|s|个|株)m)([1-9一二三四五])次?$/;
/** A sheet's own mean of its repeats is no reading. */
const MEAN = /mean$|avg|average|平均值?$|均值/;

/** Full-width letters, digits and signs become plain ones, and white space is folded. */
export function tidy(cell: string): string {
  return cell
    .normalize('NFC')
    .replace(/[\uFF01-\uFF5E]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[\0\u200B\uFEFF]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

export interface Column {
  role: Role | 'reading' | 'ambiguous' | 'unknown';
  /** For a reading, and for an unknown column, which may be a breeder's own trait. */
  trait: string;
  cmPerUnit?: number;
  repeat?: number;
}

export const cmPerUnit = (unit: string): number | undefined => CM_IN[unit];

/** What a heading means. `choices` is a person's word on some headings: a role or a trait. */
export function columnOf(heading: string, choices: Record<string, string>): Column {
  const chosen = Object.hasOwn(choices, heading) ? choices[heading] : undefined;
  const lower = heading.toLowerCase();
  const bare = lower.replace(UNIT, '').replace(/[^\p{L}\p{N}]/gu, '');
  const repeat = REPEAT.exec(bare)?.[1];
  const word = bare.replace(REPEAT, '');
  const means = (name: Role | MeasuredTrait, text: string): boolean =>
    chosen === undefined ? HEADINGS[name].test(text) : name === chosen;
  const role = ROLES.find((name) => means(name, bare));
  if (role) return { role, trait: '' };
  const trait = MEASURED_TRAITS.find((name) => means(name, word));
  if (trait) {
    const repeatNumber = repeat === undefined ? undefined : Number(repeat) || '一二三四五'.indexOf(repeat) + 1;
    return {
      role: 'reading',
      trait,
      cmPerUnit: trait.endsWith('Cm') ? CM_IN[UNIT.exec(lower)?.[0] ?? ''] : undefined,
      repeat: repeatNumber,
    };
  }
  const plain = bare.replace(MEAN, '').replace(/^(mean|平均)/, '');
  if (plain !== bare && (plain === '' || MEASURED_TRAITS.some((name) => HEADINGS[name].test(plain))))
    return { role: 'ignore', trait: '' };
  return { role: chosen === undefined && TWO_MEANINGS.test(word) ? 'ambiguous' : 'unknown', trait: heading };
}
