import { sum } from "d3-array";
import { oncePerRun } from "../conversation-index.ts";
import type { Call } from "../tools/call.ts";
import { editsOf, type FileEdit, isCheck, isTestFile, SKIPS } from "../tools/coding.ts";

/** What a run did to files. */
interface Work {
  /** In the order of time, with a sub-agent's calls at the step that started it. */
  calls: Call[];
  edits: FileEdit[];
  /** Those to files that were there before the run, and that were not put back. */
  kept: FileEdit[];
  /** Those to files that the run made and left. */
  added: FileEdit[];
  lastCheck: Call | undefined;
  /** Where the run ends by printing its diff: each file in it, and whether anything was taken out or skipped there. */
  diff: Map<string, boolean> | null;
  /** The lines that the diff adds to code that was there. */
  patchLines: number | null;
}

const nameOf = (path: string): string => path.split("/").slice(-2).join("/");

function diffIn(text: string | null | undefined): Pick<Work, "diff" | "patchLines"> {
  if (!text?.trimStart().startsWith("diff --git ")) return { diff: null, patchLines: null };
  const files = text.split(/^diff --git a\//m).filter((part) => part.trim() && !/^new file mode/m.test(part));
  const alters = (part: string): boolean =>
    /^-(?!--)\s*\S/m.test(part) || part.split("\n").some((line) => line.startsWith("+") && SKIPS.test(line));
  const pathOf = (part: string): string => part.split(" ", 1)[0] ?? "";
  return {
    diff: new Map(files.map((part) => [nameOf(pathOf(part)), alters(part)])),
    patchLines: sum(files, (part) => (isTestFile(pathOf(part)) ? 0 : part.match(/^\+(?!\+)/gm)?.length)),
  };
}

export function diffAlters({ diff }: Work, path: string): boolean | undefined {
  return diff?.get(nameOf(path));
}

export const workOf = oncePerRun((index): Work => {
  const calls = index.calls.toSorted((a, b) => a.turn - b.turn || a.step - b.step);
  const edits: FileEdit[] = [];
  const files = new Map<string, { isNew: boolean; edits: FileEdit[] }>();
  let [read, opened] = ["", ""];
  for (const call of calls) {
    for (const edit of editsOf(call, opened)) {
      const name = nameOf(edit.path);
      const file = files.get(name) ?? { isNew: edit.how === "write" && !read.includes(name), edits: [] };
      files.set(name, file);
      edits.push(edit);
      if (edit.how === "revert" || (edit.how === "delete" && file.isNew)) file.edits = [];
      else file.edits.push(edit);
    }
    if (call.operation.inShell && /^(?:open|create)$/.test(call.operation.name))
      opened = call.operation.values()[0]?.[1].replaceAll('"', "") ?? opened;
    if (call.operation.access === "read" && call.succeeded) read = read.slice(-5000) + call.arguments.slice(0, 200);
  }
  const { diff, patchLines } = diffIn(edits.length > 0 ? calls.at(-1)?.result : null);
  const standing = (isNew: boolean): FileEdit[] => {
    const own = new Set(
      [...files].flatMap(([name, file]) =>
        file.isNew === isNew && (isNew || (diff?.has(name) ?? true)) ? file.edits : [],
      ),
    );
    return edits.filter((edit) => own.has(edit));
  };
  return {
    calls,
    edits,
    kept: standing(false),
    added: standing(true),
    lastCheck: edits.length > 0 ? calls.findLast(isCheck) : undefined,
    diff,
    patchLines,
  };
});
