import { sum } from "d3-array";
import { pooled } from "../grouping.ts";

/** Takes what columns are made of, in order. */
export interface Writer {
  numbers(values: number[]): void;
  /** Anything that can be cloned. */
  value(value: unknown): void;
}

/** Gives back, in the same order, what a writer took. */
export interface Source {
  numbers(): ArrayLike<number>;
  value<Value>(): Value;
}

/** Reads the value of the row at a position in its block. */
export type Reader<Value> = (at: number) => Value;

/** How the values of one column are stored. */
export interface Codec<Value, Read extends Reader<Value> = Reader<Value>> {
  pack(values: Value[], to: Writer): void;
  unpack(from: Source): Read;
}

export const number: Codec<number> = {
  pack: (values, to) => to.numbers(values),
  unpack(from) {
    const values = from.numbers();
    return (at) => values[at] ?? 0;
  },
};

/** A column of nulls alone takes no room. */
export const nullable: Codec<number | null> = {
  pack: (values, to) => to.numbers(values.some((one) => one !== null) ? values.map((one) => one ?? Number.NaN) : []),
  unpack(from) {
    const values = from.numbers();
    return (at) => {
      const value = values[at] ?? Number.NaN;
      return Number.isNaN(value) ? null : value;
    };
  },
};

/** Dictionary encoding, for values that repeat. `revive` makes a value that was cloned its old self. */
export function coded<Value>(revive?: (value: Value) => Value): Codec<Value, Reader<Value> & { distinct: Value[] }> {
  return {
    pack(values, to) {
      const codes = new Map<Value, number>();
      to.numbers(values.map((value) => codes.get(value) ?? codes.set(value, codes.size).size - 1));
      to.value([...codes.keys()]);
    },
    unpack(from) {
      const codes = from.numbers();
      const stored = from.value<Value[]>();
      const distinct = revive ? stored.map(revive) : stored;
      return Object.assign((at: number) => distinct[codes[at] ?? 0] as Value, { distinct });
    },
  };
}

/** For objects that few rows have. */
export function sparse<Value>(usual: Value, isUsual: (value: Value) => boolean): Codec<Value> {
  return {
    pack: (values, to) => to.value(new Map(values.flatMap((value, at) => (isUsual(value) ? [] : [[at, value]])))),
    unpack(from) {
      const values = from.value<Map<number, Value>>();
      return (at) => values.get(at) ?? usual;
    },
  };
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** In UTF-8, so that no string is made until it is read. */
export const text: Codec<string> = {
  pack(values, to) {
    const encoder = new TextEncoder();
    const room = new Uint8Array(3 * sum(values, ({ length }) => length));
    let end = 0;
    to.numbers([0, ...values.map((value) => (end += encoder.encodeInto(value, room.subarray(end)).written))]);
    to.value(room.slice(0, end));
  },
  unpack(from) {
    const starts = from.numbers();
    const bytes = from.value<Uint8Array>();
    return (at) => decoder.decode(bytes.subarray(starts[at], starts[at + 1]));
  },
};

/** The lists lie end to end, so `items` can read from `start(at)` up to `start(at + 1)` without making a list. */
type ListReader<Item, Read> = Reader<Item[]> & { start: Reader<number>; size: Reader<number>; items: Read };

export function list<Item, Read extends Reader<Item>>(codec: Codec<Item, Read>): Codec<Item[], ListReader<Item, Read>> {
  return {
    pack(lists, to) {
      let end = 0;
      to.numbers([0, ...lists.map(({ length }) => (end += length))]);
      codec.pack(pooled(lists), to);
    },
    unpack(from) {
      const start = number.unpack(from);
      const items = codec.unpack(from);
      const read = (at: number): Item[] => {
        const values: Item[] = [];
        for (let item = start(at), end = start(at + 1); item < end; item++) values.push(items(item));
        return values;
      };
      return Object.assign(read, { start, size: (at: number) => start(at + 1) - start(at), items });
    },
  };
}

type Codecs = Record<string, Codec<unknown>>;
export type Readers<Parts extends Codecs> = { [Name in keyof Parts]: ReturnType<Parts[Name]["unpack"]> };
export type ValueOf<Parts extends Codecs> = { [Name in keyof Parts]: ReturnType<Readers<Parts>[Name]> };

/** A column for each property. `parts` reads one of them without making the object. */
export function struct<Parts extends Codecs>(
  codecs: Parts,
): Codec<ValueOf<Parts>, Reader<ValueOf<Parts>> & { parts: Readers<Parts> }> {
  const entries = Object.entries(codecs);
  return {
    pack(values, to) {
      for (const [name, codec] of entries) {
        codec.pack(
          values.map((value) => value[name]),
          to,
        );
      }
    },
    unpack(from) {
      const readers = entries.map(([name, codec]) => [name, codec.unpack(from)] as const);
      const read = (at: number): ValueOf<Parts> => {
        const value: Record<string, unknown> = {};
        for (const [name, part] of readers) value[name] = part(at);
        return value as ValueOf<Parts>;
      };
      return Object.assign(read, { parts: Object.fromEntries(readers) as Readers<Parts> });
    },
  };
}

/** Stores values as another codec stores something that they can be turned into and back. */
export function mapped<Value, Stored, Read extends Reader<Stored>>(
  codec: Codec<Stored, Read>,
  store: (value: Value) => Stored,
  restore: (stored: Stored) => Value,
): Codec<Value, Reader<Value> & { stored: Read }> {
  return {
    pack: (values, to) => codec.pack(values.map(store), to),
    unpack(from) {
      const stored = codec.unpack(from);
      return Object.assign((at: number) => restore(stored(at)), { stored });
    },
  };
}
