import { losesFile, type Problem } from "../../formats/problem.ts";
import { countOf, groupBy } from "../../query/grouping.ts";
import { bothSides } from "../../stats/compare/design.ts";
import type { Unread } from "../../stats/compare/gate/losses.ts";
import type { Sides } from "../../stats/compare/result.ts";
import type { Scope } from "../model.ts";
import type { Source } from "./choose.ts";

const folderOf = (file: string): string => file.slice(0, file.lastIndexOf("/") + 1);

/** The problems of a cohort's files, and of those that came beside them and gave nothing, by dataset and file. */
async function problemsIn(source: Source, scope: Scope): Promise<Map<string, Problem[]>> {
  const found = new Map<string, Problem[]>();
  for (const [dataset, rows] of groupBy(await source.inScope(scope), (row) => row.dataset)) {
    const names = new Set(rows.map((row) => row.readFrom ?? row.file));
    const folders = new Set(Array.from(names, folderOf));
    for (const { name, problems, conversations } of await source.files(dataset)) {
      if (names.has(name) || (conversations === 0 && folders.has(folderOf(name))))
        found.set(`${dataset} ${name}`, problems);
    }
  }
  return found;
}

/** As in the command, a file that both sides draw on may have lost the candidate's runs. */
export async function unreadOf(source: Source, scopes: Sides<Scope>): Promise<Sides<Unread>> {
  const [baseline, candidate] = [await problemsIn(source, scopes.baseline), await problemsIn(source, scopes.candidate)];
  for (const file of candidate.keys()) baseline.delete(file);
  return bothSides({ baseline, candidate }, (files) => {
    const problems = [...files.values()].flat();
    return { skipped: countOf(problems, ({ kind }) => kind === "skipped"), lostFiles: countOf(problems, losesFile) };
  });
}
