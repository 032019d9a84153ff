/** a to z, then a1 to z1, and so on. */
const letterFor = (group: number): string =>
  String.fromCharCode(97 + (group % 26)) + (group < 26 ? '' : Math.floor(group / 26));
const lowestIn = (set: bigint): number => (set & -set).toString(2).length - 1;

/** Letters for means ranked from the highest: two share one exactly when they do not differ. `differ` is asked with the higher first. */
export function compactLetters(count: number, differ: (higher: number, lower: number) => boolean): string[] {
  const bits = Array.from({ length: count }, (_, rank) => 1n << BigInt(rank));
  const alike = bits.map((_, rank) => {
    let digits = '';
    for (let other = count - 1; other >= 0; other--)
      digits += other !== rank && !differ(Math.min(rank, other), Math.max(rank, other)) ? '1' : '0';
    return BigInt(`0b${digits}`);
  });
  const unlettered = [...alike];
  const letters = bits.map(() => '');
  let groups = 0;
  for (let rank = 0; rank < count; rank++) {
    while (unlettered[rank] > 0n || letters[rank] === '') {
      const members = unlettered[rank] > 0n ? [rank, lowestIn(unlettered[rank])] : [rank];
      let open = members.reduce((set, member) => set & alike[member], -1n);
      for (let next = rank; next < count && open > 0n; next++) {
        if ((open & bits[next]) === 0n) continue;
        members.push(next);
        open &= alike[next];
      }
      const [outside, letter] = [~members.reduce((set, member) => set | bits[member], 0n), letterFor(groups++)];
      for (const member of members) {
        unlettered[member] &= outside;
        letters[member] += letter;
      }
    }
  }
  return letters;
}

/** In a multiple range test, two means differ only if every wider span round them does too. */
export function steppingDown(
  count: number,
  differ: (higher: number, lower: number) => boolean,
): (higher: number, lower: number) => boolean {
  const alikeUpTo: number[] = [];
  for (let higher = 0; higher < count; higher++) {
    let lower = count - 1;
    while (lower > Math.max(higher, alikeUpTo.at(-1) ?? 0) && differ(higher, lower)) lower--;
    alikeUpTo.push(lower);
  }
  return (higher, lower) => lower > alikeUpTo[higher];
}
