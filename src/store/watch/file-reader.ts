import { sum } from "d3-array";
import { type Part, rowMappingOf, storedPartsOf, takesLines, tiedTo } from "../../engine/watch/parts.ts";
import { type Additions, additionsIn, isSpan, joinParts, linesAfter, textOf } from "../../engine/watch/reading.ts";
import { documentsOf } from "../../formats/containers/documents.ts";
import { MB } from "../../formats/containers/limits.ts";
import { joinedFormatOf } from "../../formats/glance.ts";
import type { Mapping } from "../../formats/mapping/mapping.ts";
import type { Problem } from "../../formats/problem.ts";
import { readFiles } from "../../formats/read.ts";
import { UNKNOWN_SCALE } from "../../formats/scoring/scale.ts";
import type { Instruction } from "../../transcript/conversation.ts";
import { chunksOf, inputOf } from "../files.ts";
import type { FileReport, ImportFile } from "../model.ts";
import type { Reading } from "./change.ts";
import { type Cursor, cursorAt } from "./cursor.ts";
import type { Feed, Fetched } from "./feed.ts";
import type { Held, Holdings } from "./holdings.ts";

/** What is known of the watched files. */
export interface Known {
  holdings: Holdings;
  /** By the name under which the command serves each. */
  cursors: Map<string, Cursor>;
  reports: FileReport[];
  mappings: Mapping[];
}

export interface FileReading extends Omit<Reading, "isLabelled"> {
  cursors: Cursor[];
  problems: Problem[];
  instructions: Instruction[];
  /** The files that were read from their start, whose earlier problems no longer hold. */
  whole: ImportFile[];
}

/** Up to here, a file whose lines depend on each other is read again from memory, which settles every doubt at little cost. */
const SMALL_BYTES = MB;
/** Beyond this, an agent's log is joined only with the files that name its session. */
const COMPANION_BYTES = 4 * MB;
const MOST_KEPT_FILES = 50;
const MOST_LOOSE_SPANS = 10_000;
/** How far back the spans are sought that were waiting for their trace when the page last ran. */
const LOOSE_BYTES = MB;

/** Reads what has changed in one file, and no more of the rest than that needs. */
export class FileReader {
  /** What is said of the spans that wait, such as that they hold no messages. */
  looseProblems: Problem[] = [];
  /** The spans that are in no conversation yet. */
  private loose: Part[] = [];
  /** The bytes of files that have to be read whole, so that only what they gain is fetched. */
  private readonly kept = new Map<string, Fetched>();

  constructor(
    private readonly feed: Feed,
    private readonly smallBytes = SMALL_BYTES,
  ) {}

  /** `file` is the name under which its conversations are kept. Null where it has gone. */
  async read(known: Known, name: string, file: string, isAppended: boolean): Promise<FileReading | null> {
    const before = known.cursors.get(name);
    const isNew = !before && name === file;
    const fetched = await this.feed.read(name, {
      after: isAppended ? before : undefined,
      inSteps: isAppended || isNew,
    });
    if (!fetched) return null;
    const { start, isLines } = fetched;
    const goesOn = isNew || (isAppended && start === before?.end);
    const cursor = cursorAt(fetched, (start > 0 ? (before?.lines ?? 0) : 0) + fetched.lines, file);
    const own = known.holdings.all.filter(({ record }) => record.file === file);
    let additions: Additions | null = null;
    if ([...new Set(own.map(({ record }) => record.format))].every(takesLines)) {
      if (goesOn && isLines && (start === 0 || before?.isLines))
        additions = await this.linesIn(known, own, fetched, cursor);
      else if (start === 0) additions = await spansIn(known, fetched, file);
    }
    return (additions && (await this.join(known, additions, cursor))) ?? this.readWhole(known, fetched, cursor, goesOn);
  }

