import { type Change, FILE_EDIT } from "../../transcript/cause.ts";
import type { ExpectedAction } from "../../transcript/expectation.ts";
import { oncePerRun } from "../conversation-index.ts";
import { isCode, isTestFile } from "../tools/coding.ts";
import { argumentsIn, canonical } from "./arguments.ts";
import { changesOf } from "./changes.ts";
import { workOf } from "./work.ts";
import { groundsFor } from "./wrong-action.ts";

const MOST_CHANGES = 50;

/** What a run left changed, small enough to store. Work on code counts as the files that it edited. */
export const recordedChanges = oncePerRun((index): Change[] => {
  const { kept, edits } = workOf(index);
  const onFiles = new Set(edits.map(({ call }) => call));
  const calls = changesOf(index)
    .filter(({ call, undone }) => !undone && !call.operation.inShell && !onFiles.has(call))
    .slice(0, MOST_CHANGES)
    .map(({ call, ...change }) => ({
      ...change,
      arguments: canonical(argumentsIn(change.arguments)),
      proposedAt: change.byUser || change.handoff ? null : (groundsFor(index, call)?.turn ?? null),
    }));
  const files = new Map(kept.toReversed().map(({ path, call }) => [path, call]));
  const edited = [...files].flatMap(([path, { turn, step }]) =>
    isCode(path) && !isTestFile(path)
      ? { name: FILE_EDIT, arguments: canonical({ path }), turn, step, byUser: false, handoff: false, proposedAt: null }
      : [],
  );
  return [...calls, ...edited.slice(0, MOST_CHANGES)];
});

export function asExpected(changes: Change[]): ExpectedAction[] {
  return changes.map(({ name, arguments: given, byUser }) => ({ name, arguments: given, byUser }));
}
