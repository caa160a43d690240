import { group } from "d3-array";
import { use, useMemo } from "react";
import type { Span } from "../../query/match/finder.ts";
import type { Hit } from "../../query/match/match.ts";
import { ReadingContext } from "./reading.ts";

/** A hit, at its place in the text that is drawn. */
export type PlacedHit = Span & { hit: Hit };

export const NO_HITS: PlacedHit[] = [];

/** The search's hits in one text of a message or a call. */
export function useHits(owner: Hit["owner"] | undefined, text: string | undefined): PlacedHit[] {
  const { hits } = use(ReadingContext);
  const own = owner && hits?.get(owner);
  return useMemo(
    () => own?.filter((hit) => hit.text === text).map((hit) => ({ start: hit.start, end: hit.end, hit })) ?? NO_HITS,
    [own, text],
  );
}

function startsOf(quote: string, text: string): number[] {
  const starts: number[] = [];
  for (let at = text.indexOf(quote); at >= 0; at = text.indexOf(quote, at + 1)) starts.push(at);
  return starts;
}

/** Moves hits into the pieces of a text that was laid out afresh. Null where the new layout has changed one of them. */
export function hitsInPieces(hits: PlacedHit[], written: string, pieces: string[]): PlacedHit[][] | null {
  const placed = pieces.map((): PlacedHit[] => []);
  for (const [quote, own] of group(hits, ({ hit }) => hit.quote)) {
    if (quote === "") continue;
    const before = startsOf(quote, written);
    const after = pieces.flatMap((piece, at) => startsOf(quote, piece).map((start) => ({ at, start })));
    if (before.length !== after.length) return null;
    for (const { start: old, hit } of own) {
      const { at = 0, start = 0 } = after[before.indexOf(old)] ?? {};
      placed[at]?.push({ start, end: start + quote.length, hit });
    }
  }
  return placed;
}
