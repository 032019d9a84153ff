/** a to z, then a1 to z1, and so on. */
const letterFor = (group: number): string =>
  String.fromCharCode(97 + (group % 26)) + (group < 26 ? '' : Math.floor(group / 26));
const ZERO = '0'.charCodeAt(0);
const lowestIn = (set: bigint): number => (set & -set).toString(2).length - 1;

/** Letters for means ranked from the highest: two share one exactly when they do not differ. `differ` is asked with the higher first. */
export function compactLetters(count: number, differ: (higher: number, lower: number) => boolean): string[] {
  const bits = Array.from({ length: count }, (_, rank) => 1n << BigInt(rank));
  // Each rank's set is written as binary digits, the highest rank last.
  const digits = Array.from({ length: count }, () => new Uint8Array(count).fill(ZERO));
  for (let higher = 0; higher < count; higher++)
    for (let lower = higher + 1; lower < count; lower++)
      if (!differ(higher, lower)) digits[higher][count - 1 - lower] = digits[lower][count - 1 - higher] = ZERO + 1;
  const alike = digits.map((row) => BigInt(`0b${Reflect.apply(String.fromCharCode, null, row) as string}`));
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
