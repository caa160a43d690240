import { isAppEntry } from "./apps/formats.ts";
import { causeOf, type RecordEvent, readRecord } from "./events.ts";
import { type Fields, fieldsOf } from "./fields.ts";
import type { Foreign } from "./foreign.ts";
import type { Format } from "./format.ts";
import { FORMATS } from "./formats.ts";
import { holdsInstructions, readInstructions } from "./instructions.ts";
import { type Discovery, discover } from "./mapping/discover.ts";
import { layoutOf } from "./mapping/layout.ts";
import type { Mapper } from "./mapping/mapper.ts";
import { isNamed, NAMES } from "./mapping/names.ts";
import { recordsAt } from "./mapping/wrapped.ts";
import { looksLikeMessage } from "./messages.ts";
import { holdsScore } from "./scoring/rows.ts";

export type Events = Generator<RecordEvent | Foreign>;

/** Formats that are no more than a list of messages, which a mapping can read as well. */
const PLAIN_CHATS = ["openai-chat", "sharegpt", "langchain"];

export function isBareMessage(value: unknown): boolean {
  return isAppEntry(value) || (looksLikeMessage(value) && !isKnown(fieldsOf(value)));
}

export function holdsConversation(value: unknown): boolean {
  return Array.isArray(value) || isKnown(fieldsOf(value));
}

function isKnown(record: Fields): boolean {
  return FORMATS.some((format) => format.matches(fieldsOf(record), ""));
}

/** Hands each record of a file to the user's mapping, else to the format that matches it, else to discovery. */
export class Router {
  /** The last known format that a record of this file had. */
  private known: Format | undefined;

  constructor(
    private readonly file: string,
    private readonly mapper: Mapper,
  ) {}

  *read(value: Fields, line: number, text?: string): Events {
    try {
      yield* this.route(value, line, text ?? JSON.stringify(value));
    } catch (error) {
      yield { kind: "skipped", file: this.file, line, cause: causeOf(error) };
    }
  }

  private *route(value: Fields, line: number, text: string): Events {
    const { file, mapper } = this;
    const given = mapper.givenFor(value);
    if (given?.records !== undefined) {
      for (const one of recordsAt(value, given.records)) yield* mapper.read(given, one, line, JSON.stringify(one));
      return;
    }
    if (given) return yield* mapper.read(given, value, line, text);
    const rows = mapper.rowMappingFor(value);
    // A whole reply of an API can be one line among messages.
    if (rows && looksLikeMessage(value) && isBareMessage(value)) return yield* mapper.read(rows, value, line, text);
    const record = fieldsOf(value);
    const format = FORMATS.find((one) => one.matches(record, file));
    const amended =
      format && PLAIN_CHATS.includes(format.id) && mapper.amends(value) && this.readOddChat(value, line, text);
    if (amended) yield* amended;
    else if (format) {
      this.known = this.known?.gather?.claimsFile ? this.known : format;
      yield* this.readKnown(format, value, line, text);
    } else if (holdsInstructions(record)) {
      for (const instruction of readInstructions(record)) yield { kind: "instruction", file, instruction };
    } else yield* rows ? mapper.read(rows, value, line, text) : this.readUnknown(value, line, text);
  }

  private *readKnown(format: Format, value: Fields, line: number, source: string): Events {
    const { file } = this;
    if (format.gather) {
      yield { kind: "piece", format, piece: { value, file, line }, size: source.length };
    } else if (format.split) {
      const jsonOf = jsonOfParts();
      for (const { record, id } of format.split(fieldsOf(value))) {
        const place = { file, line, source: jsonOf(record) };
        yield* readRecord(format, fieldsOf(record), place, () => line + linesBefore(id, source));
      }
    } else {
      const events = readRecord(format, fieldsOf(value), { file, line, source });
      const [first] = events;
      const isChat = first?.kind === "skipped" && PLAIN_CHATS.includes(format.id);
      yield* isChat ? (this.readOddChat(value, line, source) ?? [{ ...first, remedy: "mapping" }]) : events;
    }
  }

  /** Many files call their list `messages` and shape its entries in a way of their own. */
  private readOddChat(value: Fields, line: number, text: string): Iterable<RecordEvent | Foreign> | null {
    const found = discover(value, isKnown);
    if (found?.kind === "records") return this.readFound(found, value, line, text);
    if (found?.kind !== "mapping" || !isNamed(found.mapping.messages ?? "", NAMES.conversation)) return null;
    const events = this.mapper.readGuessed(found.mapping, value, line, text);
    return events.some(({ kind }) => kind === "skipped") ? null : events;
  }

  private *readUnknown(value: Fields, line: number, text: string): Events {
    const found = this.known?.gather?.claimsFile ? null : discover(value, isKnown);
    // Among whole conversations, a lone message is what is left of a damaged one.
    const isStray = this.known && found?.kind === "mapping" && layoutOf(found.mapping) === "message";
    if (found && !isStray) return yield* this.readFound(found, value, line, text);
    const keys = Object.keys(value).slice(0, 6).join(", ").slice(0, 120);
    const cause = `no conversation in ${keys ? `a record with the fields ${keys}` : "an empty object"}`;
    yield { kind: "foreign", line, cause, value, remedy: holdsScore(value) ? "scores" : "mapping" };
  }

  private *readFound(found: Discovery, value: Fields, line: number, text: string): Events {
    if (found.kind === "mapping") yield* this.mapper.readGuessed(found.mapping, value, line, text);
    else if (found.kind === "records") for (const record of found.records) yield* this.read(record, line);
    else {
      const cause = `the record holds several conversations (${found.paths.slice(0, 6).join(", ")}); a mapping must say which to read`;
      yield { kind: "foreign", line, cause, remedy: "mapping" };
    }
  }
}

/** `JSON.stringify` for the parts of one value, which repeat its header. A field that has not changed is written once. */
function jsonOfParts(): (record: Fields) => string {
  const last = new Map<string, { value: unknown; json: string }>();
  return (record) => {
    const fields = Object.entries(record).flatMap(([name, value]) => {
      if (value === undefined) return [];
      if (last.get(name)?.value !== value) last.set(name, { value, json: JSON.stringify(value) });
      return `${JSON.stringify(name)}:${last.get(name)?.json}`;
    });
    return `{${fields.join()}}`;
  };
}

/** Finds a part of a many-line value by its id. Only done for a part that is reported, since it scans the text. */
function linesBefore(id: string | null, text: string): number {
  const at = id === null ? -1 : text.indexOf(JSON.stringify(id));
  return at < 0 ? 0 : text.slice(0, at).split("\n").length - 1;
}
