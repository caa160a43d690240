import { type DraftRecord, type PieceRecord, readRecord, type SourceRecord } from "../../formats/events.ts";
import { type Fields, fieldsOf, isObject, labelOf, listOf } from "../../formats/fields.ts";
import type { Format, Ties } from "../../formats/format.ts";
import { session, storedFormat } from "../../formats/formats.ts";
import { parseJson } from "../../formats/json/parse.ts";
import { mapped, mappedFormat } from "../../formats/mapping/mapped.ts";
import { type Mapping, mappingSchema } from "../../formats/mapping/mapping.ts";
import { isNamed, NAMES } from "../../formats/mapping/names.ts";
import { valueAt } from "../../formats/mapping/paths.ts";

/** A span, a row or a request: one of the records that a conversation is joined from. */
export interface Part {
  event: DraftRecord | PieceRecord;
  ties: Ties;
}

type StoredSource = SourceRecord & { file: string };

export function holdsSpans(format: string): boolean {
  return storedFormat(format)?.gather?.spans !== undefined;
}

/** Whether conversations of this format can take a new line without the others of their file. */
export function takesLines(format: string): boolean {
  return holdsSpans(format) || !storedFormat(format)?.gather;
}

/** Null for a piece that cannot be placed without its whole file. `rows` is the mapping of the file's earlier rows. */
export function partsOf(event: DraftRecord | PieceRecord, rows?: Mapping): Part[] | null {
  if (event.kind === "draft") return [{ event, ties: { names: event.draft.session ? [event.draft.session] : [] } }];
  const { format, piece } = event;
  const { spans } = format.gather ?? {};
  if (spans) {
    const values = piece.isSpan ? [piece.value] : spans.split(piece.value);
    return values.map((value) => ({
      event: { ...event, piece: { ...piece, value, isSpan: true }, size: event.size / values.length },
      ties: spans.tiesOf(value),
    }));
  }
  const id = format.id === mapped.id && labelOf(valueAt(piece.value, rows?.id))?.trim();
  return id ? [{ event, ties: { names: [id] } }] : null;
}

/** The mapping of a stored conversation that was joined from rows, where its id is all that they need to be read again. */
export function rowMappingOf({ format, text }: StoredSource): Mapping | undefined {
  if (format !== mapped.id) return undefined;
  const { mapping: written, settled } = fieldsOf(parseJson(text));
  const mapping = mappingSchema.safeParse(written).data;
  const { cast, lost } = fieldsOf(settled);
  const isPlain = mapping?.id && !isNamed(mapping.id, NAMES.perhapsId) && !cast && lost === undefined;
  return isPlain && mappedFormat(mapping, "", []).gather ? { ...mapping, records: undefined } : undefined;
}

/** Takes a stored conversation apart again. Rows need `rowFormat`, by which they are gathered with the new ones. */
export function storedPartsOf(source: StoredSource, rowFormat = mapped): Part[] {
  const { file, line, text } = source;
  const format = storedFormat(source.format);
  const record = parseJson(text) as Fields;
  const rows = rowMappingOf(source);
  const listed = (name: string): Fields[] => listOf(record[name], name).filter(isObject);
  const pieces = (name: string, own: Format, isSpan?: true): Part[] =>
    listed(name).flatMap(
      (value) => partsOf({ kind: "piece", format: own, piece: { value, file, line, isSpan }, size: 0 }, rows) ?? [],
    );
  const request = (own: Format | undefined, value: Fields, written: string): Part[] =>
    (own ? readRecord(own, fieldsOf(value), { file, line, source: written }) : []).flatMap(
      (event) => (event.kind === "draft" && partsOf(event)) || [],
    );
  if (format?.gather?.spans) return pieces("spans", format, true);
  if (rows) return pieces("records", rowFormat);
  if (format !== session) return request(format, record, text);
  const formats = listOf(record.formats, "formats").map(String);
  return listed("requests").flatMap((value, at) =>
    request(storedFormat(formats[at] ?? ""), value, JSON.stringify(value)),
  );
}

export function tiesOfAll(parts: Part[]): Required<Ties> {
  const all = (side: keyof Ties): string[] => [...new Set(parts.flatMap(({ ties }) => ties[side] ?? []))];
  return { names: all("names"), from: all("from"), to: all("to") };
}

/** Thousands of conversations can open alike, and a new turn goes on from one of the latest. */
const MOST_ALIKE = 20;

/** Those of the candidates that share a tie with the parts, or a name with one that does. The latest come last. */
export function tiedTo<Tied extends { ties?: Ties }>(parts: Part[], candidates: Tied[]): Set<Tied> {
  const own = tiesOfAll(parts);
  const names = new Set(own.names);
  const wanted = (points: string[]): ((point: string) => boolean) => {
    const left = new Map(points.map((point) => [point, MOST_ALIKE + parts.length]));
    return (point) => {
      const count = left.get(point) ?? 0;
      if (count > 0) left.set(point, count - 1);
      return count > 0;
    };
  };
  const [leadsHere, followsOn] = [wanted(own.from), wanted(own.to)];
  const found = new Set<Tied>();
  for (let before = -1; found.size > before; ) {
    const isFirst = before < 0;
    before = found.size;
    for (const one of candidates.toReversed()) {
      const { ties } = one;
      if (!ties || found.has(one)) continue;
      const isLinked = isFirst && (ties.to?.some(leadsHere) || ties.from?.some(followsOn));
      if (!isLinked && !ties.names.some((name) => names.has(name))) continue;
      found.add(one);
      for (const name of ties.names) names.add(name);
    }
  }
  return new Set([...found].reverse());
}
