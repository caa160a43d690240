import { NAMED_BY_REVIEWER } from "../query/named-causes.ts";
import type { TableRow } from "../query/table/table-row.ts";
import type { Illustrated } from "../stats/examples.ts";
import { MARKED_BY } from "../transcript/label.ts";
import type { Annotated } from "./annotated.ts";
import type { ReportData } from "./html/report-data.ts";
import { redact, redactEach } from "./redact.ts";
import { redactTopics } from "./redact-topics.ts";
import type { Redaction } from "./secrets.ts";

/** Its cause travels with it, so that both are masked together. */
export type ExampleLine = Annotated & { illustrates?: Illustrated };

export interface ReportChoices extends Redaction {
  /** Whether the examples have reviewers' notes, tags and names. */
  notes: boolean;
}

/** A report's figures, with what they were made from: they hold its names and its title in short. */
export interface Figures {
  data: ReportData;
  rows: TableRow[];
  about: { title: string; scope: string };
}

export async function redactFigures(
  { data, rows, about }: Figures,
  redaction: Redaction,
): Promise<{ value: ReportData; masked: number }> {
  const names = new Set(
    rows.flatMap(({ model, task, condition, file }) => [model ?? "", task ?? "", condition ?? "", file]),
  );
  const topics = await redactTopics(data, rows, redaction);
  const { value, masked } = await redact(topics.value, redaction, [about.title, about.scope, ...names]);
  return { value, masked: masked + topics.masked };
}

/** Rulings stay, with no name, since the figures count them. */
function withoutReviewers(line: ExampleLine): ExampleLine {
  const { illustrates } = line;
  return {
    ...line,
    ...(illustrates?.cause.basis === "reviewer" && {
      illustrates: { ...illustrates, cause: { ...illustrates.cause, reason: NAMED_BY_REVIEWER } },
    }),
    labels: line.labels.flatMap((label) =>
      label.kind === "note" || label.kind === "tag" || label.kind === "cause" ? [] : { ...label, reviewer: "" },
    ),
    turns: line.turns.map((turn) => ({
      ...turn,
      findings: turn.findings.map((one) =>
        one.source === "reviewer" ? { ...one, reason: `${MARKED_BY}a reviewer.` } : one,
      ),
    })),
  };
}

/** The report's figures and examples, with only what was chosen to leave. */
export async function outgoingReport(
  figures: Figures,
  examples: ExampleLine[],
  choices: ReportChoices,
): Promise<[ReportData, ExampleLine[]]> {
  const shown = await redactEach(choices.notes ? examples : examples.map(withoutReviewers), choices);
  return [(await redactFigures(figures, choices)).value, shown];
}
