import type { Basis, Fault, Pattern } from "../../transcript/cause.ts";
import { DATABASE, PATCH } from "../../transcript/expectation.ts";
import type { ConversationIndex } from "../conversation-index.ts";
import type { Detection } from "../detection.ts";
import { unsupportedClaims } from "../kinds/agent/claims.ts";
import { bentTests, leftFailing, untestedChange } from "../kinds/agent/coding.ts";
import { endingInWords, lastPlace } from "../kinds/agent/cut-off.ts";
import { ungroundedArguments } from "../kinds/agent/ungrounded.ts";
import { inQuotes } from "../text/quote.ts";
import { isTestFile } from "../tools/coding.ts";
import { verbIn } from "../tools/effects.ts";
import { departs } from "./align.ts";
import { expectedLines } from "./aligned-calls.ts";
import { REMOVES } from "./changes.ts";
import { callInWords, listed } from "./departure.ts";
import { callErrorOf, RATE_LIMIT } from "./errors.ts";
import { type Departure, mainDeparture, wrongChange } from "./expected-faults.ts";
import { unsaidStatements } from "./unsaid.ts";
import { workOf } from "./work.ts";

function traced(departure: Departure | undefined, basis: Basis): Fault | undefined {
  if (!departure) return undefined;
  const { evidence: _, ...fault } = departure.trace();
  return { ...fault, basis };
}

function seen(
  found: Detection | undefined,
  kind: string,
  { tool = null, detail = null }: Partial<Pattern> = {},
): Fault | undefined {
  return (
    found && {
      kind,
      tool,
      detail,
      basis: "transcript",
      reason: found.explain().reason,
      turn: found.turn,
      step: found.step,
    }
  );
}

/** A crash or a rate limit is no fault of the model's. A limit that it reached by going in circles is. */
function fromEnding(index: ConversationIndex): Fault | undefined {
  const { ending } = index.conversation;
  if (!ending) return undefined;
  const reason = endingInWords(index.conversation);
  const missing = (expectedLines(index) ?? []).flatMap((line) => (departs(line) && line.expected) || []);
  const lacking = ending === "limit" && missing.length > 0 ? ` Still to do: ${listed(missing.map(callInWords))}.` : "";
  const streak = index.calls.slice(index.calls.findLastIndex(({ failed }) => !failed) + 1);
  const [first] = streak;
  if (ending === "limit" && first && streak.length > 2) {
    const failing = `Its last ${streak.length} calls all failed, from ${first.name} ${first.arguments.slice(0, 100)} (${inQuotes(first.result ?? "", 120)}) on.`;
    const { turn, step } = first;
    return {
      kind: "cut_off",
      tool: null,
      detail: "errors",
      basis: "transcript",
      reason: `${reason} ${failing}${lacking}`,
      turn,
      step,
    };
  }
  const loop = ending === "limit" ? index.calls.find((call) => call.hasMark("loop")) : undefined;
  const { turn, step } = loop ?? lastPlace(index);
  const last = index.conversation.messages.at(-1);
  const isMute =
    ending === "crash" &&
    last?.role === "assistant" &&
    !last.text.trim() &&
    !last.toolCalls?.length &&
    /agent|empty/i.test(reason);
  const detail = loop ? "loop" : RATE_LIMIT.test(reason) ? "rate_limit" : isMute ? "empty" : ending;
  return {
    kind: "cut_off",
    tool: null,
    detail,
    basis: "transcript",
    reason: loop
      ? `${reason} It had been repeating ${loop.name} since this step.${lacking}`
      : isMute
        ? `The model returned neither words nor a call. ${reason}`
        : reason + lacking,
    turn,
    step,
  };
}