  /** Takes in again the last spans of a file. Those that are stored already change nothing. */
  async recallLoose(known: Known, cursor: Cursor): Promise<FileReading | null> {
    const fetched = await this.feed.read(cursor.name, { after: cursor, back: LOOSE_BYTES });
    if (fetched?.end !== cursor.end || fetched.check !== cursor.check) return null;
    const document = linesAfter(cursor.file, cursor.lines - fetched.lines, chunksOf(fetched.blob));
    const additions = await additionsIn(document, { mappings: known.mappings, isKnown: true, allows: isSpan });
    return additions && this.join(known, { ...additions, problems: [] }, cursor);
  }

  private async linesIn(
    known: Known,
    own: Held[],
    fetched: Fetched,
    { file, lines }: Cursor,
  ): Promise<Additions | null> {
    const last = own.at(-1);
    const joins = fetched.end > this.smallBytes || own.some(({ record }) => record.isRetired);
    const [, source] = (joins && last && (await known.holdings.sourcesOf([last]).next()).value) || [];
    return additionsIn(linesAfter(file, lines - fetched.lines, chunksOf(fetched.blob)), {
      mappings: known.mappings,
      rows: source && rowMappingOf(source),
      isKnown: known.reports.some(({ name, formats, scored }) => name === file && formats.length > 0 && !scored),
      allows: (part) => joins || part.ties.names.length === 0 || isSpan(part),
    });
  }

  /** Joins new parts with the stored conversations that they belong to. Null where that takes the whole file. */
  private async join(known: Known, { parts, problems }: Additions, cursor: Cursor): Promise<FileReading | null> {
    const { holdings } = known;
    const { name, file } = cursor;
    const spans = parts.filter(isSpan);
    const others = parts.filter((part) => !isSpan(part) && part.ties.names.length > 0);
    const tied = new Set([
      ...(spans.length > 0 ? tiedTo<Held | Part>(spans, [...(await holdings.withTies()), ...this.loose]) : []),
      ...(others.length > 0 ? tiedTo(others, await holdings.withTies(file)) : []),
    ]);
    const earlier = [...tied].filter((one) => "record" in one);
    const recalled: Part[][] = [];
    const rowFormat = others.find(({ event }) => event.kind === "piece")?.event.format;
    const written = new Set(earlier.some(({ record }) => record.isRetired) ? others.map(textOf) : []);
    for await (const [, source] of holdings.sourcesOf(earlier)) {
      const own = storedPartsOf(source, rowFormat);
      // A file that was emptied may be written again from its start.
      if (!(source.isRetired && own[0] && written.has(textOf(own[0])))) recalled.push(own);
    }
    const inUse = holdings.all.filter((held) => held.record.file === file && !held.record.isRetired && !tied.has(held));
    const keys = new Set(inUse.map(({ record }) => record.key));
    const scale = inUse.find(({ record }) => record.scale)?.record.scale;
    const all = [...recalled.flat(), ...this.loose.filter((part) => tied.has(part)), ...parts];
    const joined = await joinParts(
      all,
      (one) => (one === file ? scale : undefined),
      (one, key) => one === file && keys.has(key),
    );
    // A score beyond 1 puts the earlier ones on another scale too.
    if (!scale && spans.length === 0 && joined.runs.some(({ source }) => source.scale)) return null;
    this.loose = [...this.loose.filter((part) => !tied.has(part)), ...joined.loose].slice(-MOST_LOOSE_SPANS);
    if (spans.length > 0) this.looseProblems = joined.looseProblems;
    const pastOf = name === file ? undefined : file;
    const reading = { runs: joined.runs, earlier, relation: "grown", pastOf } as const;
    return { ...reading, cursors: [cursor], problems: [...problems, ...joined.problems], instructions: [], whole: [] };
  }

