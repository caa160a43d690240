/** A quick way to search stored JSON source, which parses only the message that holds the phrase. */

import { greatest } from "d3-array";
import { AGENT_FORMATS } from "../formats/agents/formats.ts";
import { stringEnd } from "../formats/json/parse.ts";
import { patternOf } from "../query/text.ts";

/** A phrase, made ready to be looked for in JSON source. */
export interface Needle {
  /** Finds the phrase in text that has been read. */
  inText: RegExp;
  /** Finds a part of it that the source must hold, however that is escaped. It finds more than the true hits. */
  inSource: RegExp;
}

/** Readers join texts with line breaks and write objects out afresh, so the source need not hold these as shown. */
const REWRITTEN = /\s*[\p{Cc}"{}[\]:,\\][\s]*/u;
/** JSON writers have no cause to escape these. A source that does so is always read in full. */
const NEVER_ESCAPED = /[a-z\d ]/i;
const ODD_ESCAPE = /\\u00(?:20|3\d|[46][1-9a-f]|[57][\da])/i;
/** Enough to be rare, and it keeps the pattern small. */
const MAX_PART = 40;

export function needleOf(phrase: string): Needle {
  const part = (greatest(phrase.split(REWRITTEN), ({ length }) => length) ?? "").trim().slice(0, MAX_PART);
  // An escape at either end would only slow the scan of a part that is long enough without it.
  const plain = greatest(part.match(/[a-z\d ]{4,}/gi) ?? [], ({ length }) => length);
  const chosen = plain && plain.length >= part.length - 2 ? plain : part;
  return { inText: patternOf(phrase), inSource: new RegExp(chosen.split("").map(spellings).join(""), "gi") };
}

/** Of one UTF-16 unit. JSON nested in a string doubles its backslashes, and Python literals have escapes of their own. */
function spellings(unit: string): string {
  if (NEVER_ESCAPED.test(unit)) return unit;
  const codes = casesOf(unit).map((one) => one.charCodeAt(0).toString(16).padStart(4, "0"));
  const escapes = codes.map((code) => (code.startsWith("00") ? `(?:u00|x)${code.slice(2)}` : `u${code}`));
  const own = `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `(?:${own}|\\\\{1,16}(?:${[own, ...escapes].join("|")}))`;
}

let casedUnits: string | undefined;

/** Asks the pattern itself, since letters such as σ have more than two forms. */
function casesOf(unit: string): string[] {
  if (unit.charCodeAt(0) < 0x80 || unit.toLowerCase() === unit.toUpperCase()) return [unit];
  casedUnits ??= Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code)).join("");
  return casedUnits.match(new RegExp(unit, "gi")) ?? [unit];
}

/** Where a format keeps strings that become a message's text as they are: under `list`, in the field `text`. */
interface Layout {
  list: string;
  text: string;
}

const CHAT = { list: "messages", text: "content" };
const LAYOUTS = new Map<string, Layout>([
  ["openai-chat", CHAT],
  ["anthropic-messages", CHAT],
  ["lost-in-conversation", { list: "trace", text: "content" }],
  ["turnscope", { list: "messages", text: "text" }],
]);

const RUN_FIELDS = ["id", "model", "task", "task_id", "condition"];
/** Their readers word parts of the transcript themselves: a command with its arguments, or the name of a call. */
const REWORDED = new Set(AGENT_FORMATS.map(({ id }) => id));
/** Streams and cited replies come in pieces, which may part in the middle of a word. */
const IN_PIECES = /(?:delta|candidates|citations)\\*"/;
/** Readers take these tags, and the JSON between them, apart. */
const TAGGED = /<\/?(?:think|tool_call|tool_response)>/;

/** Whether a record's transcript holds the phrase, where its source tells without being read in full. */
export function skim(source: string, format: string, { inText, inSource }: Needle): boolean | undefined {
  if (REWORDED.has(format)) return undefined;
  const layout = LAYOUTS.get(format);
  const strings = new StringCursor(source);
  let isSure = true;
  inSource.lastIndex = 0;
  for (let found = inSource.exec(source); found; found = inSource.exec(source)) {
    if (!layout || !strings.moveTo(found.index)) return undefined;
    const place = placeOf(strings, layout);
    if (place === "text") {
      const text: string = JSON.parse(source.slice(strings.start, strings.end));
      if (TAGGED.test(text)) isSure = false;
      else if (inText.test(text)) return true;
    } else if (place === "unknown") isSure = false;
    inSource.lastIndex = strings.end;
  }
  return isSure && !IN_PIECES.test(source) && !ODD_ESCAPE.test(source) ? false : undefined;
}

/** `frame`: what names the run, its metadata, and the keys and roles of messages, none of which is transcript. */
function placeOf(strings: StringCursor, { list, text }: Layout): "text" | "frame" | "unknown" {
  const [field = -1, item, inner = -1] = strings.path;
  if (strings.path.length === 1 && (strings.isKey || RUN_FIELDS.some((name) => strings.isNamed(field, name))))
    return "frame";
  if (strings.path.length === 2 && item !== -1 && strings.isNamed(field, "metadata")) return "frame";
  if (strings.path.length !== 3 || item !== -1 || !strings.isNamed(field, list)) return "unknown";
  if (strings.isNamed(inner, text)) return strings.isKey ? "frame" : "text";
  return strings.isNamed(inner, "role") ? "frame" : "unknown";
}

/** Steps from string to string of a JSON text, and knows where in the record each one stands. */
class StringCursor {
  /** With its quotes. */
  start = 0;
  end = 0;
  isKey = false;
  /** For each open object, where its latest key starts. For each open list, -1. */
  readonly path: number[] = [];

  constructor(private readonly source: string) {}

  /** False where the position lies in no string. */
  moveTo(position: number): boolean {
    const { source, path } = this;
    while (this.end <= position) {
      let at = this.end;
      for (; source[at] !== '"'; at++) {
        if (at >= position) return false;
        if (source[at] === "{" || source[at] === "[") path.push(-1);
        else if (source[at] === "}" || source[at] === "]") path.pop();
      }
      this.start = at;
      this.end = stringEnd(source, at + 1);
      let next = this.end;
      while (source.charCodeAt(next) <= 0x20) next++;
      this.isKey = source[next] === ":";
      if (this.isKey) path[path.length - 1] = at;
    }
    return true;
  }

  isNamed(key: number, name: string): boolean {
    return key >= 0 && this.source.startsWith(name, key + 1) && this.source[key + name.length + 1] === '"';
  }
}
