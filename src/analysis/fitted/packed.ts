/** Stored as base-36 pairs: the distance from the previous slot, and the weight in steps. */
export function unpack(packed: string, slots: number): Int8Array {
  const weights = new Int8Array(slots);
  let slot = 0;
  for (const [, gap = "", weight = ""] of packed.matchAll(/(\w+)([+-]\w+)/g)) {
    slot += Number.parseInt(gap, 36);
    weights[slot] = Number.parseInt(weight, 36);
  }
  return weights;
}
