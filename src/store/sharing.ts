import { proxyMarker } from "comlink";
import { explained } from "../analysis/analyse.ts";
import { isFailure } from "../analysis/kinds/registry.ts";
import { Results } from "../analysis/results.ts";
import { BLOCK_BYTES } from "../engine/ranges.ts";
import { findingsIn } from "../formats/annotated.ts";
import { reread } from "../formats/read.ts";
import { digestOf } from "../query/digest.ts";
import { plainRow } from "../query/plain-row.ts";
import type { Row } from "../query/rows.ts";
import { DEFAULT_SETTINGS } from "../query/settings.ts";
import { buildRows } from "../query/table/build.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { type Annotated, toAnnotated } from "../share/annotated.ts";
import { reportData } from "../share/html/report-data.ts";
import {
  type ExampleLine,
  exampleLine,
  type Figures,
  outgoingReport,
  type ReportChoices,
  redactFigures,
} from "../share/outgoing-report.ts";
import { redact, redactEach } from "../share/redact.ts";
import { withoutQuotes } from "../share/redact-topics.ts";
import { rowsCsv } from "../share/row-columns.ts";
import { DEFAULT_REDACTION, type Redaction } from "../share/secrets.ts";
import { decodeShared, encodeShared, sharedConversation } from "../share/shared.ts";
import type { CauseGroup, Causes } from "../stats/causes/causes.ts";
import { reportExamples } from "../stats/examples.ts";
import { counted } from "../stats/wording.ts";
import type { CheckName } from "../transcript/check.ts";
import { isFromLabel, stands } from "../transcript/label.ts";
import type { Listing, Scope } from "./model.ts";
import type { Opened } from "./opening.ts";
import type { WorkspaceTable } from "./table.ts";

/** What is to be shared: one conversation at a turn, or the figures of a view. */
export type Subject = { ref: string; turn: number } | { scope: Scope; about: { title: string; scope: string } };

interface Link {
  code: string;
  /** A description for the reader. */
  holds: string[];
  masked: number;
}

export type Received =
  { opened: Opened; turn: number; line: string; known: boolean; checks: CheckName[] } | { html: string };

interface Source {
  table(): Promise<WorkspaceTable>;
  open(ref: string): Promise<Opened | null>;
  openRows(rows: TableRow[]): Promise<AsyncIterable<[TableRow, Opened | null]>>;
  inScope(scope: Scope): Promise<TableRow[]>;
  listed(listing: Listing): Promise<TableRow[]>;
}

const BUSY_MS = 100;

const renderers = () => import("../views/html/files.ts");

/** All that leaves the workspace, and the links that come back. */
export class Sharing {
  readonly [proxyMarker] = true as const;

  constructor(private readonly source: Source) {}

  async link(subject: Subject, redaction: Redaction): Promise<Link> {
    if ("scope" in subject) {
      const { value: report, masked } = await redactFigures(await this.figures(subject), redaction);
      const holds = [
        "the findings in sentences",
        "the heatmap and the charts, with the names of models, tasks, conditions, tools, topics and checks",
        "no transcript",
      ];
      return { code: await encodeShared({ kind: "view", report: withoutQuotes(report) }), holds, masked };
    }
    const [line] = await this.lines([subject]);
    if (!line) throw new Error("This conversation is no longer in the workspace.");
    const { value: shared, masked } = await redact(sharedConversation(line, subject.turn), redaction);
    return { code: await encodeShared(shared), holds: contentsOf(line), masked };
  }

  /** The same subject as one HTML file. A view's is its report, with example conversations. */
  async file(subject: Subject, choices: ReportChoices): Promise<Blob> {
    const { conversationsHtml, reportHtml } = await renderers();
    if ("ref" in subject) {
      const lines = await redactEach(await this.lines([subject]), choices);
      return new Blob([conversationsHtml(lines, { key: lines[0]?.key ?? "", turn: subject.turn })]);
    }
    const figures = await this.figures(subject);
    const examples: ExampleLine[] = [];
    for (const { row, illustrates } of reportExamples(figures.rows))
      for (const line of await this.lines([row])) examples.push(exampleLine(line, row, illustrates));
    const outgoing = await outgoingReport(figures, examples, choices);
    return new Blob([reportHtml(...outgoing)]);
  }

  async brief(group: CauseGroup, totals: Pick<Causes, "failed" | "passed">, redaction: Redaction): Promise<string> {
    const { causeBrief } = await import("../share/brief.ts");
    return causeBrief(group, totals, (examples) => this.lines(examples), redaction);
  }

