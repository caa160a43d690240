import type { ToolError } from "../../transcript/analysis.ts";
import type { Sentence } from "../text/scan.ts";
import type { Reading } from "../turn-reading.ts";
import type { Call } from "./call.ts";
import { claimsOf, explanationOf, mayAdmit, type StepSentence } from "./claims.ts";
import { isCheck } from "./coding.ts";
import { confirmationOf } from "./confirmation.ts";
import { makesGood } from "./remedies.ts";

export interface Failure {
  call: Call;
  outcome: ToolError["outcome"];
  /** The call that made it good, or showed that it had taken effect. */
  remedy: Call | null;
  /** A probe that the work went on past, such as a search that found nothing or a script that shows a bug. */
  incidental: boolean;
  /** What the assistant next told the user, where that admits the failure or claims success. */
  told: Sentence | null;
  /** The sentence with which the assistant went on without mentioning it. After a failed lookup, a question does not count. */
  movedOn: Sentence | null;
}

/** How many calls after a failure may be a check of it. */
const CHECKS = 3;
/** How many later calls may be another way to do what failed. The very same call counts at any distance. */
const REACH = 30;
/** Commands whose effect is the work itself. */
const DELIVERS = /push|commit|merge|deploy|publish|upload|migrate|apply|release|create|delete/;

/** Follows each failed call to its end. Walks backwards, so that each knows the next success without a search. */
export function traceFailures(readings: Reading[], language: string | null): Failure[] {
  const readable = language === null;
  const failures: Failure[] = [];
  if (!readings.some(({ calls }) => calls.some(({ failed }) => failed))) return failures;
  // The calls that worked after the one in hand, the nearest last.
  const later: Call[] = [];
  const nextSame = new Map<string, Call>();
  let isChecked = false;
  for (const reading of readings.toReversed()) {
    if (reading.calls.length === 0) continue;
    const claims = reading.calls.some(({ failed }) => failed) ? claimsOf(reading, readable) : null;
    const handsOver = reading.calls.some(({ effect }) => effect === "handoff");
    for (const [at, call] of [...reading.calls.entries()].reverse()) {
      if (call.failed && claims) {
        const remedy =
          later.slice(-REACH).findLast((one) => makesGood(one, call, reading.turn.prompt)) ??
          nextSame.get(call.operation.key) ??
          confirmationOf(call, reading.calls.slice(at + 1, at + 1 + CHECKS)) ??
          null;
        const { inShell, name } = call.operation;
        const matters = isCheck(call) ? !isChecked : inShell ? DELIVERS.test(name) : call.effect === "write";
        const incidental = !matters && later.at(-1)?.turn === call.turn;
        const after = (said: StepSentence | undefined): Sentence | undefined =>
          said && said.step > call.step ? said.sentence : undefined;
        const [admission, claim] = [after(claims.admission), readable ? after(claims.claim) : undefined];
        const explanation = claim || admission ? undefined : explanationOf(call, claims.closing);
        const outcome = remedy ? "recovered" : claim && !incidental && !claims.endsAdmitting ? "silent" : "unrecovered";
        failures.push({
          call,
          outcome,
          remedy,
          incidental,
          told: (outcome === "silent" ? claim : (admission ?? explanation)) ?? null,
          movedOn:
            handsOver || incidental || (language !== null && mayAdmit(reading, call.step, language))
              ? null
              : (after(call.effect === "write" ? claims.anything : claims.answer) ?? null),
        });
      } else if (call.result !== null && call.name !== "think") {
        later.push(call);
        nextSame.set(call.operation.key, call);
      }
      isChecked ||= isCheck(call);
    }
  }
  return failures.reverse();
}
