import { basename, resolve } from "node:path";
import { packDigests } from "../query/table/packed.ts";
import { exampleCandidates, exampleRows } from "../share/html/example-rows.ts";
import { reportData } from "../share/html/report-data.ts";
import { outgoingReport, type ReportChoices } from "../share/outgoing-report.ts";
import { counted } from "../stats/wording.ts";
import { readDigests } from "./digests.ts";
import type { FigureOptions } from "./options.ts";
import { refuseOtherFile, writeWhole } from "./output.ts";
import { describeLeft, type Left } from "./reading.ts";
import { checkFlags, rowsOf } from "./rows.ts";
import { printDocument, warn } from "./terminal.ts";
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
  await refuseOtherFile(output, "a Turnscope report", isReport);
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
  const outgoing = await outgoingReport(
    { data: reportData(rows, settings, about), rows, about },
    examples,
    choicesOf(options),
  );
  const { reportHtml } = await import("../views/html/files.ts");
  const report = reportHtml(...outgoing);
  if (output === "-") return printDocument(report);
  writeWhole(output, report);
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

function isReport(text: string): boolean {
  return text.startsWith(REPORT_START) && text.includes("Made with Turnscope.</small></footer>");
}

/** Names without their folders, since the report is passed on. */
function scopeOf(paths: string[], left: Left): string {
  const names = [...new Set(paths.map((path) => (path === "-" ? "standard input" : basename(resolve(path)))))];
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  const omitted = describeLeft(left);
  const omission = omitted && ` Left out as unreadable or repeated: ${omitted}.`;
  return `From ${names.slice(0, MOST_NAMED).join(", ")}${more}.${omission}`;
}
