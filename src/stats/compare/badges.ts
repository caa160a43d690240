import type { Comparison, SignalChange } from "./result.ts";
import { signalNamed } from "./signals.ts";

/** What changed, by what it means for the candidate. */
export interface Badge {
  kind: "Worse" | "Better" | "Changed";
  /** In lower case. */
  labels: string[];
}

function kindOf({ name, changed, worse, spread }: SignalChange): Badge["kind"] | null {
  if (!changed) return spread?.changed ? "Changed" : null;
  return worse ? "Worse" : signalNamed(name).worse ? "Better" : "Changed";
}

export function badgesOf({ signals, toolMix, models }: Comparison): Badge[] {
  const mixes = [...(toolMix.changed ? ["mix of tools"] : []), ...(models.changed ? ["answering model"] : [])];
  return (["Worse", "Better", "Changed"] as const).flatMap((kind) => {
    const own = signals.filter((signal) => kindOf(signal) === kind);
    const labels = own.map(
      ({ name, changed }) => (changed ? "" : "spread of ") + signalNamed(name).label.toLowerCase(),
    );
    if (kind === "Changed") labels.push(...mixes);
    return labels.length > 0 ? [{ kind, labels }] : [];
  });
}
