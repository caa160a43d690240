import { range } from "d3-array";
import type { ReactNode } from "react";
import { failureKinds, idsOf, isFailure } from "../../analysis/kinds/registry.ts";
import { counted } from "../../stats/wording.ts";
import type { Occurrence } from "../../transcript/finding.ts";
import { type KindSet, NO_KINDS, union, withKind } from "../../transcript/kind-set.ts";
import { kindColour } from "../../views/kinds.tsx";

/** The kinds of failure found in each turn. */
export function flaggedByTurn(findings: Occurrence[], turns: number): KindSet[] {
  const flagged = range(turns).map(() => NO_KINDS);
  for (const { kind, turn } of findings) {
    if (isFailure(kind) && turn <= turns) flagged[turn - 1] = withKind(flagged[turn - 1] ?? NO_KINDS, kind);
  }
  return flagged;
}

/** A box for each turn, split between the colours of the kinds found there. */
export function turnFill(flagged: KindSet): string | undefined {
  const found = idsOf(failureKinds()).filter((kind) => flagged.includes(kind));
  const colours = [...new Set(found.map(kindColour))];
  const stops = colours.map(
    (colour, at) => `${colour} ${(100 * at) / colours.length}% ${(100 * (at + 1)) / colours.length}%`,
  );
  return colours.length > 0 ? `linear-gradient(${stops.join(", ")})` : undefined;
}

/** Where there are more turns than boxes, neighbours share one. */
export function turnBoxes(flagged: KindSet[], most: number): { from: number; to: number; kinds: KindSet }[] {
  const size = Math.max(1, Math.ceil(flagged.length / most));
  return range(0, flagged.length, size).map((at) => ({
    from: at + 1,
    to: Math.min(at + size, flagged.length),
    kinds: flagged.slice(at, at + size).reduce(union, NO_KINDS),
  }));
}

export function TurnStrip({ flagged }: { flagged: KindSet[] }): ReactNode {
  const label = `${counted(flagged.length, "turn")}, ${flagged.filter(({ length }) => length).length} with a finding`;
  return (
    <span className="turn-strip" role="img" aria-label={label} title={label}>
      {turnBoxes(flagged, 32).map(({ from, kinds }) => (
        <span key={from} style={{ background: turnFill(kinds) }} />
      ))}
    </span>
  );
}
