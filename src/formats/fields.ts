import { ERROR_FIELD } from "../transcript/ending.ts";
import type { Metadata } from "../transcript/metadata.ts";
import { isFraction, numberOf, snapped } from "../transcript/values.ts";
import { isCredential, MASK } from "./credentials.ts";
import { ofNames } from "./of-names.ts";

export { numberOf };

export type Fields = Record<string, unknown>;

/** A record of a known format that cannot be read. Its message is the cause that the user sees. */
export class RecordError extends Error {}

/** One that holds no conversation, so that nothing is lost with it. */
export class EmptyRecord extends RecordError {}

export function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** An object's fields under snake-case names, so that `Role`, `taskId` and `Task ID` are found. Else no fields. */
export function fieldsOf(value: unknown): Fields {
  if (!isObject(value)) return {};
  for (const key in value) {
    if (plainKeys.has(key)) continue;
    if (/[A-Z ]/.test(key)) return inSnakeCase(value);
    if (plainKeys.size < 1000 && key.length < 100) plainKeys.add(key);
  }
  return value;
}

function inSnakeCase(value: Fields): Fields {
  const fields: Fields = {};
  for (const key in value) {
    const name = snakeCase(key);
    // To assign that one would replace the object's prototype.
    if (name !== "__proto__") fields[name] = value[key];
  }
  return fields;
}

/** Keys already seen to be in snake case. A file repeats the same few in every message. */
const plainKeys = new Set<string>();

export const snakeCase = ofNames((key) =>
  key
    .trim()
    .replace(/([a-z\d])([A-Z])| +/g, "$1_$2")
    .toLowerCase(),
);

export function listOf(value: unknown, name: string): unknown[] {
  if (Array.isArray(value)) return value;
  throw new RecordError(`"${name}" should be a list, but is ${kindOf(value)}`);
}

/** The objects of a list that a format may leave out. */
export function objectsOf(list: unknown): Fields[] {
  return Array.isArray(list) ? list.map(fieldsOf) : [];
}

export function kindOf(value: unknown): string {
  if (value === undefined) return "missing";
  if (value === null) return "null";
  if (Array.isArray(value)) return "a list";
  return typeof value === "object" ? "an object" : typeof value === "string" ? "text" : `a ${typeof value}`;
}

export function asText(value: unknown): string {
  if (value === undefined || value === null) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** The first of the values that can serve as a name or an id. */
export function labelOf(...values: unknown[]): string | null {
  for (const value of values) {
    if (typeof value === "string" ? value.trim() !== "" : Number.isFinite(value)) return String(value);
  }
  return null;
}

/** How tables and loggers write that there is none. */
export function meansNothing(text: string): boolean {
  return /^(\[\s*\]|\{\s*\}|none|null|nan|n\/a|false|0|-|)$/i.test(text.trim());
}

export type Warn = (cause: string) => void;

const NO_SCORE = /^(|nan|null|none|#?n\/?a|-)$/;

/** As programs and spreadsheets write it. Below 2, a comma can only be a decimal one. */
function fractionOf(value: unknown): number | undefined {
  if (typeof value !== "string") return typeof value === "boolean" ? Number(value) : numberOf(value);
  if (/^(true|yes|pass(ed)?|correct|success)$/.test(value)) return 1;
  if (/^(false|no|fail(ed|ure)?|incorrect|wrong)$/.test(value)) return 0;
  const [, got, of] = /^(\d+(?:\.\d+)?) ?\/ ?([1-9]\d*)$/.exec(value) ?? [];
  if (of) return Number(got) / Number(of);
  const number = numberOf(value.replace(",", ".").replace(/\s*%$/, ""));
  return number !== undefined && value.endsWith("%") ? number / 100 : number;
}

/** Pass or fail, where the value says so in a word. A number could be a count. */
export function passingOf(value: unknown): number | null {
  if (typeof value === "boolean") return Number(value);
  return typeof value === "string" && !/\d/.test(value) ? (fractionOf(value.trim().toLowerCase()) ?? null) : null;
}

/** A score as its record wrote it. A bare number can be on any scale, which only its whole file tells. */
export interface Scoring {
  score: number | null;
  /** It is on 0 to 1 whatever the file's scale: `true`, `85%`, `4/5`, or one that its format has scaled. */
  isFraction?: boolean;
}

/** The first score that the fields record. */
export function scoringOf(fields: Fields, names: string[], warn: Warn): Scoring {
  for (const name of names) {
    const value = fields[name];
    const word = typeof value === "string" ? value.trim().toLowerCase() : value;
    if (word === undefined || word === null || (typeof word === "string" && NO_SCORE.test(word))) continue;
    const score = fractionOf(word);
    const isBare = typeof word === "number" || (typeof word === "string" && /^[-+\d.,e]+$/.test(word));
    if (score !== undefined && isBare) return { score: snapped(score) };
    if (score !== undefined && isFraction(score)) return { score, isFraction: true };
    const shown = typeof value === "object" ? kindOf(value) : JSON.stringify(value).slice(0, 40);
    warn(`"${name}" is ${shown}, not a score from 0 to 1, so the conversation is unscored`);
    break;
  }
  return { score: null };
}

/** For a score that can have no other scale than 0 to 1. */
export function scoreOf(fields: Fields, names: string[], warn: Warn): number | null {
  const { score } = scoringOf(fields, names, warn);
  if (score === null || isFraction(score)) return score;
  warn(`a mark of ${score} is outside 0 to 1, and is not used`);
  return null;
}

const MAX_VALUE_LENGTH = 200;
const MAX_DEPTH = 3;

/** The short plain values beside the ones in `used`, under dotted names, to filter and group by. */
export function metadataOf(fields: Fields, used: readonly string[]): Metadata {
  const entries: [string, string | number | boolean][] = [];
  const visit = (value: unknown, name: string, depth: number): void => {
    if (value === MASK || isCredential(name, value)) return;
    if (typeof value === "number" || typeof value === "boolean") entries.push([name, value]);
    else if (typeof value === "string" && value !== "" && value.length <= MAX_VALUE_LENGTH) entries.push([name, value]);
    else if (typeof value === "string" && value !== "" && ERROR_FIELD.test(name))
      entries.push([name, value.slice(0, MAX_VALUE_LENGTH)]);
    else if (isObject(value) && depth < MAX_DEPTH) {
      const prefix = name === "metadata" ? "" : `${name}.`;
      for (const key of Object.keys(value)) visit(value[key], prefix + key, depth + 1);
    }
  };
  for (const name of Object.keys(fields)) if (!used.includes(name)) visit(fields[name], name, 1);
  return Object.fromEntries(entries);
}
