import { rollup } from "d3-array";
import type { Problem } from "../../formats/problem.ts";
import { type FileReport, reportOf } from "../model.ts";
import type { FileReading } from "./file-reader.ts";
import type { Held } from "./holdings.ts";

/** A log can gain a broken line every second, for months. */
const MOST_PROBLEMS = 1000;

/** The reports of a dataset's files after one more reading. */
export function reportsAfter(before: FileReport[], reading: FileReading, all: Held[]): FileReport[] {
  const byName = new Map(before.map((report) => [report.name, report]));
  for (const { file: name, end, check } of reading.cursors) {
    const report = byName.get(name) ?? { name, formats: [], conversations: 0, instructions: 0, problems: [] };
    const problems = reading.whole.some((file) => file.name === name) && !reading.pastOf ? [] : [...report.problems];
    byName.set(name, { ...report, size: end, fingerprint: check, copyOf: undefined, problems });
  }
  for (const { files, formatName, source } of reading.runs) {
    for (const report of files.flatMap((file) => reportOf(byName, file) ?? [])) {
      if (source.format === "mapped" && report.mapped) continue;
      if (source.format === "mapped") report.mapped = files[0];
      report.formats = [...new Set([...report.formats, formatName])];
    }
  }
  for (const problem of reading.problems) {
    const problems = reportOf(byName, problem.file)?.problems;
    // A caveat on a file is given once, however many of its lines it fits.
    const isSame = ({ cause, line }: Problem): boolean =>
      cause === problem.cause && (problem.kind === "warning" || line === problem.line);
    if (problems && problems.length < MOST_PROBLEMS && !problems.some(isSame)) problems.push(problem);
  }
  for (const report of byName.values()) report.conversations = 0;
  for (const [file, count] of rollup(
    all,
    ({ length }) => length,
    ({ record }) => record.file,
  )) {
    const report = reportOf(byName, file);
    if (report) report.conversations += count;
  }
  return [...byName.values()];
}
