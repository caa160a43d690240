import { LIMITS } from "../containers/limits.ts";
import { findList } from "./find-list.ts";
import { bracketScanner } from "./nesting.ts";
import type { Holder, Splitter } from "./split.ts";

/**
 * Whether a value will be refused for its size, found without holding it. `head` is its first bytes, and `chunks` run
 * from its first byte on.
 */
export async function isTooLarge(
  head: Uint8Array,
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  split: (holder: Holder) => Splitter,
): Promise<boolean> {
  if (findList(head)) return false;
  // A list that is the bulk of `wholeBytes`, and so may be read in shares, is open at their middle.
  const middle = LIMITS.wholeBytes / 2;
  let list: { start: number; depth: number } | undefined;
  const scan = bracketScanner((bracket, start, depth) => {
    if (bracket === "[") list ??= { start, depth };
    else if (bracket === "close" && depth === list?.depth) list = undefined;
  });
  let size = 0;
  let hasEnded = false;
  const splitter = split({
    add(bytes) {
      if (hasEnded) return;
      if (size < middle) scan(bytes.subarray(0, middle - size));
      size += bytes.length;
    },
    close() {
      hasEnded = true;
    },
  });
  for await (const chunk of chunks) {
    splitter.push(chunk);
    if (hasEnded || size > LIMITS.recordBytes) break;
  }
  // A list that begins early in the head has been judged already.
  return size > LIMITS.recordBytes && 2 * (list?.start ?? 0) < head.length;
}
