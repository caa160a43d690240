import { ascending } from "d3-array";
import { rememberRecent } from "../remember.ts";
import { toolWords } from "../tools/effects.ts";

export interface Difference {
  name: string;
  /** As JSON, or bare where it is text. Null where the argument is absent. */
  expected: string | null;
  got: string | null;
}

export type Arguments = Record<string, unknown>;

const MAY_BE_JSON = /^\s*(?:[[{"\d-]|true|false|null)/;

/** Each rule asks for the same arguments and results again, and gets the same value, which it must not change. */
export const parsed = rememberRecent((text): unknown => {
  try {
    return MAY_BE_JSON.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
});

const isRecord = (value: unknown): value is Arguments =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function argumentsIn(text: string): Arguments {
  const value = parsed(text);
  return isRecord(value) ? value : text.trim() ? { arguments: text } : {};
}

const PROSE =
  /(?:^|_)(?:summary|notes?|message|comments?|description|body|content|text|thought|subject|explanation|justification)$/i;

/** No two runs word it alike, and no grader compares it. A reason of a few words is a choice from a list. */
export function isFreeText(name: string, value: unknown): boolean {
  if (typeof value !== "string") return false;
  const words = value.split(" ", 12).length;
  return PROSE.test(name) ? words > 1 : words > (/reason/i.test(name) ? 4 : 11);
}

/** Without case, spacing, or the difference between 5, "5" and "5.00". */
function plain(value: unknown): string {
  const text = String(value ?? "")
    .trim()
    .toLowerCase();
  return /^\$?-?(?:0|[1-9]\d{0,11})(?:\.\d+)?$/.test(text)
    ? String(Number(text.replace("$", "")))
    : text.replace(/\s+/g, " ");
}

const LONGEST_UNORDERED = 50;

/** Lists match in any order, and a record may hold more than was asked for. */
function matches(wanted: unknown, got: unknown, name: string, isFree: typeof isFreeText): boolean {
  const isAbsent = got === undefined || got === null;
  if (Array.isArray(wanted)) {
    const open = Array.isArray(got) ? [...got] : [got];
    const takes = (item: unknown): boolean => {
      const at = open.slice(0, LONGEST_UNORDERED).findIndex((one) => matches(item, one, name, isFree));
      return at >= 0 && open.splice(at, 1).length > 0;
    };
    return isAbsent ? wanted.length === 0 : open.length === wanted.length && wanted.every(takes);
  }
  if (isRecord(wanted))
    return isRecord(got) && Object.keys(wanted).every((key) => matches(wanted[key], got[key], key, isFree));
  if (typeof got === "object" && got !== null) return false;
  return plain(wanted) === plain(got) || (!isAbsent && (isFree(name, wanted) || isFree(name, got)));
}

const shown = (value: unknown): string | null => (typeof value === "string" ? value : (JSON.stringify(value) ?? null));

export function differencesOf(wanted: Arguments, got: Arguments, compared = Object.keys(wanted)): Difference[] {
  return compared
    .filter((name) => !matches(wanted[name], got[name], name, isFreeText))
    .map((name) => ({ name, expected: shown(wanted[name]), got: shown(got[name]) }));
}

/** The names of the wanted arguments that a call does not have. Free text is compared like any other value. */
export function unmet(wanted: Arguments, got: Arguments): string[] {
  return Object.keys(wanted).filter((name) => !matches(wanted[name], got[name], name, () => false));
}

/** Leaves values out at any depth. A list goes whole if one of its items does, since lists are matched by length. */
export function without(given: Arguments, isLeftOut: (name: string, value: unknown) => boolean): Arguments {
  const inner = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(inner) : isRecord(value) ? without(value, isLeftOut) : value;
  const kept = Object.entries(given).filter(([name, value]) => ![value].flat().some((one) => isLeftOut(name, one)));
  return Object.fromEntries(kept.map(([name, value]) => [name, inner(value)]));
}

/** Every plain value, with the name that it stands under. */
export function leavesOf(whole: unknown, name = ""): [name: string, value: string][] {
  const leaves: [string, string][] = [];
  const visit = (value: unknown, name: string, depth: number): void => {
    if (value === null || value === undefined || depth > 8) return;
    if (typeof value !== "object") leaves.push([name, String(value)]);
    else if (Array.isArray(value)) for (const item of value) visit(item, name, depth + 1);
    else for (const key of Object.keys(value)) visit((value as Arguments)[key], key, depth + 1);
  };
  visit(whole, name, 0);
  return leaves;
}

export const OF_PAYMENT = /pay|card/i;
export const NAMES_AN_ID = /(?:^|_)(?:ids?|number|code|ref|sku|path|file)$|[a-z](?:Ids?|Path)$/;

const singularWords = rememberRecent((tool) => toolWords(tool).map((word) => word.replace(/s$/, "")));

/** The argument that says what a call acts on: the id that the tool's name speaks of, else its last id. */
export function subjectOf(tool: string, given: Arguments): [name: string, value: string] | undefined {
  const words = singularWords(tool);
  const ids: [string, string][] = [];
  for (const name of Object.keys(given)) {
    const value = given[name];
    if (typeof value !== "object" && (NAMES_AN_ID.test(name) || words.includes(name))) ids.push([name, String(value)]);
  }
  const isNamed = ([name]: [string, string]): boolean => name === "id" || words.includes(toolWords(name)[0] ?? "");
  return ids.find(isNamed) ?? ids.findLast(([name]) => !OF_PAYMENT.test(name));
}

/** The same for calls that ask for the same. Lists are sorted, free text is left out, and long values are cut. */
export function canonical(given: Arguments): string {
  const tidy = (value: unknown, name: string, depth: number): unknown => {
    if (depth > 8) return null;
    if (Array.isArray(value))
      return value
        .slice(0, LONGEST_UNORDERED)
        .map((item) => tidy(item, name, depth + 1))
        .sort((a, b) => ascending(JSON.stringify(a), JSON.stringify(b)));
    if (!isRecord(value)) return typeof value === "string" ? value.slice(0, 120) : value;
    const names = Object.keys(value).filter((key) => !isFreeText(key, value[key]));
    return Object.fromEntries(names.sort().map((key) => [key, tidy(value[key], key, depth + 1)]));
  };
  return JSON.stringify(tidy(given, "", 0));
}
