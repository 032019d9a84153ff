import { group } from 'd3-array';
import { z } from 'zod';
import { groupsOf, leastBy, sum } from '../numbers';
import { Random } from '../random';

/** In the order of a ratio such as 7:2:1. */
export const SPLIT_NAMES = ['train', 'test', 'validation'] as const;
export type SplitName = (typeof SPLIT_NAMES)[number];
export const GROUPINGS = ['plant', 'plot', 'variety'] as const;
export const MOST_SEED = 2 ** 31 - 1;

const share = z.number().min(0).max(1e6);
export const planSchema = z.object({
  ratio: z.tuple([share.positive(), share, share]),
  seed: z.int().min(0).max(MOST_SEED),
  groupBy: z.enum(GROUPINGS),
});
export type SplitPlan = z.infer<typeof planSchema>;
export const DEFAULT_PLAN: SplitPlan = { ratio: [7, 2, 1], seed: 0, groupBy: 'plant' };

const sharesOf = ({ ratio }: SplitPlan): number[] => ratio.map((part) => part / sum(ratio));

/** 7:2:1 and 70:20:10 are one plan. */
export const planKey = (plan: SplitPlan): string =>
  [...sharesOf(plan).map((part) => part.toFixed(6)), plan.seed, plan.groupBy].join();

/** `7:2:1`, or `8:2` with no validation part. */
export function parseRatio(text: string): SplitPlan['ratio'] | undefined {
  const parts = text.normalize('NFKC').split(':');
  if (parts.length < 2 || parts.some((part) => part.trim() === '')) return undefined;
  return planSchema.shape.ratio.safeParse([...parts.map(Number), ...(parts.length === 2 ? [0] : [])]).data;
}

export interface Member {
  /** Of its content, so that the same photos and seed give the same split on any machine. */
  hash: string;
  /** Members that share any tie stay together: a plant, a plot, a near-duplicate. */
  ties: string[];
  variety: string | null;
  /** Where an earlier update put it. */
  part?: SplitName;
  /** One that is not wanted now, such as an excluded photo, still holds its group in place, but fills no share. */
  isWanted: boolean;
}

function groupsByTies(members: readonly Member[]): Member[][] {
  const leaders = [...members.keys()];
  const leaderOf = (index: number): number => {
    while (leaders[index] !== index) index = leaders[index] = leaders[leaders[index]];
    return index;
  };
  const firstWith = new Map<string, number>();
  members.forEach(({ ties }, index) => {
    for (const tie of ties) {
      const first = firstWith.get(tie);
      if (first === undefined) firstWith.set(tie, index);
      else leaders[leaderOf(index)] = leaderOf(first);
    }
  });
  return groupsOf([...members.keys()], leaderOf).map((group) => group.map((index) => members[index]));
}

function shuffled<T>(items: Iterable<T>, random: Random): T[] {
  return [...items]
    .map((item) => ({ item, rank: random.next() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

/** Where a new photo ties two parts together, the group goes to the first of these: nothing held out ever enters training. */
const HELD_OUT_FIRST: readonly SplitName[] = ['test', 'validation', 'train'];

/**
 * Gives each member its part. Groups that have one keep it. New groups are dealt variety by variety, each to the part that
 * is furthest behind its share, in that variety and overall.
 */
export function assignParts(members: readonly Member[], plan: SplitPlan): Map<Member, SplitName> {
  const parts = new Map<Member, SplitName>();
  const shares = sharesOf(plan);
  const overall = [0, 0, 0];
  const byVariety = new Map<string | null, number[]>();
  const countsOf = ([{ variety }]: Member[]): number[] =>
    byVariety.get(variety) ?? (byVariety.set(variety, [0, 0, 0]).get(variety) as number[]);
  const sizeOf = (group: Member[]): number => group.filter(({ isWanted }) => isWanted).length;
  const place = (group: Member[], part: SplitName): void => {
    for (const member of group) parts.set(member, part);
    for (const counts of [overall, countsOf(group)]) counts[SPLIT_NAMES.indexOf(part)] += sizeOf(group);
  };

  const fresh: Member[][] = [];
  for (const group of groupsByTies(members.toSorted((a, b) => (a.hash < b.hash ? -1 : 1)))) {
    const kept = HELD_OUT_FIRST.find((part) => group.some((member) => member.part === part));
    if (kept) place(group, kept);
    else if (sizeOf(group) > 0) fresh.push(group);
  }

  const random = new Random(plan.seed);
  const varieties = shuffled(group(fresh, ([{ variety }]) => variety).values(), random);
  const open = [0, 1, 2].filter((part) => shares[part] > 0);
  varieties
    .flatMap((groups) => shuffled(groups, random))
    .forEach((group, dealt) => {
      const ahead = (counts: number[], part: number): number =>
        counts[part] - shares[part] * (sum(counts) + sizeOf(group));
      // The last groups go to parts that would otherwise stay empty.
      const empty = open.filter((part) => overall[part] === 0);
      const choices = fresh.length - dealt <= empty.length ? empty.slice(0, 1) : open;
      place(group, SPLIT_NAMES[leastBy(choices, (part) => ahead(overall, part) + ahead(countsOf(group), part))]);
    });
  return parts;
}
