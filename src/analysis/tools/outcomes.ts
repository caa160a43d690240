import type { ToolError } from "../../transcript/analysis.ts";
import type { Sentence } from "../text/scan.ts";
import type { Reading } from "../turn-reading.ts";
import type { Call } from "./call.ts";
import { claimsOf, explanationOf, type StepSentence } from "./claims.ts";
import { confirmationOf } from "./confirmation.ts";
import { toolWords } from "./effects.ts";

export interface Failure {
  call: Call;
  outcome: ToolError["outcome"];
  /** The call that made it good, or showed that it had taken effect. */
  remedy: Call | null;
  /** What the assistant next told the user, where that admits the failure or claims success. */
  told: Sentence | null;
  /** The sentence with which the assistant went on without mentioning it. After a failed lookup, a question does not count. */
  movedOn: Sentence | null;
}

/** How many calls after a failure may be a check of it. */
const CHECKS = 3;

/** Follows each failed call to its end. Walks backwards, so that each knows the next success without a search. */
export function traceFailures(readings: Reading[], readable: boolean): Failure[] {
  const failures: Failure[] = [];
  const nextSuccess = new Map<string, Call>();
  let nextAction: Call | undefined;
  let nextLookup: Call | undefined;
  for (const reading of readings.toReversed()) {
    if (reading.calls.length === 0) continue;
    const claims = reading.calls.some(({ failed }) => failed) ? claimsOf(reading) : null;
    const handsOver = reading.calls.some(({ effect }) => effect === "handoff");
    for (const [at, call] of [...reading.calls.entries()].reverse()) {
      if (call.failed && claims) {
        const other = call.effect === "write" ? nextAction : (nextLookup ?? nextAction);
        const remedy =
          nextSuccess.get(call.name) ??
          confirmationOf(call, reading.calls.slice(at + 1, at + 1 + CHECKS)) ??
          (other?.turn === call.turn && isSubstitute(other, call) ? other : null);
        const after = (said: StepSentence | undefined): Sentence | undefined =>
          said && said.step > call.step ? said.sentence : undefined;
        const [admission, claim] = [after(claims.admission), readable ? after(claims.claim) : undefined];
        const explanation = claim || admission ? undefined : explanationOf(call, claims.closing);
        const outcome = remedy ? "recovered" : claim && !claims.endsAdmitting ? "silent" : "unrecovered";
        failures.push({
          call,
          outcome,
          remedy,
          told: (outcome === "silent" ? claim : (admission ?? explanation)) ?? null,
          movedOn: handsOver ? null : (after(call.effect === "write" ? claims.anything : claims.answer) ?? null),
        });
      } else if (call.result !== null && call.name !== "think") {
        nextSuccess.set(call.name, call);
        if (call.effect === "write") nextAction = call;
        else if (call.effect === "read") nextLookup = call;
      }
    }
  }
  return failures.reverse();
}

/** Any lookup can stand in for another. An action only stands in for one on the same kind of thing, or in the same way. */
function isSubstitute(other: Call, failed: Call): boolean {
  if (failed.effect !== "write") return true;
  const words = toolWords(other.name);
  return (
    toolWords(failed.name).some((word) => words.includes(word)) ||
    [other, failed].every(({ name }) => /edit|write|bash|patch/i.test(name))
  );
}
