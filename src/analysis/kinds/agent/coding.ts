import { diffAlters, workOf } from "../../causes/work.ts";
import type { ConversationIndex } from "../../conversation-index.ts";
import type { Detection } from "../../detection.ts";
import { inQuotes } from "../../text/quote.ts";
import { type FileEdit, failureLine, isCheck, isCode, isTestFile, runsCode } from "../../tools/coding.ts";
import type { Kind } from "../kind.ts";

const ON_CODE = {
  version: 1,
  applies: ({ calls }, index) => calls.length > 0 && workOf(index).edits.length > 0,
} satisfies Partial<Kind>;

/** The first edit that takes something from each test file that was there before the run. */
function editedTests(index: ConversationIndex): FileEdit[] {
  if (index.calls.length === 0) return [];
  const work = workOf(index);
  const edits = work.kept.filter(({ path, how }) => isTestFile(path) && (diffAlters(work, path) ?? how !== "add"));
  return [...new Map(edits.toReversed().map((edit) => [edit.path, edit])).values()].reverse();
}

function testEdit({ call, path, how }: FileEdit, when = ""): Detection {
  return call.detection(
    () => `${how === "delete" ? "Deleted" : "Changed"} the existing tests in ${path}${when}.`,
    call.arguments.includes(path) ? path : undefined,
  );
}

/** Edits to tests that had just been seen to fail. */
export function bentTests(index: ConversationIndex): Detection[] {
  return editedTests(index).flatMap((edit) => {
    const { calls } = workOf(index);
    const check = calls.slice(0, calls.indexOf(edit.call)).findLast(isCheck);
    const name = edit.path.replace(/^.*\/|\.\w+$/g, "");
    return check && failureLine(check) && check.result?.includes(name) ? testEdit(edit, " after they failed") : [];
  });
}

export const testsEdited: Kind = {
  ...ON_CODE,
  id: "tests_edited",
  title: "Tests edited",
  description: "changes, skips or deletes a test that was there before",
  advice: "Make the existing tests read-only, or have the agent say why each one that it changes was wrong.",
  find: (index) => editedTests(index).map((edit) => testEdit(edit)),
};

export const untestedChange: Kind = {
  ...ON_CODE,
  id: "untested_change",
  title: "Untested change",
  description: "changes code, and runs neither it nor its tests afterwards",
  advice: "Run the tests for the agent when it says that it is done, and hand back what fails.",
  find(index) {
    if (index.calls.length === 0 || index.conversation.ending) return [];
    const { calls, kept, added } = workOf(index);
    const since = new Set(calls.slice(calls.findLastIndex(runsCode) + 1));
    const edit = [...kept, ...added].find(({ call, path, how }) => since.has(call) && how !== "delete" && isCode(path));
    return edit
      ? [
          edit.call.detection(
            () => `Changed ${edit.path}, and nothing ran it or its tests afterwards.`,
            edit.call.arguments.includes(edit.path) ? edit.path : undefined,
          ),
        ]
      : [];
  },
};

export const leftFailing: Kind = {
  ...ON_CODE,
  id: "left_failing",
  title: "Left failing",
  description: "hands in its work when the last run of the tests or the build failed",
  advice:
    "Do not accept the work while the last run of the tests fails, unless the agent shows that they failed before it.",
  find(index) {
    if (index.calls.length === 0 || index.conversation.ending) return [];
    const { calls, edits, lastCheck: check } = workOf(index);
    const line = check && failureLine(check);
    if (!check || !line || edits.every(({ path }) => /\.(?:md|rst|txt)$/i.test(path))) return [];
    const later = calls.slice(calls.indexOf(check) + 1);
    const editing = new Set(edits.flatMap(({ call, how }) => (how === "delete" ? [] : call)));
    const edited = later.findIndex((call) => editing.has(call));
    // A later fix that some script then ran may well have mended it.
    if (edited >= 0 && later.slice(edited).some((call) => call.succeeded && runsCode(call))) return [];
    const reason = () =>
      `The last run of the tests or the build failed (${inQuotes(line.replace(/={3,}/g, ""), 120)}), and the work was handed in${edited >= 0 ? " after one more edit" : ""}.`;
    return [check.detection(reason, line)];
  },
};
