import { endingOf } from "../transcript/ending.ts";
import { openAiChat } from "./api/openai-chat.ts";
import { type RecordEvent, readRecord } from "./events.ts";
import { fieldsOf, isObject, metadataOf } from "./fields.ts";
import type { Format } from "./format.ts";
import { NOT_JSON } from "./json/values.ts";
import { NAMES, named } from "./mapping/names.ts";
import { fieldsUnder } from "./mapping/paths.ts";
import type { Problem } from "./problem.ts";
import { READABLE } from "./readable.ts";
import { isSideFile } from "./side-files.ts";

/** A value that is not JSON, or is in no format we know. */
export interface Foreign extends Pick<Problem, "cause" | "remedy"> {
  kind: "foreign";
  line: number;
  value?: unknown;
  /** Nothing was left out. */
  warning?: true;
}

export const NO_RECORDS = "the file holds no records";

/** A file that opens with this many foreign records is not read further. */
export const MAX_FOREIGN_START = 1000;

/** Foreign values are skipped records in a file that has others. In one that has none, they amount to one problem. */
export async function* settleForeign(
  file: string,
  events: AsyncIterable<RecordEvent | Foreign>,
  passOver: (sideFile: string) => void,
): AsyncGenerator<RecordEvent> {
  let opening: Foreign[] | null = [];
  let claimant: Format | undefined;
  const settled = (foreign: Foreign): RecordEvent[] => {
    const { line, value } = foreign;
    if (claimant && isObject(value))
      return [{ kind: "piece", format: claimant, piece: { value, file, line }, size: JSON.stringify(value).length }];
    if (!isBrokenRun(foreign)) return [skipped(file, foreign)];
    const run = { ...(value as object), messages: [] };
    return readRecord(openAiChat, fieldsOf(run), { file, line, source: JSON.stringify(run) });
  };
  for await (const event of events) {
    if (event.kind === "foreign") {
      if (!opening) yield* settled(event);
      else if (opening.push(event) >= MAX_FOREIGN_START) break;
      continue;
    }
    if (event.kind === "piece" && event.format.gather?.claimsFile) claimant = event.format;
    if (opening) yield* opening.flatMap(settled);
    opening = null;
    yield event;
  }
  if (!opening) return;
  const [first] = opening;
  if (isSideFile(file, first?.value)) passOver(file);
  else yield first?.warning && opening.length === 1 ? skipped(file, first) : unreadable(file, opening);
}

/** Among conversations, a score beside an error or a limit is a run that never spoke, and no row of scores. */
export function isBrokenRun({ remedy, value }: Foreign): boolean {
  return remedy === "scores" && endingOf(metadataOf(fieldsOf(value), [])) !== null;
}

export function skipped(file: string, { line, cause, remedy, warning }: Foreign): Problem {
  return { kind: warning ? "warning" : "skipped", file, line, cause, ...(remedy && { remedy }) };
}

function unreadable(file: string, foreign: Foreign[]): Problem {
  // A title line says less about a file than its first record.
  const first = foreign.find(({ remedy }) => remedy) ?? foreign[0];
  if (!first) return { kind: "unreadable", file, line: null, cause: NO_RECORDS };
  const { line, remedy } = first;
  const isUnknown = first.cause === NOT_JSON || first.cause.startsWith("no conversation");
  const unknown = `unknown format (${first.cause}). Turnscope reads ${READABLE}`;
  const cause =
    halfMessage(first) ??
    (remedy === "scores" ? "it holds scores but no conversations" : isUnknown ? unknown : first.cause);
  return { kind: "unreadable", file, line, cause, ...(remedy && { remedy }) };
}

function halfMessage({ value }: Foreign): string | undefined {
  const fields = isObject(value) ? fieldsUnder(value) : [];
  const [role, text] = [named(fields, NAMES.role.slice(0, 1)), named(fields, NAMES.text.slice(0, 1))];
  const found = role ?? text;
  if (!found || (role && text) || !named(fields, NAMES.conversationId)) return undefined;
  return `its rows have "${found.path}", but no column such as "${role ? "content" : "role"}" for ${role ? "what was said" : "who spoke"}`;
}
