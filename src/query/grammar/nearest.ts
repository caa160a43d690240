import { least } from "d3-array";

/** Without what people vary freely: letter case, and the marks between words. */
export function loosely(text: string): string {
  return text.toLowerCase().replace(/[\s_–-]/g, "");
}

/** How many letters must be added, dropped, changed or swapped. */
function editsBetween(a: string, b: string): number {
  let before: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, at) => at);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const swapped = a[i] === b[j - 1] && a[i - 1] === b[j] ? (before[j - 1] ?? 0) + 1 : Infinity;
      next.push(Math.min((last[j] ?? 0) + Number(a[i] !== b[j]), (last[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1, swapped));
    }
    [before, last] = [last, next];
  }
  return last[b.length] ?? 0;
}

/** The word that was most likely meant, if any is within a slip of the hand. */
export function nearest(typed: string, words: string[]): string | undefined {
  const own = loosely(typed);
  const slips = own.length < 3 ? 0 : own.length < 7 ? 1 : 2;
  const near = words
    .filter((word) => Math.abs(loosely(word).length - own.length) <= slips)
    .map((word) => ({ word, edits: editsBetween(own, loosely(word)) }));
  const best = least(near, ({ edits }) => edits);
  return best && best.edits <= slips ? best.word : undefined;
}
