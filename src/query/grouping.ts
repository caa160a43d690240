export type Some<Item> = [Item, ...Item[]];

/** As d3's `group`, which pays twice over for keys that are not primitives. */
export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Some<Item>> {
  const groups = new Map<Key, Some<Item>>();
  for (const item of items) {
    const key = keyOf(item);
    const own = groups.get(key);
    if (own) own.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** As `flat`, which takes several times as long on many small lists. */
export function pooled<Value>(lists: Value[][]): Value[] {
  const all: Value[] = [];
  for (const list of lists) for (const value of list) all.push(value);
  return all;
}

export function countBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const item of items) {
    const key = keyOf(item);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

export function countOf<Item>(items: Item[], passes: (item: Item) => unknown): number {
  let count = 0;
  for (const item of items) if (passes(item)) count++;
  return count;
}

/** The runs of each instruction in each group. */
export function repeatsOf<R extends { group: string; instruction: string }>(rows: R[]): Some<R>[] {
  return [...groupBy(rows, (row) => row.group).values()].flatMap((own) => [
    ...groupBy(own, (row) => row.instruction).values(),
  ]);
}

/** A double holds a rank below this beside an index below `INDICES`, exactly. */
export const RANKS = 2 ** 29;
const INDICES = 2 ** 24;

/** Each item's rank and index in one number, in order. A typed array sorts with no call for each comparison. */
function sortedCodes<Item>(items: Item[], rankOf: (item: Item) => number): Float64Array {
  const codes = new Float64Array(items.length);
  items.forEach((item, at) => {
    codes[at] = rankOf(item) * INDICES + at;
  });
  return codes.sort();
}

/** A stable sort by a whole number below `RANKS`. */
export function sortedBy<Item>(items: Item[], rankOf: (item: Item) => number): Item[] {
  const codes = sortedCodes(items, rankOf);
  return items.map((_, at) => items[(codes[at] ?? 0) & (INDICES - 1)] as Item);
}

/** The items of each rank, lowest rank first. */
export function groupByRank<Item>(items: Item[], rankOf: (item: Item) => number): Some<Item>[] {
  const codes = sortedCodes(items, rankOf);
  const sorted = items.map((_, at) => items[(codes[at] ?? 0) & (INDICES - 1)] as Item);
  const rankAt = (at: number): number => Math.floor((codes[at] ?? -1) / INDICES);
  const groups: Some<Item>[] = [];
  // A slice takes only the room that it needs, where a list that is pushed to takes that of seventeen items.
  for (let start = 0, end = 1; start < items.length; end++) {
    if (rankAt(end) === rankAt(start)) continue;
    groups.push(sorted.slice(start, end) as Some<Item>);
    start = end;
  }
  return groups;
}

const HEX = "0123456789abcdef";
const PREFIX = 7;

/** A rank that never goes against the order of strings, and that tells nearly all hexadecimal hashes apart. */
export function hashPrefix(text: string): number {
  let rank = 0;
  for (let at = 0; at < PREFIX; at++) {
    const character = text.charAt(at);
    const digit = character ? HEX.indexOf(character) : -1;
    if (digit < 0) {
      // Any other character lies before the digits, between them and the letters, or after the letters.
      const before = character < "0" ? 0 : character < "a" ? 10 : 16;
      return (rank * 16 + before) * 16 ** (PREFIX - at - 1);
    }
    rank = rank * 16 + digit;
  }
  return rank;
}