  private async readWhole(
    known: Known,
    fetched: Fetched,
    cursor: Cursor,
    goesOn: boolean,
  ): Promise<FileReading | null> {
    const { holdings, mappings } = known;
    const own = await this.whole(fetched.name, fetched, known.cursors.get(fetched.name));
    if (!own) return null;
    const { file } = cursor;
    const read = new Map([[file, own]]);
    for (const other of await this.companionsOf(known, { name: file, blob: own.blob }, cursor)) {
      const bytes = await this.whole(other.name);
      if (bytes) read.set(other.file, bytes);
    }
    const whole = [...read].map(([name, { blob }]) => ({ name, blob })).sort((a, b) => (a.name < b.name ? -1 : 1));
    const isRead = ({ record }: Held): boolean => whole.some(({ name }) => `${record.file}/`.startsWith(`${name}/`));
    const pastOf = cursor.name === file ? undefined : file;
    const earlier = holdings.all.filter((held) => isRead(held) && (pastOf !== undefined || !held.record.isRetired));
    const scales = new Map(
      earlier.map(({ record }) => [record.file, record.scale] as const).filter(([, scale]) => scale),
    );
    const scaleOf = (name: string): string | undefined =>
      scales.get(name) === UNKNOWN_SCALE ? undefined : scales.get(name);
    const cursors = [...read].map(([name, bytes]) => cursorAt(bytes, bytes.lines, name));
    const reading: FileReading = {
      runs: [],
      problems: [],
      instructions: [],
      earlier,
      relation: "rewritten",
      pastOf,
      cursors,
      whole,
    };
    const inputs = whole.filter(({ blob }) => blob.size > 0).map((one) => inputOf(one));
    for await (const event of readFiles(inputs, mappings, { scaleOf })) {
      if (event.kind === "conversation") reading.runs.push(event);
      else if (event.kind === "instruction") reading.instructions.push(event.instruction);
      else reading.problems.push(event);
    }
    if (pastOf !== undefined) reading.relation = "rotated";
    else if (goesOn && reading.runs.length > 0) reading.relation = "grown";
    return reading;
  }

  /** All the bytes of a file. `latest` is what was fetched of it just now, after `before`. */
  private async whole(name: string, latest?: Fetched, before?: Cursor): Promise<Fetched | null> {
    const kept = this.kept.get(name);
    const isUsable =
      latest && !latest.hasMore && (latest.start === 0 || (kept?.end === latest.start && kept.check === before?.check));
    const rest = isUsable ? latest : await this.feed.read(name, { after: latest?.start === 0 ? undefined : kept });
    if (!rest) return null;
    const joined = kept && rest.start > 0 && { blob: new Blob([kept.blob, rest.blob]), lines: kept.lines + rest.lines };
    const all = { ...rest, ...joined, start: 0 };
    this.kept.delete(name);
    this.kept.set(name, all);
    for (const old of [...this.kept.keys()].slice(0, -MOST_KEPT_FILES)) this.kept.delete(old);
    return all;
  }

  /** The other files that may hold parts of its conversations: sub-agents, resumed sessions, the requests of a batch. */
  private async companionsOf({ cursors, reports }: Known, own: ImportFile, { name }: Cursor): Promise<Cursor[]> {
    const format = await joinedFormatOf(inputOf(own));
    if (!format) return [];
    // A file that has given nothing yet may have been waiting for this one.
    const isAlike = ({ formats }: FileReport): boolean => formats.length === 0 || formats.includes(format.name);
    const files = new Set(reports.filter(isAlike).map((report) => report.name));
    const alike = [...cursors.values()].filter(
      (other) => other.name !== name && other.file !== own.name && files.has(other.file),
    );
    if (!format.gather?.claimsFile || sum(alike, ({ size }) => size) < COMPANION_BYTES) return alike;
    const related = new Set(await this.feed.related(name));
    return alike.filter((other) => related.has(other.name));
  }
}

/** A file of spans in any layout, which are joined with the stored ones whichever file those came from. */
async function spansIn({ mappings }: Known, { blob }: Fetched, name: string): Promise<Additions | null> {
  const found: Additions[] = [];
  for await (const document of documentsOf(inputOf({ name, blob }))) {
    const additions = await additionsIn(document, { mappings, isKnown: false, allows: isSpan });
    if (!additions) return null;
    found.push(additions);
  }
  const parts = found.flatMap((own) => own.parts);
  return parts.length > 0 ? { parts, problems: found.flatMap(({ problems }) => problems) } : null;
}
