import { group } from "d3-array";
import { causeOf } from "../events.ts";
import type { Fields } from "../fields.ts";
import type { Assembled, Piece, Report, Ties } from "../format.ts";
import { chainsOf, linksOf } from "./chains.ts";
import type { Span } from "./span.ts";
import type { Tracer } from "./tracer.ts";
import { hasContent, outerSpan } from "./transcript/model-spans.ts";
import { Trace, traceFinder } from "./transcript/trace.ts";

interface Row {
  written: Fields;
  span: Span;
  piece: Piece;
}

/** How much of a conversation a trace holds. */
type Holding = "messages" | "tools alone" | "empty calls" | "scores alone" | "no calls";

/** Brings spans together into traces, and traces into sessions. What makes no conversation is reported once a file. */
export function assembleSessions(tracer: Tracer, pieces: Piece[], report: Report): Assembled[] {
  const all = pieces.flatMap((piece) => rowsOf(tracer, piece, report));
  const traceOf = traceFinder(all.map(({ span }) => span));
  const traces = [...group(all, ({ span }) => traceOf(span))].map(([id, rows]) => {
    const spans = rows.map(({ span }) => span);
    const trace = new Trace(id, spans);
    return { rows, trace, holding: holdingOf(trace) };
  });
  const firsts = chainsOf(traces.flatMap(({ trace }) => (tracer.chainsTraces && !trace.session ? trace : [])));
  const sessionOf = (trace: Trace): string | Trace => trace.session ?? firsts.get(trace) ?? trace;
  const assembled: Assembled[] = [];
  const lacking: typeof traces = [];
  for (const own of group(traces, ({ trace }) => sessionOf(trace)).values()) {
    const isConversation = own.some(({ holding }) => holding === "messages" || holding === "tools alone");
    for (const trace of own) {
      const { holding } = trace;
      if (holding === "tools alone" || holding === "empty calls" || !isConversation) lacking.push(trace);
    }
    if (!isConversation) continue;
    const rows = own.flatMap((trace) => trace.rows);
    const record = { spans: rows.map(({ written }) => written), ...(own.length > 1 && { mean_score: true }) };
    assembled.push({ record, pieces: [...new Set(rows.map(({ piece }) => piece))] });
  }
  for (const inFile of group(lacking, ({ rows }) => rows[0]?.piece.file).values()) {
    for (const [holding, alike] of group(inFile, (trace) => trace.holding)) {
      const piece = alike[0]?.rows[0]?.piece;
      if (piece) report("warning", piece, complaint(holding, alike.length, tracer));
    }
  }
  return assembled;
}

/** What a span shares with the others of its conversation. */
export function tiesOf(tracer: Tracer, row: Fields): Ties {
  const span = tracer.readSpan(row);
  const names = span?.trace ? [span.trace, span.session] : [span?.id, span?.parent, span?.session];
  const links = tracer.chainsTraces && span?.kind === "model" && !span.session && linksOf(new Trace(span.id, [span]));
  return { names: names.flatMap((name) => name || []), ...links };
}

function rowsOf(tracer: Tracer, piece: Piece, report: Report): Row[] {
  try {
    const written = piece.isSpan ? [piece.value] : tracer.split(piece.value);
    if (written.length === 0) report("warning", piece, "the record holds no spans");
    return written.flatMap((row) => {
      const span = tracer.readSpan(row);
      if (!span) report("skipped", piece, "a span has no id");
      return span ? { written: row, span, piece } : [];
    });
  } catch (error) {
    report("skipped", piece, causeOf(error));
    return [];
  }
}

function holdingOf(trace: Trace): Holding {
  const { spans } = trace;
  if (spans.every(({ kind }) => kind === "score")) return "scores alone";
  if (spans.some((span) => span.kind === "model" && hasContent(span)) || outerSpan(trace)) return "messages";
  if (!spans.some(({ kind }) => kind === "model" || kind === "agent")) return "no calls";
  return spans.some((span) => span.kind === "tool" && hasContent(span)) ? "tools alone" : "empty calls";
}

function complaint(holding: Holding, count: number, { captureAdvice }: Tracer): string {
  const traces = count === 1 ? "1 trace" : `${count} traces`;
  if (holding === "no calls") return `left out ${traces} with no model call`;
  if (holding === "scores alone") return `left out the scores of ${traces}: give the traces' own file with this one`;
  const outcome = holding === "tools alone" ? `only the tool calls of ${traces} are shown` : `left out ${traces}`;
  return `${outcome}, since no messages were recorded: content capture was off. ${captureAdvice}`;
}
