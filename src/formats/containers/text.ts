import type { BadValue, JsonValue } from "../json/pieces.ts";
import { type Chunks, HEAD_BYTES, jsonValues } from "../json/values.ts";
import { BadContainer, ByteReader } from "./bytes.ts";

/** The values of a text file: JSON in any layout, or the rows of a table. */
export async function textValues(chunks: Chunks): Promise<AsyncIterable<JsonValue | BadValue>> {
  const reader = new ByteReader(chunks);
  const head = await reader.peek(HEAD_BYTES);
  const text = new TextDecoder().decode(head);
  if (!/^\s*([[{]|<!doctype|$)/.test(text)) {
    const [{ findLayout }, { tableValues }] = await Promise.all([import("./csv/layout.ts"), import("./csv/table.ts")]);
    const layout = findLayout(text, head.length < HEAD_BYTES);
    if (layout) return tableValues(reader.rest(), layout);
  }
  return jsonValues(reader.rest());
}

/** The values that came out of a container before it failed, and then the cause. */
export async function* salvaged(chunks: Chunks): AsyncGenerator<JsonValue | BadValue> {
  let fault: string | undefined;
  async function* untilFault(): AsyncGenerator<Uint8Array> {
    try {
      yield* chunks;
    } catch (error) {
      if (!(error instanceof BadContainer)) throw error;
      fault = error.message;
    }
  }
  let line = 1;
  for await (const item of await textValues(untilFault())) {
    line = item.line;
    // The fault comes before the bad records that it explains, as a file with no good ones shows its first cause only.
    if (fault && "cause" in item) {
      yield { line, cause: fault };
      fault = undefined;
      if (item.cause.includes("cut off")) continue;
    }
    yield item;
  }
  if (fault) yield { line, cause: fault };
}
