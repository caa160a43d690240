import { INTEGER, type Integers, LIST, type PackedDigests, TEXT } from "./packed.ts";

/** The blocks without the digests at some positions, which count on from one block to the next. */
export function withoutRuns(blocks: PackedDigests[], dropped: Set<number>): PackedDigests[] {
  let next = 0;
  return blocks
    .map((block) => withoutDigests(block, new Set(block.keys.flatMap((_, at) => (dropped.has(next++) ? at : [])))))
    .filter(({ keys }) => keys.length > 0);
}

/** The block without the digests at some positions. */
export function withoutDigests(packed: PackedDigests, dropped: Set<number>): PackedDigests {
  if (dropped.size === 0) return packed;
  const size = packed.keys.length;
  const kept = [...packed.keys.keys()].filter((at) => !dropped.has(at));
  const isKept = (_: unknown, at: number): boolean => !dropped.has(at % size);
  const integer = (column: number, at: number): number => packed.integers[column * size + at] ?? 0;
  const moved = <Value>(values: Map<number, Value>): Map<number, Value> =>
    new Map(kept.flatMap((at, place) => (values.has(at) ? [[place, values.get(at) as Value]] : [])));
  const lists = packed.lists.map((list, column) => spans(list, packed.listStarts.subarray(column * (size + 1)), kept));
  const texts = Object.values(TEXT).flatMap((column) => kept.map((at) => column * size + at));
  const text = spans(packed.text, packed.textStarts, texts);
  const fields = packed.fields.map((field) => ({ ...field, present: 0 }));
  for (const [at, code] of lists[LIST.metadata]?.values.entries() ?? []) {
    const field = at % 2 === 0 && fields[code];
    if (field) field.present++;
  }
  const sources: PackedDigests["sources"] = new Map();
  for (const at of kept) {
    const [file, readFrom] = [INTEGER.file, INTEGER.readFrom].map((column) => packed.names[integer(column, at)]);
    sources.set(file ?? "", (sources.get(file ?? "") ?? new Set()).add(readFrom ?? undefined));
  }
  return {
    ...packed,
    keys: packed.keys.filter(isKept),
    waiting: kept.filter((at) => integer(INTEGER.waiting, at)).length,
    integers: packed.integers.filter(isKept),
    reals: packed.reals.filter(isKept),
    lists: lists.map(({ values }) => values),
    listStarts: new Uint32Array(lists.flatMap(({ starts }) => starts)),
    text: text.values,
    textStarts: new Uint32Array(text.starts),
    fields,
    sources,
    labels: moved(packed.labels),
    judges: moved(packed.judges),
  };
}

/** Some of the spans that lie end to end in `all`, again end to end. */
function spans<Values extends Integers>(
  all: Values,
  from: Integers,
  wanted: number[],
): { values: Values; starts: number[] } {
  const values = all.slice();
  const starts = [0];
  let end = 0;
  for (const at of wanted) {
    const span = all.subarray(from[at], from[at + 1]);
    values.set(span, end);
    end += span.length;
    starts.push(end);
  }
  return { values: values.slice(0, end) as Values, starts };
}
