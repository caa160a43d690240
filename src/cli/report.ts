import { basename, resolve } from "node:path";
import { analyse } from "../analysis/analyse.ts";
import { toAnnotated } from "../share/annotated.ts";
import { reportData } from "../share/html/report-data.ts";
import { exampleLine, outgoingReport, type ReportChoices } from "../share/outgoing-report.ts";
import { reportExamples } from "../stats/examples.ts";
import { counted } from "../stats/wording.ts";
import { withoutLog } from "../transcript/conversation.ts";
import { eachConversation } from "./conversations.ts";
import type { FigureOptions } from "./options.ts";
import { refuseOtherFile, writeWhole } from "./output.ts";
import { describeOmitted, type Omitted } from "./reading.ts";
import { readRows, settingsOf } from "./rows.ts";
import { printDocument, warn } from "./terminal.ts";

interface ReportOptions extends FigureOptions {
  output: string;
  title: string;
  /** False with `--no-redact`. */
  redact?: string[] | false;
  redactPattern?: string[];
  notes?: boolean;
}

const MOST_NAMED = 5;
const REPORT_START = '<!doctype html>\n<html lang="en">';

export async function reportCommand(paths: string[], options: ReportOptions): Promise<void> {
  const { output, title } = options;
  await refuseOtherFile(output, "a Turnscope report", isReport);
  const { rows, settings, digests } = await readWithExamples(paths, options);
  const held = new Map(digests.examples.map((one) => [one.key, options.textOnly ? withoutLog(one) : one]));
  const examples = reportExamples(
    rows,
    rows.filter(({ key }) => held.has(key)),
  ).flatMap(({ row, illustrates }) => {
    const { key, model, condition, score, scoreJudged } = row;
    const run = held.get(key);
    // An example goes by the names and the score that the figures gave it.
    return run
      ? {
          ...exampleLine(toAnnotated(run, analyse(run, options)), row, illustrates),
          model,
          condition,
          score: scoreJudged ? null : score,
        }
      : [];
  });
  const about = { title, scope: scopeOf(paths, options.where, digests.omitted) };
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

/** Examples are picked during the reading. A query or a check can change them, so then they are fetched afterwards. */
async function readWithExamples(paths: string[], options: FigureOptions): ReturnType<typeof readRows> {
  if (options.where === undefined && !options.checks)
    return readRows(paths, options, { examplesFor: settingsOf(options) });
  let all!: Awaited<ReturnType<typeof readRows>>;
  await eachConversation(paths, options, ({ conversation }) => all.digests.examples.push(conversation), {
    async read(extras) {
      all = await readRows(paths, options, extras);
      const chosen = new Set(reportExamples(all.rows).map(({ row }) => row));
      return { ...all, rows: all.rows.filter((row) => chosen.has(row)) };
    },
  });
  return all;
}

function isReport(text: string): boolean {
  return text.startsWith(REPORT_START) && text.includes("Made with Turnscope.</small></footer>");
}

/** Names without their folders, since the report is passed on. */
function scopeOf(paths: string[], where: string | undefined, left: Omitted): string {
  const names = [...new Set(paths.map((path) => (path === "-" ? "standard input" : basename(resolve(path)))))];
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  const omitted = describeOmitted(left);
  const omission = omitted && ` Left out as unreadable or repeated: ${omitted}.`;
  return `From ${names.slice(0, MOST_NAMED).join(", ")}${more}${where ? `, matching ${where}` : ""}.${omission}`;
}
