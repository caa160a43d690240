import { NAMED_BY_REVIEWER } from "../query/named-causes.ts";
import { isAbout } from "../query/reviews.ts";
import type { Row } from "../query/rows.ts";
import type { TableRow } from "../query/table/table-row.ts";
import type { Illustrated } from "../stats/examples.ts";
import type { Finding, Occurrence } from "../transcript/finding.ts";
import { MARKED_BY } from "../transcript/label.ts";
import type { Annotated } from "./annotated.ts";
import type { ReportData } from "./html/report-data.ts";
import { redact, redactEach } from "./redact.ts";
import { redactTopics } from "./redact-topics.ts";
import type { Redaction } from "./secrets.ts";

/** Its cause travels with it, so that both are masked together. */
export type ExampleLine = Annotated & { illustrates?: Illustrated };

/** Keeps only the findings that the row counts, so that an example follows the settings for reviews and for the judge. */
export function exampleLine(line: Annotated, { findings }: Row, illustrates?: Illustrated): ExampleLine {
  const isCounted = (one: Occurrence): boolean => findings.some((counted) => isAbout(counted, one));
  const turns = line.turns.map((turn) => ({
    ...turn,
    findings: turn.findings.filter((one) => isCounted({ ...one, kind: one.mode })),
    flags: turn.flags.filter(isCounted),
  }));
  return { ...line, turns, illustrates };
}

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

function unsigned<One extends Pick<Finding, "source" | "reason">>(finding: One): One {
  return finding.source === "reviewer" ? { ...finding, reason: `${MARKED_BY}a reviewer.` } : finding;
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
      findings: turn.findings.map(unsigned),
      flags: turn.flags.map(unsigned),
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
