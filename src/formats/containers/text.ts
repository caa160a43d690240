import type { BadValue, JsonValue } from "../json/pieces.ts";
import { NOT_UTF8, textOf } from "../json/pieces.ts";
import { type Piece, wholeHolder } from "../json/split.ts";
import { type Chunks, HEAD_BYTES, jsonValues, type ReadFrom } from "../json/values.ts";
import { chatValues, opensAsChat } from "../text/chat.ts";
import { OverAllowance } from "./allowance.ts";
import { BadContainer, ByteReader } from "./bytes.ts";

const OPENS_AS_JSON = /^\s*(\{|\[\s*([[{"\]]|$)|<!doctype)/;
/** Settings and programs have lines such as `user:` and `model:` too. */
const NO_CHAT =
  /\.(ya?ml|toml|ini|cfg|conf|py|[jt]sx?|sh|html?|jinja2?|j2)$|(^|[/\\])(readme|agents|claude|skill)\.md$/i;

/** The values of a text file: JSON in any layout, the rows of a table, or a chat. */
export async function textValues(
  chunks: Chunks,
  name = "",
  readFrom?: ReadFrom,
): Promise<AsyncIterable<JsonValue | BadValue>> {
  const reader = new ByteReader(chunks);
  const head = await reader.peek(HEAD_BYTES);
  const text = new TextDecoder().decode(head);
  const chat = !OPENS_AS_JSON.test(text) && !NO_CHAT.test(name) ? opensAsChat(text) : null;
  if (chat !== "surely" && !/^\s*([[{]|<!doctype|$)/.test(text)) {
    const [{ findLayout }, { tableValues }] = await Promise.all([import("./csv/layout.ts"), import("./csv/table.ts")]);
    const layout = findLayout(text, head.length < HEAD_BYTES);
    if (layout) return tableValues(reader.rest(), layout);
  }
  return chat ? wholeChat(reader.rest()) : jsonValues(reader.rest(), readFrom);
}

async function* wholeChat(chunks: Chunks): AsyncGenerator<JsonValue | BadValue> {
  const whole = wholeHolder();
  const pieces: Piece[] = [];
  for await (const chunk of chunks) whole.add(chunk, 1, pieces);
  whole.close(1, pieces);
  for (const { bytes, problem } of pieces) {
    const text = textOf(bytes);
    if (problem || text === null) yield { line: 1, cause: problem?.cause ?? NOT_UTF8 };
    else yield* chatValues(text);
  }
}

/** The values that came out of a container before it failed, and then the cause. */
export async function* salvaged(chunks: Chunks, name?: string): AsyncGenerator<JsonValue | BadValue> {
  let fault: string | undefined;
  async function* untilFault(): AsyncGenerator<Uint8Array> {
    try {
      yield* chunks;
    } catch (error) {
      // The record that the allowance cuts short may be huge, so no attempt is made to parse it.
      if (!(error instanceof BadContainer) || error instanceof OverAllowance) throw error;
      fault = error.message;
    }
  }
  let line = 1;
  try {
    for await (const item of await textValues(untilFault(), name)) {
      line = item.line;
      // The fault comes before the bad records that it explains, as a file with no good ones shows its first cause only.
      if (fault && "cause" in item) {
        yield { line, cause: fault };
        fault = undefined;
        if (item.cause.includes("cut off")) continue;
      }
      yield item;
    }
  } catch (error) {
    if (!(error instanceof OverAllowance)) throw error;
    fault = error.message;
  }
  if (fault) yield { line, cause: fault };
}
