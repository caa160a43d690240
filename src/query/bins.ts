/** Counts 1 to 10 have a bin each; later ones share bins that end at these. */
const WIDE_ENDS = [15, 20, 30, 50, 100, 200, 500];

export const COUNT_BINS: string[] = [
  ...Array.from({ length: 10 }, (_, at) => String(at + 1)),
  ...WIDE_ENDS.map((end, at) => `${(WIDE_ENDS[at - 1] ?? 10) + 1}–${end}`),
  `${(WIDE_ENDS.at(-1) ?? 0) + 1}+`,
];

/** The position in `COUNT_BINS` of a turn, a step or a count of them, from 1 up. */
export function countBinAt(count: number): number {
  if (count <= 10) return count - 1;
  const at = WIDE_ENDS.findIndex((end) => count <= end);
  return at < 0 ? COUNT_BINS.length - 1 : 10 + at;
}

export function countBin(count: number): string {
  return COUNT_BINS[countBinAt(count)] ?? String(count);
}

export const FIFTHS = ["0–20%", "20–40%", "40–60%", "60–80%", "80–100%"];

/** How far into a conversation of `turns` turns the end of `turn` lies. */
export function fifthAt(turn: number, turns: number): number {
  return Math.ceil((5 * turn) / turns) - 1;
}

export function fifthOf(turn: number, turns: number): string {
  return FIFTHS[fifthAt(turn, turns)] ?? "";
}

export const QUINTILES = ["Shortest", "Short", "Middle", "Long", "Longest"];

/** The bins from the first up to the last one in use, so that an axis has no gaps. */
export function binsInUse(bins: string[], used: Iterable<string>): string[] {
  const present = new Set(used);
  return bins.slice(0, bins.findLastIndex((bin) => present.has(bin)) + 1);
}
