/** A quick way to search stored JSON source, which parses only the message that holds the phrase. */

import { greatest } from "d3-array";
import { AGENT_FORMATS } from "../formats/agents/formats.ts";
import { APP_FORMATS, APP_LOG_FORMATS } from "../formats/apps/formats.ts";
import { lmEval } from "../formats/evals/lm-eval.ts";
import { stringEnd } from "../formats/json/parse.ts";
import { textChat } from "../formats/text/chat.ts";
import { type Condition, isPlain, type TextCondition, TOOL } from "../query/grammar/condition.ts";
import { loosely } from "../query/grammar/nearest.ts";
import { type Finder, finderOf, phraseSource } from "../query/match/finder.ts";

/** Whether a record meets a condition, where its source tells without being read in full. `ids` as `searchedIds` gives them. */
export type Skim = (source: string, format: string, ids: string) => boolean | undefined;

export function skimmer(condition: Condition): Skim {
  const skim = skimOf(condition, true);
  return (source, format, ids) => {
    if (REWORDED.has(format)) return undefined;
    let isPlain: boolean | undefined;
    const showsAll = (): boolean => (isPlain ??= !IN_PIECES.test(source) && !ODD_ESCAPE.test(source));
    return skim({ source, layout: LAYOUTS.get(format), ids, showsAll });
  };
}

interface Skimmed {
  source: string;
  layout: Layout | undefined;
  ids: string;
  /** Whether what is not found in the source is surely not in the transcript. */
  showsAll(): boolean;
}

/** Of a condition on a place in the run, and not `isWhole`, the source can only say that it holds nowhere. */
function skimOf(condition: Condition, isWhole: boolean): (record: Skimmed) => boolean | undefined {
  switch (condition.type) {
    case "and":
    case "or": {
      const skims = condition.terms.map((term) => skimOf(term, isWhole));
      const deciding = condition.type === "or";
      return (record) => {
        let isSure = true;
        for (const skim of skims) {
          const holds = skim(record);
          if (holds === deciding) return deciding;
          isSure &&= holds !== undefined;
        }
        return isSure ? !deciding : undefined;
      };
    }
    case "not": {
      const skim = skimOf(condition.of, isWhole);
      return (record) => {
        const holds = isWhole ? skim(record) : undefined;
        return holds === undefined ? undefined : !holds;
      };
    }
    case "text":
      return textSkim(condition, isWhole);
    case "field": {
      const names = condition.values.map((name) => loosely(name).split("").map(spellings).join("[ _–-]*"));
      const inSource = new RegExp(names.join("|"), "i");
      return ({ source, layout, showsAll }) =>
        condition.name === TOOL && layout && !inSource.test(source) && showsAll() ? false : undefined;
    }
    default: {
      const needsOther = condition.type === "order" && !condition.negated;
      const skim = skimOf({ type: "and", terms: [condition.of, ...(needsOther ? [condition.other] : [])] }, false);
      return (record) => (skim(record) === false ? false : undefined);
    }
  }
}

/** Readers join texts with line breaks and write objects out afresh, so the source need not hold these as shown. */
const REWRITTEN = /\s*[\p{Cc}"{}[\]:,\\][\s]*/u;
/** JSON writers have no cause to escape these, or Markdown's marks. A source that does so is always read in full. */
const NEVER_ESCAPED = /[a-z\d ]/i;
const ODD_ESCAPE = /\\u00(?:2[0a]|3\d|4[1-9a-f]|6[\da-f]|5[\daf]|7[\dae])/i;
/** Enough to be rare, and it keeps the pattern small. */
const MAX_PART = 40;

/**
 * A pattern for a part of the phrase that the JSON source must hold, however it is escaped. It finds more than the true
 * hits.
 */
function needleOf(phrase: string): string {
  const part = (greatest(phrase.split(REWRITTEN), ({ length }) => length) ?? "").trim().slice(0, MAX_PART);
  // An escape at either end would only slow the scan of a part that is long enough without it.
  const plain = greatest(part.match(/[a-z\d ]{4,}/gi) ?? [], ({ length }) => length);
  const chosen = plain && plain.length >= part.length - 2 ? plain : part;
  return phraseSource(chosen, spellings, phrase.includes(" "));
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
const REWORDED = new Set([...AGENT_FORMATS, ...APP_FORMATS, ...APP_LOG_FORMATS, textChat, lmEval].map(({ id }) => id));
/** Streams and cited replies come in pieces, which may part in the middle of a word. */
const IN_PIECES = /(?:delta|candidates|citations)\\*"/;
/** Readers take these tags, and the JSON between them, apart. */
const TAGGED =
  /<\/?(?:think|thought|reasoning|tool_call|tool_response|details|environment_details)|<\||THINK\]|◁|assistantfinal/;

function textSkim(condition: TextCondition, isWhole: boolean): (record: Skimmed) => boolean | undefined {
  const finder = finderOf(condition);
  const inSource = new RegExp(finder.literals.map(needleOf).join("|"), "gi");
  if (finder.literals.length === 0) return () => undefined;
  if (isWhole && isPlain(condition))
    return (record) => finder.test(record.ids) || holdsPhrase(record, finder, inSource);
  return ({ source, layout, showsAll }) => {
    // Readers of other formats may name a call themselves.
    if (condition.part === TOOL && !layout) return undefined;
    return source.search(inSource) < 0 && showsAll() ? false : undefined;
  };
}

function holdsPhrase({ source, layout, showsAll }: Skimmed, inText: Finder, inSource: RegExp): boolean | undefined {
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
  return isSure && showsAll() ? false : undefined;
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
