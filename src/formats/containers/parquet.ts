import type { AsyncBuffer, FileMetaData, RowGroup } from "hyparquet";
import { checkNesting, TooComplex } from "../json/nesting.ts";
import { parseJson } from "../json/parse.ts";
import type { BadValue, JsonValue } from "../json/pieces.ts";
import { textOf } from "../json/pieces.ts";
import { TOO_LARGE } from "../json/split.ts";
import { UnreadableFile } from "../problem.ts";
import type { Allowance } from "./allowance.ts";
import { BadContainer, readSlice } from "./bytes.ts";
import { LIMITS, sizeText } from "./limits.ts";

/** Older writers do not mark text as such, so bytes are text wherever they are UTF-8. */
const parsers = {
  stringFromBytes(bytes: Uint8Array | undefined): string | undefined {
    const text = bytes && textOf(bytes);
    return bytes && (text ?? placeholder(bytes));
  },
  jsonFromBytes: (bytes: Uint8Array | undefined): unknown => bytes && parseJson(textOf(bytes) ?? ""),
};

/** A record for each row, whose number stands as its line. A row group that cannot be read costs only itself. */
export async function* parquetValues(blob: Blob, allowance: Allowance): AsyncGenerator<JsonValue | BadValue> {
  const { parquetMetadataAsync, parquetReadObjects } = await import("hyparquet");
  const { compressors } = await import("hyparquet-compressors");
  const file = bufferOf(blob);
  let metadata: FileMetaData;
  try {
    metadata = await parquetMetadataAsync(file);
  } catch (error) {
    yield { line: 1, cause: `the Parquet file is cut off, damaged or encrypted (${causeOf(file.failure ?? error)})` };
    return;
  }
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    let rows: unknown[] = [];
    file.failure = undefined;
    try {
      allowance.spend(unpackedSize(group));
      if (rowEnd > rowStart)
        rows = await parquetReadObjects({ file, metadata, compressors, parsers, rowStart, rowEnd });
      if (file.failure || rows.length !== rowEnd - rowStart) throw new Error("some are missing");
    } catch (error) {
      rows = [];
      yield {
        line: rowStart + 1,
        cause: `rows ${rowStart + 1} to ${rowEnd} of the Parquet file cannot be read: ${causeOf(file.failure ?? error)}`,
      };
    }
    for (const [at, row] of rows.entries()) yield recordOf(row, rowStart + at + 1);
    rowStart = rowEnd;
  }
  if (rowStart !== Number(metadata.num_rows)) {
    yield {
      line: rowStart + 1,
      cause: `the Parquet file is damaged: it states ${metadata.num_rows} rows and holds ${rowStart}`,
    };
  }
}

/** hyparquet reads ahead and leaves some failed reads unhandled, which ends a Node process. So no read rejects. */
function bufferOf(blob: Blob): AsyncBuffer & { failure?: unknown } {
  const file: AsyncBuffer & { failure?: unknown } = {
    byteLength: blob.size,
    slice: (start, end = blob.size) =>
      readSlice(blob, start, end).catch((error: unknown) => {
        file.failure = error;
        return new ArrayBuffer(0);
      }),
  };
  return file;
}

/** A run of one value takes next to no bytes in the file, but a slot for each in memory. */
function unpackedSize({ columns, num_rows }: RowGroup): number {
  const sizes = columns.map(
    ({ meta_data }) => Number(meta_data?.total_uncompressed_size ?? 0) + 8 * Number(meta_data?.num_values ?? 0),
  );
  const size = sizes.reduce((sum, one) => sum + Math.abs(one), 64 * Math.abs(Number(num_rows)));
  if (size <= LIMITS.rowGroupBytes) return size;
  throw new BadContainer(
    `the row group unpacks to more than ${sizeText(LIMITS.rowGroupBytes)}, which is the limit: write smaller ones`,
  );
}

function causeOf(error: unknown): string {
  if (error instanceof UnreadableFile && !(error instanceof BadContainer)) throw error;
  return error instanceof Error ? error.message : String(error);
}

function recordOf(row: unknown, line: number): JsonValue | BadValue {
  try {
    const value = jsonSafe(row);
    checkNesting(value);
    const text = JSON.stringify(value);
    return text.length > LIMITS.recordBytes ? { line, cause: TOO_LARGE } : { value, text, line };
  } catch (error) {
    return { line, cause: error instanceof TooComplex ? error.message : TOO_LARGE };
  }
}

function jsonSafe(value: unknown): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (typeof value !== "object" || value === null) return value ?? null;
  if (value instanceof Date) return value.toJSON();
  if (value instanceof Uint8Array) return placeholder(value);
  if (Symbol.iterator in value) return Array.from(value as Iterable<unknown>, jsonSafe);
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, jsonSafe(field)]));
}

function placeholder(bytes: Uint8Array): string {
  return `[${bytes.length} bytes]`;
}
