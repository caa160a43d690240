import { greatest } from "d3-array";
import type { Message } from "../transcript/conversation.ts";
import { parseJson, tryParseJson } from "./json/parse.ts";
import { ofNames } from "./of-names.ts";

export const MASK = "[redacted]";

const KEY_OF = "api|access|secret|private|subscription|master|license|auth|account|signing|encryption|openai|anthropic";
/** How the names of credentials end, in any letter case. */
export const SECRET_NAME = `(?:${KEY_OF})[_. -]?key|(?:api|access|auth|bearer|refresh|security|client)[_. -]?(?:token|secret)|pass(?:word|wd|phrase)`;
/** These also name other things, such as a model's tokens, so the value has to look like a key. */
export const DOUBTFUL_NAME = "authorization|token|secret|cookie|credential|auth";
/** The password in an address is its first group. */
export const URL_PASSWORD = String.raw`://[^\s/:@"'<>]{0,100}:([^\s/"<>]{1,200})@(?=[\w[])`;

const IS_SECRET = new RegExp(`(?:${SECRET_NAME})s?$`, "i");
const IS_DOUBTFUL = new RegExp(
  `(?:${DOUBTFUL_NAME}|(?:^x-.{0,40}|(?:openrouter|azure|gemini|groq|llm|provider)[_-]?)key)s?$`,
  "i",
);
const IS_KEY = /^(?:(?:bearer|basic) \S+|(?:\w+ )?(?=\S*\d)(?=\S*[a-z])\S{16,}(?:; .*)?)$/i;
const IS_UNSET = /^(?:|empty|none|null|n\/a|true|false|\*+|\[redacted\])$/i;
/** A name ends a string, or stands before something that `IN_TEXT` may take for a key, with any escapes. */
const AFTER_NAME = String.raw`\\*(?:"|'?[:=] ?b?\\*(?:["']|u002[27])?(?:bearer |basic |[\w.~+/=%\\-]{16}))`;
/** Every record is put to these. V8 skips through text faster with a few short lists than with one long one. */
const HINTS = [
  String.raw`(?:keys?|token|ookies?|auth)(?=\\*["':=](?<!"key"|[(,] ?key=))`,
  String.raw`(?:secret|passw|passph|authori|creden)\w{0,6}`,
].map((name) => new RegExp(name + AFTER_NAME, "i"));
const IN_ADDRESS = new RegExp(URL_PASSWORD);
const mayHold = (text: string): boolean =>
  HINTS.some((hint) => hint.test(text)) || (text.includes("@") && IN_ADDRESS.test(text));
/** As in an address, a header line or Python's print of a request. */
const IN_TEXT = new RegExp(
  String.raw`${URL_PASSWORD}|(?:${SECRET_NAME}|${DOUBTFUL_NAME}|[?&-]key)s?["']?[:=] ?b?["']?(?:(?:bearer|basic) ([\w.~+/=-]{8,})|(?=[\w.~+/%-]{0,60}\d)([\w.~+/=%-]{16,}))`,
  "gi",
);
const LONG_WORDS = /(?<![\\\w-])[\w-]{16,}/g;
/** Traces and lists of headers put a value one level below its name. */
const isWrapper = ofNames((name) => /^(?:\w*values?|string)$/i.test(name));

const mayName = ofNames((name) => IS_SECRET.test(name) || IS_DOUBTFUL.test(name));

export function isCredential(name: string, value: unknown): boolean {
  if (typeof value !== "string" || !mayName(name)) return false;
  if (IS_SECRET.test(name) || (/authorization$/i.test(name) && !/^[a-z _]*$/i.test(value)))
    return !IS_UNSET.test(value);
  return IS_DOUBTFUL.test(name) && IS_KEY.test(value);
}

/**
 * A record's JSON with the credentials that were logged beside the conversation masked. What the conversation itself
 * holds, in a message or a tool call, stays: the detectors and the identity rest on it.
 */
export function withoutCredentials(json: string, messages: () => Message[]): string {
  if (!mayHold(json)) return json;
  let said: string | undefined;
  const answers = new Map<string, boolean>();
  const isSaid = (text: string): boolean => {
    said ??= JSON.stringify(messages().filter(({ role, thread }) => role !== "log" || thread));
    // Only a stretch with no escapes is the same at every depth of JSON in JSON.
    const plain = greatest(text.split(/[^ -~]|["\\/]/), (part: string) => part.length) ?? "";
    if (!answers.has(plain)) answers.set(plain, said.includes(plain));
    return answers.get(plain) === true;
  };
  const masked: string[] = [];
  const mask = (value: string, label: string): string => {
    if (value === MASK || (isSaid(value) && isSaid(label))) return value;
    masked.push(value);
    return MASK;
  };
  const inJson = (text: string, value: unknown): string => {
    const before = masked.length;
    const clean = visit(value, "");
    return masked.length > before ? JSON.stringify(clean) : text;
  };
  const inText = (text: string): string => {
    const inner = /^\s*[[{]/.test(text) ? tryParseJson(text) : undefined;
    if (inner) return inJson(text, inner);
    return text.replace(IN_TEXT, (whole: string, ...groups: string[]) => {
      const value = groups.slice(0, 3).find(Boolean) ?? "";
      const at = whole.lastIndexOf(value);
      return whole.slice(0, at) + mask(value, whole.slice(0, at)) + whole.slice(at + value.length);
    });
  };
  /** `near` is the name of what holds the value, or of its neighbour in a list. */
  function visit(value: unknown, name: string, near = ""): unknown {
    if (typeof value === "string") {
      if (isCredential(name, value)) return mask(value, name);
      if (near.length < 100 && isCredential(near, value) && IS_KEY.test(value)) return mask(value, near);
      return mayHold(value) ? inText(value) : value;
    }
    if (Array.isArray(value))
      return value.map((item, at) => visit(item, name, typeof value[at - 1] === "string" ? value[at - 1] : near));
    if (typeof value !== "object" || value === null) return value;
    const fields = value as Record<string, unknown>;
    const own = typeof fields.key === "string" ? fields.key : typeof fields.name === "string" ? fields.name : name;
    for (const field of Object.keys(fields)) fields[field] = visit(fields[field], isWrapper(field) ? own : field, name);
    return fields;
  }
  const clean = inJson(json, parseJson(json));
  // A server's error can repeat the key that it was sent.
  const keys = new Set(
    masked.flatMap((value) => value.match(LONG_WORDS) ?? []).filter((key) => IS_KEY.test(key) && !isSaid(key)),
  );
  return keys.size === 0 ? clean : clean.replace(LONG_WORDS, (word) => (keys.has(word) ? MASK : word));
}
