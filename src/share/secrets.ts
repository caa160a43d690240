import { rememberRecent } from "../analysis/remember.ts";
import type { Stretch } from "./key-context.ts";
import { keysInContext } from "./key-context.ts";

export interface Redaction {
  emails: boolean;
  phones: boolean;
  keys: boolean;
  /** Regular expressions, matched in any letter case. */
  patterns: string[];
}

export const DEFAULT_REDACTION: Redaction = { emails: false, phones: false, keys: true, patterns: [] };

type Finder = (text: string) => Stretch[];

const GAP = "[ .–-]?";
const PHONE_SHAPES = [
  String.raw`\+\d{1,3}(?:${GAP}\(?\d{1,4}\)?){2,5}`,
  String.raw`(?:1${GAP})?\(?\d{3}\)?${GAP}\d{3}${GAP}\d{4}`,
  String.raw`\(?0\d{1,4}\)?[ -]?\d{3,4}[ -]?\d{3,4}`,
  String.raw`\d{3} (?:\d{3} \d{3}|\d\d \d\d \d\d)`,
  String.raw`0\d(?:[ .]\d\d){4}`,
  // A local number, unless it is round enough to be a range.
  String.raw`\d{3}[–-]\d{4}(?<!00)`,
];

const BUILT_IN = {
  // A name that a reader shortened can end in the middle of an address.
  emails:
    /[\p{L}\d._%+-]{1,64}(?:@|%(?:25)?40|&#64;|\\u0040)(?:(?:[\p{L}\d-]{1,63}(?:\.|%2[Ee])){1,8}\p{L}{2,}|[\p{L}\d.-]{0,63}(?=…))/gu,
  phones: new RegExp(
    String.raw`(?<![\w$€£]|\d[.,–-])(?:${PHONE_SHAPES.join("|")})(?: ?(?:x|ext\.?) ?\d{1,5})?(?!\w|[.,]\d)`,
    "g",
  ),
};

export function compile(pattern: string): RegExp {
  try {
    return new RegExp(pattern, "gi");
  } catch {
    throw new Error(`“${pattern}” is not a regular expression. Put a backslash before any of ( ) [ ] + * ?`);
  }
}

/** The text without the escapes of JSON, then of addresses, that would hide where a word ends. Positions are kept. */
function unescaped(text: string): Set<string> {
  const lined = text.replace(/\\[nrt]/g, " \n");
  return new Set([lined, lined.replace(/%(?:2[0267B]|3[ADF])/gi, (code) => decodeURIComponent(code).padStart(3))]);
}

function matcher(pattern: RegExp): Finder {
  return (text) => Array.from(text.matchAll(pattern), ({ index, 0: found }) => [index, index + found.length]);
}

/** Names, titles and system prompts come again in run after run. */
async function keyFinder(): Promise<Finder> {
  const { providerKeys } = await import("./provider-keys.ts");
  return rememberRecent((text) => [...keysInContext(text), ...providerKeys(text)]);
}

let loading: Promise<Finder> | undefined;

/** Finds the stretches of a text to mask, in any order. They can overlap. */
export async function secretFinder(redaction: Redaction): Promise<Finder> {
  const builtIn = (["emails", "phones"] as const).flatMap((name) => (redaction[name] ? matcher(BUILT_IN[name]) : []));
  const own = redaction.patterns.map(compile).map(matcher);
  if (redaction.keys) loading ??= keyFinder();
  const keys = redaction.keys && loading ? [await loading] : [];
  return (text) => [
    ...[...unescaped(text)].flatMap((form) => [...builtIn, ...own, ...keys].flatMap((find) => find(form))),
    ...own.flatMap((find) => find(text)),
  ];
}
