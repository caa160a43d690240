import { checkNames } from "../../analysis/kinds/registry.ts";
import { cite } from "../../analysis/text/quote.ts";
import { type Answer, answerTo } from "../../transcript/check.ts";
import type { Conversation } from "../../transcript/conversation.ts";
import type { Finding, Occurrence } from "../../transcript/finding.ts";
import { splitTurns } from "../../transcript/turns.ts";
import type { TableRow } from "../table/table-row.ts";
import { type AnyCheck, detectionsOf, planOf } from "./probes.ts";

/** Gives a check's findings their reasons and quotes. */
export function explainCheck(check: AnyCheck, found: Occurrence[], conversation: Conversation): Finding[] {
  if (found.length === 0) return [];
  const answer = answerTo(check, conversation.answers);
  if (answer) {
    const { reason, evidence } = answer;
    return found.map((place) => ({ ...place, source: "judge", confidence: 1, reason, evidence }));
  }
  const detections = planOf(check).probes.flatMap((probe) => detectionsOf(probe, conversation) ?? []);
  const { turns } = splitTurns(conversation.messages);
  return found.map(({ kind, turn, step }) => {
    const own = detections.find((one) => one.turn === turn && one.step === step)?.explain();
    const message = turns[turn - 1]?.steps[step - 1]?.message;
    const reason = own?.reason ?? "The conversation as a whole matches this check.";
    const evidence = own?.evidence.length ? own.evidence : cite(turn, message?.text || message?.toolCalls?.[0]?.name);
    return { kind, turn, step, source: "text", confidence: 1, reason, evidence };
  });
}

/** The conversation with what the checks found in its row. `answers` are those that are held beside its record. */
export function withChecks(
  given: Conversation,
  row: TableRow,
  checks: AnyCheck[],
  answers: Answer[] = [],
): Conversation {
  if (checks.length === 0) return given;
  const latest = new Map([...(given.answers ?? []), ...answers].map((answer) => [answer.question, answer]));
  const conversation = latest.size > 0 ? { ...given, answers: [...latest.values()] } : given;
  const findings = checks.flatMap((check) =>
    explainCheck(
      check,
      row.checkFindings.filter(({ kind }) => kind === check.id),
      conversation,
    ),
  );
  return {
    ...conversation,
    checkFindings: { names: checkNames(checks.map(({ id }) => id)), applies: row.checksApplied, findings },
  };
}
