import { sum } from "d3-array";
import { countOf } from "../grouping.ts";
import { type Codec, type Reader, struct } from "./codecs.ts";
import { COLUMN_NAMES, COLUMNS, type Columns, type Digest } from "./columns.ts";

/**
 * Digests as columns, to be stored or sent between threads. All their numbers lie in one buffer, since reading a block
 * from IndexedDB costs by the object as well as by the byte.
 */
export interface PackedDigests {
  count: number;
  /** How many are listed but not yet analysed. */
  waiting: number;
  buffer: ArrayBuffer;
  /** For each array in the buffer: its place in `ARRAYS`, where it starts, and its length. */
  layout: number[];
  values: unknown[];
}

const ARRAYS = [Uint8Array, Uint16Array, Uint32Array, Float64Array] as const;
const table = struct(COLUMNS);

/** The place in `ARRAYS` of the narrowest that holds these numbers. */
function narrowest(numbers: number[]): 0 | 1 | 2 | 3 {
  let bits = 0;
  for (const number of numbers) {
    if (number !== number >>> 0) return 3;
    bits |= number;
  }
  return bits >>> 8 === 0 ? 0 : bits >>> 16 === 0 ? 1 : 2;
}

export type Packed = Pick<PackedDigests, "buffer" | "layout" | "values">;

export function packDigests(digests: Digest[]): PackedDigests {
  return { count: digests.length, waiting: countOf(digests, ({ waiting }) => waiting), ...pack(table, digests) };
}

export function pack<Value>(codec: Codec<Value>, items: Value[]): Packed {
  const arrays: number[][] = [];
  const values: unknown[] = [];
  codec.pack(items, {
    numbers: (numbers) => arrays.push(numbers),
    value: (value) => values.push(value),
  });
  let size = 0;
  const placed = arrays.map((numbers) => {
    const type = narrowest(numbers);
    const width = ARRAYS[type].BYTES_PER_ELEMENT;
    const start = Math.ceil(size / width) * width;
    size = start + width * numbers.length;
    return { numbers, type, start };
  });
  const buffer = new ArrayBuffer(size);
  for (const { numbers, type, start } of placed) new ARRAYS[type](buffer, start, numbers.length).set(numbers);
  const layout = placed.flatMap(({ numbers, type, start }) => [type, start, numbers.length]);
  return { buffer, layout, values };
}

export function unpack<Value, Read extends Reader<Value>>(
  codec: Codec<Value, Read>,
  { buffer, layout, values }: Packed,
): Read {
  let [array, value] = [0, 0];
  return codec.unpack({
    numbers() {
      const [type = 0, start, length] = layout.slice(array, array + 3);
      array += 3;
      return new (ARRAYS[type] ?? Float64Array)(buffer, start, length);
    },
    value: <Part>() => values[value++] as Part,
  });
}

const unpacked = new WeakMap<PackedDigests, ReturnType<typeof table.unpack>>();

function readerOf(packed: PackedDigests): ReturnType<typeof table.unpack> {
  const reader = unpacked.get(packed) ?? unpack(table, packed);
  unpacked.set(packed, reader);
  return reader;
}

/** A block that stands for several, and is read through these columns. It cannot be stored, or sent to a thread. */
export function withColumns(blocks: PackedDigests[], parts: Columns): PackedDigests {
  const [count, waiting] = [sum(blocks, (one) => one.count), sum(blocks, (one) => one.waiting)];
  const joined = { count, waiting, buffer: new ArrayBuffer(0), layout: [], values: [] };
  const read = (at: number): Digest =>
    Object.fromEntries(COLUMN_NAMES.map((name) => [name, parts[name](at)])) as Digest;
  unpacked.set(joined, Object.assign(read, { parts }));
  return joined;
}

export function columnsOf(packed: PackedDigests): Columns {
  return readerOf(packed).parts;
}

export function digestAt(packed: PackedDigests, at: number): Digest {
  return readerOf(packed)(at);
}

/** The names of the metadata fields that any of these conversations has. */
export function metadataNames(blocks: PackedDigests[]): string[] {
  return [...new Set(blocks.flatMap((block) => columnsOf(block).metadata.stored.items.parts.name.distinct))];
}