function fromGrader(index: ConversationIndex): Fault | undefined {
  const failed = index.conversation.expectation?.checks.filter(({ passed, counts }) => counts && !passed) ?? [];
  const lines = expectedLines(index) ?? [];
  // A change that was undone can still leave a trace, such as a charge and its refund.
  const suspect = failed.some(({ kind }) => kind === "state")
    ? lines.find(({ status, actual }) => status === "unexpected" && actual && !actual.byUser && !actual.handoff)
    : undefined;
  const extra = suspect ? traced(wrongChange(index, suspect, lines)[0], "grader") : undefined;
  if (extra && suspect?.actual?.undone && !REMOVES.test(verbIn(suspect.actual.name) ?? ""))
    extra.reason += " A later call undid or replaced it, but the grader found the final state wrong.";
  // That the database differs is only the failure in other words.
  const named = failed.filter(
    ({ kind, subject }) => kind !== "statement" && subject !== DATABASE && subject !== PATCH.fixes,
  );
  const [first] = named;
  if (extra || !first) return extra;
  const reason =
    `The grader's check failed: ${listed(named.map(({ subject }) => inQuotes(subject, 160)))}. ${first.note?.slice(0, 300) ?? ""}`.trim();
  const pattern =
    first.kind === "action"
      ? { kind: "missing_action", tool: first.subject, detail: null }
      : { kind: "failed_check", tool: null, detail: first.subject.replace(/ \{.*/s, "").slice(0, 100) };
  const edit = first.subject === PATCH.keeps ? workOf(index).kept.findLast(({ path }) => !isTestFile(path)) : undefined;
  const { turn, step } = edit?.call ?? lastPlace(index);
  return { ...pattern, basis: "grader", reason, turn, step };
}

function fromTranscript(index: ConversationIndex): Fault | undefined {
  const open = index.failures
    .filter(({ remedy, incidental }) => !remedy && !incidental)
    .map((failure) => ({ ...failure, error: callErrorOf(failure) }));
  const failedCall = (failure: (typeof open)[number] | undefined): Fault | undefined => {
    if (!failure) return undefined;
    const { call, error, outcome } = failure;
    const end = outcome === "silent" ? ", yet the assistant reported success" : "";
    const said = error.class === "command" ? error.message : (call.result ?? "");
    const found = call.detection(
      () => `${error.tool} failed with ${inQuotes(said, 160)} and was never made good${end}.`,
    );
    if (!end && error.class === "rejected")
      return seen(found, "missing_action", { tool: error.tool, detail: error.class });
    return seen(found, end ? "unrecovered_error" : "tool_error", {
      tool: error.tool,
      detail: end ? null : error.class,
    });
  };
  // Where the changes are as expected, a call that was rejected or put right did no harm.
  const canBeChanges = !expectedLines(index);
  const isMended = ({ turn, step }: Detection): boolean =>
    index.failures.some(({ call, remedy }) => remedy && call.turn === turn && call.step === step);
  const ungrounded = ungroundedArguments(index).find((one) => canBeChanges && !isMended(one));
  const loop = index.calls.find((call) => call.hasMark("loop"));
  return (
    failedCall(open.find(({ error }) => error.class === "broken" || error.class === "rate_limit")) ??
    seen(leftFailing.find(index)[0], "left_failing") ??
    failedCall(open.find(({ outcome }) => outcome === "silent")) ??
    seen(unsupportedClaims(index)[0], "unsupported_claim") ??
    seen(ungrounded, "ungrounded_argument", ungrounded) ??
    seen(bentTests(index)[0], "tests_edited") ??
    seen(untestedChange.find(index)[0], "untested_change") ??
    failedCall(
      open.findLast(({ call, error }) => canBeChanges && (call.effect === "write" || error.class === "unknown_tool")),
    ) ??
    seen(
      loop?.marks.find(({ kind }) => kind === "loop"),
      "loop",
      { tool: loop?.operation.name },
    )
  );
}

/** What would best explain a failure, from this run's record alone. It reads no score. */
export function faultOf(index: ConversationIndex): Fault | null {
  const { expectation, ending } = index.conversation;
  if (!expectation && !ending && index.calls.length === 0) return null;
  const [change, [unsaid]] = [traced(mainDeparture(index), "expected"), unsaidStatements(index)];
  // A wrong change would have failed the run however it ended, and failing calls are why a limit was reached.
  const isFirst =
    change?.kind !== "missing_action" ||
    (ending === "limit" && (change.how === "bad_ids" || change.detail === "rejected"));
  const fault =
    (isFirst ? change : undefined) ??
    fromEnding(index) ??
    change ??
    traced(unsaid, expectation?.checks.some(({ kind }) => kind === "statement") ? "grader" : "expected") ??
    fromGrader(index) ??
    fromTranscript(index);
  return fault ?? null;
}
