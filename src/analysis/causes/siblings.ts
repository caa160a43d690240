import { least } from "d3-array";
import type { Change, Fault } from "../../transcript/cause.ts";
import { type AlignedCall, align, departs } from "./align.ts";
import { departureOf } from "./departure.ts";
import { asExpected } from "./recorded-changes.ts";

const lasting = (changes: Change[]): Change[] => changes.filter(({ handoff }) => !handoff);

/** The passing run whose changes are most like these, and what all passing runs agree is wrong with them. */
export function againstSiblings<Run extends { changes: Change[] }>(
  { changes, steps }: { changes: Change[]; steps: number[] },
  passing: Run[],
): { nearest: Run; fault: Fault | null } | null {
  const compared = passing.map((run) => ({ run, lines: align(asExpected(lasting(run.changes)), changes) }));
  const nearest = least(compared, ({ lines }) => lines.filter(departs).length);
  if (!nearest) return null;
  // What some passing run also does, or also leaves out, cannot be why this one failed.
  const isShared = ({ actual, expected }: AlignedCall): boolean =>
    compared.every(({ lines }) =>
      lines.some((one) => departs(one) && (actual ? one.actual === actual : one.expected?.name === expected?.name)),
    );
  const lines = nearest.lines.filter((line) => !departs(line) || isShared(line));
  const handoff = changes.find((change) => change.handoff);
  const theirs = passing.map((run) => run.changes.find((change) => change.handoff));
  const place = (turn = steps.length): { turn: number; step: number } => ({
    turn: Math.max(1, turn),
    step: steps[turn - 1] || 1,
  });
  const line = lines.find(departs);
  const found = (fault: Omit<Fault, "basis"> | null) => ({
    nearest: nearest.run,
    fault: fault && { ...fault, basis: "siblings" as const },
  });
  if (!line) {
    const tool = !handoff && theirs.every(Boolean) && theirs[0]?.name;
    return found(
      tool
        ? {
            kind: "missing_action",
            tool,
            detail: null,
            reason: `Never called ${tool}, as every passing run does.`,
            ...place(),
          }
        : null,
    );
  }
  const { what, ...pattern } = departureOf(line, lines, "siblings");
  const { actual } = line;
  if (actual?.proposedAt) {
    const reason = `${what}. It gave its grounds in turn ${actual.proposedAt}, and made the call in turn ${actual.turn}.`;
    return found({ ...pattern, reason, ...place(actual.proposedAt) });
  }
  const { turn, step } = actual ?? handoff ?? place();
  if (actual || !handoff) return found({ ...pattern, reason: `${what}.`, turn, step });
  const gaveUp = changes.length === 1 && pattern.detail === null && { tool: handoff.name, detail: "handoff" };
  return found({
    ...pattern,
    ...gaveUp,
    reason: `${what}. It handed over with ${handoff.name} in turn ${turn}.`,
    turn,
    step,
  });
}

/** Equal for runs that left the same changes, in whatever order. */
export function signatureOf(changes: Change[]): string {
  return lasting(changes)
    .map((change) => change.name + change.arguments)
    .sort()
    .join();
}