  /** JSONL and CSV keep the transcripts as they are. The others are masked. */
  async exported(
    listing: Listing,
    type: "jsonl" | "csv" | "html" | "zip",
    redaction = DEFAULT_REDACTION,
  ): Promise<Blob> {
    const rows = await this.source.listed(listing);
    if (type === "csv") return new Blob(["\ufeff", rowsCsv(rows)]);
    if (type === "zip") return (await import("../share/parquet.ts")).parquetArchive(this.withLines(rows), redaction);
    if (type === "html")
      return new Blob([(await renderers()).conversationsHtml(await redactEach(await this.lines(rows), redaction))]);
    const parts: Blob[] = [];
    let text = "";
    for await (const [, line] of this.withLines(rows)) {
      text += `${JSON.stringify(line)}\n`;
      // A blob may be kept on disk, but takes as long to make as a line does.
      if (text.length < BLOCK_BYTES) continue;
      parts.push(new Blob([text]));
      text = "";
    }
    return new Blob([...parts, text]);
  }

  /** Opens a link and stores nothing. The findings shown are the sender's, whatever this version would find. */
  async receive(code: string): Promise<Received> {
    const shared = await decodeShared(code);
    if (shared.kind === "view") return { html: (await renderers()).reportHtml(shared.report, []) };
    const line = JSON.stringify(shared.line);
    const conversation = await reread({ format: "turnscope", text: line }, shared.line.key, "Shared link");
    const results = new Results(conversation);
    const own = explained(results);
    const sent = new Map(shared.line.turns.map((turn) => [turn.index, findingsIn(turn)]));
    const analysis = { ...own, turns: own.turns.map((turn) => ({ ...turn, findings: sent.get(turn.index) ?? [] })) };
    const findings = analysis.turns.flatMap((turn) => turn.findings).filter(({ source }) => source !== "judge");
    const [row] = buildRows([digestOf(results, { findings })], DEFAULT_SETTINGS).map(plainRow);
    if (!row) throw new Error("The link holds no conversation.");
    const source = { format: "Shared link", file: conversation.file, line: 1, text: line };
    const known = (await this.source.table()).find(conversation.key) !== undefined;
    return {
      opened: { row, conversation, analysis, instruction: null, source },
      turn: shared.turn,
      line,
      known,
      checks: shared.line.checks ?? [],
    };
  }

  private async lines(refs: { ref: string }[]): Promise<Annotated[]> {
    const lines: Annotated[] = [];
    for (const { ref } of refs) {
      const opened = await this.source.open(ref);
      if (opened) lines.push(toAnnotated(opened.conversation, opened.analysis));
    }
    return lines;
  }

  private async *withLines(rows: TableRow[]): AsyncGenerator<[Row, Annotated]> {
    let pause = performance.now() + BUSY_MS;
    for await (const [row, found] of await this.source.openRows(rows)) {
      // A watched dataset may have moved the record.
      const opened = found ?? (await this.source.open(row.ref));
      if (opened) yield [opened.row, toAnnotated(opened.conversation, opened.analysis)];
      // Lets other questions in, since this can take minutes.
      if (performance.now() < pause) continue;
      await new Promise((resolve) => setTimeout(resolve));
      pause = performance.now() + BUSY_MS;
    }
  }

  private async figures({ scope, about }: Extract<Subject, { scope: Scope }>): Promise<Figures> {
    const rows = await this.source.inScope(scope);
    return { data: reportData(rows, (await this.source.table()).preferences.settings, about), rows, about };
  }
}

function contentsOf({ turns, messages, metadata, labels, file, checks }: Annotated): string[] {
  const extras = [
    messages.some(({ role }) => role === "system") && "the system prompt",
    messages.some(({ toolCalls }) => toolCalls) && "tool calls and results",
    messages.some(({ reasoning }) => reasoning) && "reasoning",
  ].filter(Boolean);
  const marks = labels.filter(stands);
  const removedTags = labels.flatMap((label) => (label.kind === "tag" && !label.present ? label.tag : []));
  const findings = turns.flatMap(findingsIn).filter((finding) => isFailure(finding.kind) && !isFromLabel(finding));
  return [
    `the whole transcript (${counted(turns.length, "turn")})${extras.length > 0 ? `, with ${extras.join(", ")}` : ""}`,
    counted(findings.length, "finding"),
    ...(checks ? [`the names of ${counted(checks.length, "check")} and their findings, but no query or question`] : []),
    marks.length > 0
      ? `${counted(marks.length, "label")} by ${[...new Set(marks.map(({ reviewer }) => reviewer))].join(", ")}`
      : "no labels",
    ...(removedTags.length > 0
      ? [`tags that were removed, so that other copies remove them too: ${removedTags.join(", ")}`]
      : []),
    `its ids, score, file name (${file}) and ${counted(Object.keys(metadata).length, "metadata field")}`,
  ];
}
