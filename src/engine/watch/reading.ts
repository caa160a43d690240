import { isLoneResponse } from "../../formats/api/log-lines.ts";
import type { Document } from "../../formats/containers/documents.ts";
import type { ConversationEvent, RecordEvent } from "../../formats/events.ts";
import { isBrokenRun, skipped } from "../../formats/foreign.ts";
import type { Piece } from "../../formats/format.ts";
import { Gatherer } from "../../formats/gather.ts";
import { contentHash, loadHasher } from "../../formats/identity.ts";
import { joinSessions } from "../../formats/join.ts";
import { type BadValue, type JsonValue, parsePiece } from "../../formats/json/pieces.ts";
import { lineSplitter } from "../../formats/json/split.ts";
import type { Chunks } from "../../formats/json/values.ts";
import type { Mapping } from "../../formats/mapping/mapping.ts";
import type { Problem } from "../../formats/problem.ts";
import { conversationEvent } from "../../formats/read.ts";
import { readRecords } from "../../formats/records.ts";
import { onOwnScales } from "../../formats/scoring/one-scale.ts";
import { type Part, partsOf } from "./parts.ts";

/** What some new bytes hold, before it is joined to what came earlier. */
export interface Additions {
  parts: Part[];
  problems: Problem[];
}

/** Some lines of a JSONL file, numbered as in the file. */
export function linesAfter(name: string, linesBefore: number, chunks: Chunks): Document {
  async function* values(): AsyncGenerator<JsonValue | BadValue> {
    const splitter = lineSplitter();
    const parsed = (pieces: ReturnType<typeof splitter.end>): (JsonValue | BadValue)[] =>
      pieces.flatMap((piece) => parsePiece({ ...piece, line: piece.line + linesBefore }) ?? []);
    for await (const chunk of chunks) yield* parsed(splitter.push(chunk));
    yield* parsed(splitter.end());
  }
  return { name, values: values() };
}

export function isSpan({ event }: Part): boolean {
  return event.kind === "piece" && event.piece.isSpan === true;
}

interface Context {
  mappings: Mapping[];
  /** The mapping of the file's earlier rows. */
  rows?: Mapping;
  /** Whether the file is known to hold transcripts, so that a line that is none costs only itself. */
  isKnown: boolean;
  allows(part: Part): boolean;
}

/** Null where they can be understood only with the whole of their file. */
export async function additionsIn(document: Document, context: Context): Promise<Additions | null> {
  const { mappings, rows, isKnown, allows } = context;
  const { parts, problems }: Additions = { parts: [], problems: [] };
  for await (const event of readRecords(document, rows ? [rows, ...mappings] : mappings)) {
    if (event.kind === "instruction") return null;
    if (event.kind === "foreign") {
      if (isBrokenRun(event) || (!isKnown && parts.length === 0)) return null;
      problems.push(skipped(document.name, event));
    } else if ("cause" in event) problems.push(event);
    else {
      const own = newPartsOf(event, rows);
      if (!own?.every(allows)) return null;
      for (const part of own) parts.push(part);
    }
  }
  return { parts, problems };
}

/** A response needs the line of its request, and a record that cannot be cut up is reported by the usual reading. */
function newPartsOf(event: Part["event"], rows?: Mapping): Part[] | null {
  try {
    return event.kind === "draft" && isLoneResponse(event) ? null : partsOf(event, rows);
  } catch {
    return null;
  }
}

interface Joined {
  runs: ConversationEvent[];
  problems: Problem[];
  /** The spans that are in no conversation yet, and what is said of them. */
  loose: Part[];
  looseProblems: Problem[];
}

/** Makes conversations of parts, as a reading of their whole files would. `isTaken` tells of the keys in use. */
export async function joinParts(
  given: Part[],
  scaleOf: (file: string) => string | undefined,
  isTaken: (file: string, key: string) => boolean,
): Promise<Joined> {
  const hasher = await loadHasher();
  // An exporter sends a batch again when its acknowledgement is lost.
  const seen = new Set<string>();
  const parts = given.filter((part) => !isSpan(part) || seen.size < seen.add(textOf(part)).size);
  const used = new Set<Piece>();
  const gatherer = new Gatherer((pieces) => pieces.forEach(used.add, used));
  const events: RecordEvent[] = [];
  async function* each(): AsyncGenerator<RecordEvent> {
    for (const { event } of parts) yield event;
  }
  for await (const event of joinSessions(each())) for (const done of gatherer.add(event)) events.push(done);
  const joined: Joined = { runs: [], problems: [], loose: [], looseProblems: [] };
  const made = new Set<string>();
  for (const event of onOwnScales([...events, ...gatherer.end("import")], scaleOf)) {
    if ("cause" in event) joined.problems.push(event);
    if (event.kind !== "draft") continue;
    const { draft, file } = event;
    const hash = contentHash(draft, hasher);
    let key = hash;
    for (let count = 2; !draft.key && (made.has(file + key) || isTaken(file, key)); count++) key = `${hash}-${count}`;
    made.add(file + key);
    joined.runs.push(conversationEvent(event, key, hasher));
  }
  const loose = parts.filter((part) => isSpan(part) && !used.has(pieceOf(part) as Piece));
  const looseLines = new Set(loose.map((part) => `${pieceOf(part)?.file} ${pieceOf(part)?.line}`));
  const isOfLoose = ({ kind, file, line }: Problem): boolean => kind === "warning" && looseLines.has(`${file} ${line}`);
  const { runs, problems } = joined;
  return {
    runs,
    loose,
    problems: problems.filter((one) => !isOfLoose(one)),
    looseProblems: problems.filter(isOfLoose),
  };
}

export function textOf({ event }: Part): string {
  return event.kind === "piece" ? JSON.stringify(event.piece.value) : event.source;
}

function pieceOf({ event }: Part): Piece | undefined {
  return event.kind === "piece" ? event.piece : undefined;
}
