import { openAsBlob } from "node:fs";
import { realpath, writeFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { exampleCandidates, exampleRows } from "../share/html/example-rows.ts";
import { reportData } from "../share/html/report-data.ts";
import { outgoingReport, type ReportChoices } from "../share/outgoing-report.ts";
import { packDigests } from "../stats/table/pack.ts";
import { counted } from "../stats/wording.ts";
import { readDigests } from "./digests.ts";
import { systemCause, UsageError } from "./errors.ts";
import { findInputs } from "./inputs.ts";
import type { FigureOptions } from "./options.ts";
import { describeLeft, type Left } from "./reading.ts";
import { checkFlags, rowsOf } from "./rows.ts";
import { print, warn } from "./terminal.ts";
import type { Example } from "./work.ts";

interface ReportOptions extends FigureOptions {
  output: string;
  title: string;
  /** False with `--no-redact`. */
  redact?: string[] | false;
  redactPattern?: string[];
  notes?: boolean;
}

/** Conversations whose text is held at once. */
const MOST_HELD = 100;
const MOST_NAMED = 5;
const REPORT_START = '<!doctype html>\n<html lang="en">';

export async function reportCommand(paths: string[], options: ReportOptions): Promise<void> {
  const { output, title } = options;
  await refuseInput(output, [...paths, ...(options.scores ?? [])]);
  const digests = await readDigests(paths, options, (all) => narrowed(all, options));
  const { rows, settings } = rowsOf(digests, options);
  checkFlags(rows, options);
  const held = new Map(digests.examples.map(({ line }) => [line.key, line]));
  const examples = exampleRows(rows.filter(({ key }) => held.has(key))).flatMap(
    ({ key, model, condition, score, scoreJudged }) => {
      const line = held.get(key);
      // An example goes by the names and the score that the figures gave it.
      return line ? { ...line, model, condition, score: scoreJudged ? null : score } : [];
    },
  );
  const about = { title, scope: scopeOf(paths, digests.left) };
  const report = await outgoingReport(
    { data: reportData(rows, settings, about), rows, about },
    examples,
    choicesOf(options),
  );
  if (output === "-") return print(report);
  await writeFile(output, report).catch((error) => {
    throw new UsageError(`${output} could not be written: ${systemCause(error)}`);
  });
  warn(`wrote a report on ${counted(rows.length, "conversation")} to ${output}`);
}

/** Keys are masked unless that is refused, so that asking for more never masks less. */
function choicesOf({ redact, redactPattern: patterns = [], notes = false }: ReportOptions): ReportChoices {
  const kinds = redact || [];
  return {
    keys: redact !== false,
    emails: kinds.includes("emails"),
    phones: kinds.includes("phones"),
    patterns,
    notes,
  };
}

function narrowed(all: Example[], options: FigureOptions): Example[] {
  if (all.length < MOST_HELD) return all;
  const { rows } = rowsOf({ blocks: [packDigests(all.map(({ digest }) => digest))] }, options);
  const wanted = new Set(exampleCandidates(rows).map(({ key }) => key));
  return all.filter(({ digest }) => wanted.delete(digest.key));
}

/** An earlier report may lie in a folder that is read, and can be replaced. */
async function refuseInput(output: string, paths: string[]): Promise<void> {
  const real = (path: string): Promise<string | null> => realpath(path).catch(() => null);
  const target = await real(output);
  if (!target) return;
  const inputs = await findInputs(paths, () => {});
  if (!(await Promise.all(inputs.map(({ name }) => real(name)))).includes(target)) return;
  const start = await openAsBlob(target)
    .then((blob) => blob.slice(0, REPORT_START.length).text())
    .catch(() => "");
  if (start !== REPORT_START) throw new UsageError(`${output} is an input, and would be overwritten`);
}

/** Names without their folders, since the report is passed on. */
function scopeOf(paths: string[], left: Left): string {
  const names = [...new Set(paths.map((path) => (path === "-" ? "standard input" : basename(resolve(path)))))];
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  const omitted = describeLeft(left);
  const omission = omitted && ` Left out as unreadable or repeated: ${omitted}.`;
  return `From ${names.slice(0, MOST_NAMED).join(", ")}${more}.${omission}`;
}
