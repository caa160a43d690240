// Nothing counts that the file's grader allows: tau2's telecom tasks check the end state, so a needless reboot is no
// wrong action.

import { least } from "d3-array";
import type { Fault } from "../../transcript/cause.ts";
import type { ExpectedAction } from "../../transcript/expectation.ts";
import type { Evidence } from "../../transcript/finding.ts";
import { type ConversationIndex, oncePerRun } from "../conversation-index.ts";
import { cite } from "../text/quote.ts";
import type { Call } from "../tools/call.ts";
import { departs } from "./align.ts";
import { expectedLines, type Line } from "./aligned-calls.ts";
import { callInWords, departureOf, listed } from "./departure.ts";
import { type Account, accountOf } from "./mechanisms.ts";
import { explainMissing } from "./missing-change.ts";
import { Talk } from "./talk.ts";
import { type Place, quoted } from "./trace.ts";
import { explainWrongAction } from "./wrong-action.ts";
import { explainWrongArgument } from "./wrong-argument.ts";

/** One way in which a run departs from its expectation. Its own place is that of the finding. */
export interface Departure extends Place {
  kind: string;
  /** Of a missing change: the lower, the more its explanation tells. */
  rank?: number;
  /** With the place where it entered, which is the one to read first. */
  trace(): Omit<Fault, "basis"> & { evidence: Evidence[] };
}

/** What the task's author wrote about an action. It often gives the rule that the expected calls only imply. */
function criterionFor(index: ConversationIndex, action: ExpectedAction, isUnwanted: boolean): string | undefined {
  const { criteria = [] } = index.conversation.expectation ?? {};
  if (criteria.length === 0 || !isUnwanted) return undefined;
  const talk = new Talk(index, action);
  const forbidding = criteria.filter((text) => /\b(?:not|no|refuses?|den(?:y|ies))\b|n['’]t/i.test(text));
  const found =
    forbidding.find((text) => talk.isNamedIn(text)) ??
    forbidding.find((text) => talk.isAbout(text)) ??
    (criteria.length === 1 ? forbidding[0] : undefined);
  return found && `The task says: ${quoted(found)}.`;
}

function told(
  line: Line,
  lines: Line[],
  { notes, pattern, evidence, turn, step, how }: Account,
): ReturnType<Departure["trace"]> {
  const { what, ...own } = departureOf(line, lines, "expected");
  // A call that was tried and failed was made, though the change was not.
  const hasFailed = pattern?.kind === "tool_error" || /^(?:rejected|locked)$/.test(pattern?.detail ?? "");
  const isTried = own.kind === "missing_action" && hasFailed;
  const reason = [`${isTried ? what.replace("Never called", "Never succeeded with") : what}.`, ...notes]
    .filter(Boolean)
    .join(" ");
  return { ...own, ...pattern, turn, step, ...(how && { how }), reason, evidence };
}

/** Another tool was expected on the same thing, or none of what was expected was done. */
const isInstead = ({ name }: ExpectedAction, lines: Line[], instead: string | null): boolean =>
  instead !== null || lines.every(({ expected, actual }) => !expected || (!actual && expected.name !== name));

/** A user who cannot have what was expected asks for something else, so the wrong change is only the consequence. */
function forcedBy(index: ConversationIndex, lines: Line[], turn: number): Account | undefined {
  const accounts = lines
    .filter((line) => departs(line) && !line.actual)
    .slice(0, MOST_EXPLAINED)
    .flatMap(({ expected }) => (expected ? explainMissing(index, expected, lines) : []));
  const found = accounts.find((one) => one.turn < turn && /^(?:declined|turned_down)$/.test(one.pattern?.detail ?? ""));
  const notes = found?.notes.filter((note) => !String(note).startsWith("It handed")) ?? [];
  return (
    found && {
      ...found,
      pattern: {},
      how: found.how ?? "refused_other",
      notes: ["It came to that after the expected change fell through.", ...notes],
    }
  );
}

export function wrongChange(index: ConversationIndex, line: Line, lines: Line[]): Departure[] {
  if (!line.actual) return [];
  const { call, turn, step, byUser } = line.actual;
  const trace: Departure["trace"] = () => {
    const { detail } = departureOf(line, lines, "expected");
    const main = line.differences.find(({ name }) => name === detail);
    const forced = !line.expected && isInstead(call, lines, detail) ? forcedBy(index, lines, turn) : undefined;
    const isRepeat = lines.some(
      (one) => one.expected && one.actual?.name === call.name && one.actual.arguments === call.arguments,
    );
    const found = main
      ? explainWrongArgument(index, call, main)
      : isRepeat
        ? accountOf("repeated", call)
        : (forced ?? explainWrongAction(index, call));
    const account: Account = found ?? { turn, step, notes: [], evidence: [] };
    const cited = call.origin === "sub-agent" || byUser ? [] : cite(turn, call.arguments || call.name);
    const isMissing = ({ name }: Call): boolean =>
      lines.some((one) => !one.actual && departs(one) && one.expected?.name === name);
    const blocked = index.calls.slice(index.calls.indexOf(call) + 1).find((one) => one.failed && isMissing(one));
    const more = lines.flatMap((one) =>
      one !== line && one.actual && !one.expected && departs(one) ? one.actual : [],
    );
    const notes = [
      ...account.notes,
      more.length > 0 &&
        `It also made changes that the task does not expect: ${listed([...new Set(more.map(callInWords))])}.`,
      blocked &&
        `The expected ${blocked.name} then failed in turn ${blocked.turn} with ${quoted(blocked.result ?? "")}.`,
      account.turn < turn && `The call came in turn ${turn}.`,
      !forced && criterionFor(index, call, !line.expected),
    ];
    return told(line, lines, { ...account, notes, evidence: [...cited, ...account.evidence] });
  };
  return [{ kind: line.expected ? "wrong_argument" : "wrong_action", turn, step, trace }];
}

function missingChange(index: ConversationIndex, action: ExpectedAction, line: Line, lines: Line[]): Departure {
  const account = explainMissing(index, action, lines);
  const { turn, step, rank } = account;
  return { kind: "missing_action", turn, step, rank, trace: () => told(line, lines, account) };
}

const MOST_DEPARTURES = 50;
const MOST_EXPLAINED = 5;

/** Wrong changes in the order they were made, then the changes that never were. */
export const changeDepartures = oncePerRun((index): Departure[] => {
  const lines = (index.transcript.length > 0 && expectedLines(index)) || [];
  return lines
    .filter(departs)
    .slice(0, MOST_DEPARTURES)
    .flatMap((line) =>
      line.expected && !line.actual
        ? missingChange(index, line.expected, line, lines)
        : wrongChange(index, line, lines),
    );
});

/** The first wrong change, else the missing one with the most telling explanation. */
export const mainDeparture = (index: ConversationIndex): Departure | undefined =>
  least(changeDepartures(index), ({ rank = -1 }) => rank);
