import { type Expectation, type ExpectedAction, grades } from "../../transcript/expectation.ts";
import { type ConversationIndex, oncePerRun } from "../conversation-index.ts";
import { accessByName, accessOf } from "../tools/access.ts";
import { type AlignedCall, align } from "./align.ts";
import { argumentsIn, subjectOf } from "./arguments.ts";
import { changesIn, type MadeChange } from "./changes.ts";

export type Line = AlignedCall & { actual: MadeChange | null };

/** A file can join a run to the wrong task. Then the user asks about other ids, and the expected ones never come up. */
export function isOfAnotherTask({ conversation, calls, transcript }: ConversationIndex): boolean {
  const idsIn = ({ name, arguments: given = "" }: ExpectedAction): string[] => {
    const id = subjectOf(name, argumentsIn(given))?.[1] ?? "";
    return id.length > 4 ? [id] : [];
  };
  const wanted = conversation.expectation?.actions?.slice(0, 20).flatMap(idsIn) ?? [];
  const worked = calls.filter(({ succeeded }) => succeeded);
  if (wanted.length === 0 || worked.length < 3) return false;
  if (
    wanted.some(
      (id) =>
        conversation.messages.some(({ text }) => text.includes(id)) ||
        calls.some((call) => call.arguments.includes(id)),
    )
  )
    return false;
  return worked
    .slice(0, 5)
    .flatMap(idsIn)
    .some((id) => transcript.some(({ prompt }) => prompt.includes(id)));
}

function excuseFor({ status, expected }: Line, expectation: Expectation, isHandoff: boolean): string | undefined {
  const counted = expectation.checks.filter(({ counts, kind }) => counts && (kind === "state" || kind === "action"));
  if (counted.length > 0 && counted.every(({ passed }) => passed)) return "The grader accepted the result.";
  if (status === "unexpected" && !grades(expectation, "changes")) return "The grader allows other changes.";
  if (expected && isHandoff && !grades(expectation, "calls")) return "The grader does not check for it.";
  return undefined;
}

/** A run's changes beside those it should have made. Null where its record does not say which those are. */
export const expectedLines = oncePerRun((index): Line[] | null => {
  const { expectation, metadata } = index.conversation;
  if (!expectation?.actions || isOfAnotherTask(index)) return null;
  const shownToChange = (name: string): boolean =>
    index.calls.some((call) => call.name === name && accessOf(call, metadata) === "write");
  const isAlone = index.transcript.length === 1 && index.transcript[0]?.prompt === "";
  const actions = expectation.actions
    .filter(({ name }) => accessByName(name, metadata) !== "read" || shownToChange(name))
    // An agent that works alone holds the user's tools itself.
    .map((action) => (action.byUser && isAlone ? { ...action, byUser: false } : action));
  const lines = align(actions, changesIn(index, new Set(actions.map(({ name }) => name))));
  for (const line of lines) {
    const isHandoff = accessByName(line.expected?.name ?? "", metadata) === "handoff";
    const excuse = line.status !== "same" && (line.excuse ?? excuseFor(line, expectation, isHandoff));
    if (excuse) line.excuse = excuse;
  }
  return lines;
});
