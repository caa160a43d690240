/** The slots that at least `fewest` examples use, in order. */
export function commonSlots(examples: Iterable<number>[], fewest: number): number[] {
  const counts = new Map<number, number>();
  for (const slots of examples) for (const slot of new Set(slots)) counts.set(slot, (counts.get(slot) ?? 0) + 1);
  return [...counts.keys()].filter((slot) => (counts.get(slot) ?? 0) >= fewest).sort((a, b) => a - b);
}

/** The form that `unpack` reads. Weights under `least` steps are left out. */
export function pack(slots: number[], weights: Float64Array, step: number, least = 1): string {
  let [packed, previous] = ["", 0];
  slots.forEach((slot, at) => {
    const steps = Math.max(-127, Math.min(127, Math.round((weights[at] ?? 0) / step)));
    if (Math.abs(steps) < least) return;
    packed += `${(slot - previous).toString(36)}${steps > 0 ? "+" : ""}${steps.toString(36)} `;
    previous = slot;
  });
  return packed.trimEnd();
}
