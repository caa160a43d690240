import type { Codec } from "../query/table/codecs.ts";
import { COLUMN_NAMES, COLUMNS, type Columns } from "../query/table/columns.ts";
import { columnsOf, type PackedDigests, pack, unpack, withColumns } from "../query/table/packed.ts";

/** Where a store puts what it needs only later. */
export interface Spool {
  put<Value>(value: Value): () => Value;
  putBytes(bytes: Uint8Array): Pick<Uint8Array, "subarray">;
}

export const IN_MEMORY: Spool = { put: (value) => () => value, putBytes: (bytes) => bytes };

/** Joins blocks into one that lies in the spool. A command reads few of the columns, and only those come back. */
export function spooled(blocks: PackedDigests[], spool: Spool): PackedDigests {
  const columns = {} as Columns;
  for (const name of COLUMN_NAMES) {
    const values: unknown[] = [];
    for (const block of blocks) {
      const read = columnsOf(block)[name];
      for (let at = 0; at < block.count; at++) values.push(read(at));
    }
    const codec = COLUMNS[name] as Codec<unknown>;
    const { values: parts, ...numbers } = pack(codec, values);
    const texts = parts.map((part) => (part instanceof Uint8Array ? spool.putBytes(part) : null));
    const load = spool.put({ ...numbers, values: parts.map((part, at) => (texts[at] ? null : part)) });
    defineLazily(columns, name, codec, load, texts);
  }
  return withColumns(blocks, columns);
}

/** Titles and ids stay in the spool even then, and are read from there one by one. */
function defineLazily(
  columns: Columns,
  name: string,
  codec: Codec<unknown>,
  load: () => ReturnType<typeof pack>,
  texts: unknown[],
): void {
  const get = (): unknown => {
    const packed = load();
    const value = unpack(codec, { ...packed, values: packed.values.map((part, at) => texts[at] ?? part) });
    Object.defineProperty(columns, name, { value });
    return value;
  };
  Object.defineProperty(columns, name, { get, configurable: true });
}
