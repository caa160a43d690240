import { range } from "d3-array";
import { digestAt, type PackedDigests, packDigests } from "./packed.ts";

/** The blocks without the digests at some positions, which count on from one block to the next. */
export function withoutRuns(blocks: PackedDigests[], dropped: Set<number>): PackedDigests[] {
  let next = 0;
  return blocks
    .map((block) => withoutDigests(block, new Set(range(block.count).filter(() => dropped.has(next++)))))
    .filter(({ count }) => count > 0);
}

/** The block without the digests at some positions. */
export function withoutDigests(packed: PackedDigests, dropped: Set<number>): PackedDigests {
  if (dropped.size === 0) return packed;
  return packDigests(range(packed.count).flatMap((at) => (dropped.has(at) ? [] : digestAt(packed, at))));
}
