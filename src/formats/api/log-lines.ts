import { type DraftRecord, type PieceRecord, type RecordEvent, readRecord } from "../events.ts";
import { type Fields, fieldsOf, labelOf } from "../fields.ts";
import { tryParseJson } from "../json/parse.ts";
import { responseApi } from "./bodies.ts";
import { callOf } from "./envelope.ts";

/** How many lines a request waits for its response. */
const WINDOW = 200;
const CALL_FORMATS = ["openai-chat", "anthropic-messages", "gemini", "openai-responses"];
const CALL_IDS = ["request_id", "call_id", "correlation_id", "trace_id", "id"];

type Half = DraftRecord | PieceRecord;

interface Line {
  event: RecordEvent;
  /** On a request that waits. */
  request?: { half: Half; record: Fields };
}

/** Some loggers write a line when a request goes out, and another when its response comes. The two are one call. */
export async function* pairLines(events: AsyncIterable<RecordEvent>): AsyncGenerator<RecordEvent> {
  const lines: Line[] = [];
  for await (const event of events) {
    const half = halfOf(event);
    const record = half && recordOf(half);
    if (event.kind === "draft") event.record = undefined;
    if (!half && lines.length === 0) {
      yield event;
      continue;
    }
    if (!half || !record) lines.push({ event });
    else if (!callOf(record).response) lines.push({ event, request: { half, record } });
    else if (!answer(lines, half, record)) lines.push({ event });
    while (lines[0] && (!lines[0].request || lines.length > WINDOW)) {
      yield lines[0].event;
      lines.shift();
    }
  }
  yield* lines.map(({ event }) => event);
}

/** The event, where it may hold only one side of a call. */
function halfOf(event: RecordEvent): Half | undefined {
  if ((event.kind !== "draft" && event.kind !== "piece") || !CALL_FORMATS.includes(event.format.id)) return undefined;
  if (event.kind === "piece") {
    const record = fieldsOf(event.piece.value);
    const { request, response } = callOf(record);
    return response && request.input ? undefined : event;
  }
  const { messages } = event.draft;
  const last = messages.at(-1)?.role;
  return last === "user" || last === "tool" || !messages.some(({ role }) => role === "user") ? event : undefined;
}

/** Whether a line may be the response to an earlier one. The run of an agent that works alone has no user either. */
export function isLoneResponse(event: DraftRecord): boolean {
  if (!CALL_FORMATS.includes(event.format.id) || event.draft.messages.some(({ role }) => role === "user")) return false;
  return Boolean(callOf(recordOf(event)).response);
}

function recordOf(half: Half): Fields {
  return fieldsOf(half.kind === "piece" ? half.piece.value : (half.record ?? tryParseJson(half.source)));
}

/** Gives a response to its request, where one waits. */
function answer(lines: Line[], half: Half, response: Fields): boolean {
  if (!responseApi(fieldsOf(callOf(response).response))) return false;
  const line = requestFor(lines, response);
  if (!line?.request || line.request.half.kind !== half.kind) return false;
  const asked = line.request.half;
  const value = { ...line.request.record, response };
  const source = JSON.stringify(value);
  const event =
    asked.kind === "piece"
      ? { ...asked, piece: { ...asked.piece, value }, size: source.length }
      : readRecord(half.format, value, { file: asked.file, line: asked.line, source }).at(-1);
  if (!event || event.kind === "skipped") return false;
  lines[lines.indexOf(line)] = { event };
  return true;
}

/** By an id that both lines carry. With none, only the line just before can be the request. */
function requestFor(lines: Line[], response: Fields): Line | undefined {
  const last = lines.at(-1);
  const latest = lines.findLast(({ request }) => request)?.request?.record ?? {};
  const isBare = responseApi(response) !== undefined;
  const name = CALL_IDS.find((id) => labelOf(response[id]) && labelOf(latest[id]) && !(isBare && id === "id"));
  return name ? lines.findLast(({ request }) => labelOf(request?.record[name]) === labelOf(response[name])) : last;
}
