import { isCredential, MASK } from "../formats/credentials.ts";
import { isObject } from "../formats/fields.ts";
import type { Stretch } from "./key-context.ts";
import { DEFAULT_REDACTION, type Redaction, secretFinder } from "./secrets.ts";

/** These hold a fixed word or an identity, never the user's data. Changing one would break the record or its merge. */
const STRUCTURAL = new Set([
  "key",
  "kind",
  "role",
  "mode",
  "source",
  "family",
  "responseType",
  "reviewer",
  "outcome",
  "origin",
  "applies",
  "topic",
  "basis",
  "bases",
  "notFound",
  "axis",
]);
/** These are cut out of a message, perhaps in the middle of a secret. */
const EXCERPTS = new Set(["quote", "reason", "answer"]);
const SHORTEST_FRAGMENT = 4;
/** A secret that is said again is found as a whole word, by either idea of where a word ends. */
const WORDS = [/[^\s"'`*<>()[\]{}\\=:,;]+(?<![.?])/g, /[\w-]+/g];

/** `name` is given for a metadata value. */
type Edit = (text: string, field: string, name?: string) => string;

function edited(value: unknown, field: string, edit: Edit): unknown {
  if (typeof value === "string") return STRUCTURAL.has(field) ? value : edit(value, field);
  if (Array.isArray(value)) return value.map((item) => edited(item, field, edit)).filter((item) => item !== undefined);
  if (!isObject(value)) return value;
  if (field === "metadata") {
    // Its names are the user's data too, and a phone number can be a number.
    const entries = Object.entries(value).map(([name, item], at) => {
      const [masked, text] = [edit(name, ""), edit(String(item), "", name)];
      return [masked === name ? name : `${masked} ${at + 1}`, text === String(item) ? item : text];
    });
    return Object.fromEntries(entries);
  }
  const result = Object.fromEntries(Object.entries(value).map(([name, item]) => [name, edited(item, name, edit)]));
  if (field !== "labels") return result;
  const label = { ...result, ...("id" in value && { id: value.id }) };
  if (JSON.stringify(label) === JSON.stringify(value)) return value;
  // A masked tag would merge back as a second tag, so it is left out.
  return value.kind === "tag" ? undefined : { ...label, redacted: true };
}

function withoutFragments(text: string, secrets: Set<string>): string {
  let kept = text;
  for (const secret of secrets) {
    if (kept.length >= SHORTEST_FRAGMENT && secret.includes(kept)) return MASK;
    for (let length = Math.min(secret.length - 1, kept.length); length >= SHORTEST_FRAGMENT; length--) {
      if (kept.startsWith(secret.slice(-length))) kept = MASK + kept.slice(length);
      if (kept.endsWith(secret.slice(0, length))) kept = kept.slice(0, -length) + MASK;
    }
  }
  return kept;
}

function withMasks(text: string, stretches: Stretch[]): string {
  let result = "";
  let copied = 0;
  for (const [start, end] of stretches.filter(([from, to]) => to > from).sort(([a], [b]) => a - b)) {
    if (start > copied || result === "") result += text.slice(copied, start) + MASK;
    copied = Math.max(copied, end);
  }
  return result + text.slice(copied);
}

/**
 * Masks matches in every text of a value: messages, tool calls, metadata, quotes, reasons and notes. `uncut` are texts
 * that the value may hold in a shortened form, where a secret could no longer be told.
 */
export async function redact<Value>(
  value: Value,
  redaction: Redaction,
  uncut: string[] = [],
): Promise<{ value: Value; masked: number }> {
  const find = await secretFinder(redaction);
  const secrets = new Set<string>();
  const found = new Map<string, Stretch[]>();
  edited([value, uncut], "", (text, _, name = "") => {
    if (redaction.keys && isCredential(name, text)) found.set(text, [[0, text.length]]);
    else if (!found.has(text)) found.set(text, find(text));
    return text;
  });
  for (const [text, stretches] of found) for (const stretch of stretches) secrets.add(text.slice(...stretch));
  secrets.delete("");
  if (secrets.size === 0) return { value, masked: 0 };
  // A password that is a plain word or a short number is masked only where it is called one.
  const isRepeat = (word: string): boolean => secrets.has(word) && word.length >= 6 && !/^[a-z_]+$/i.test(word);
  const kept: string[] = [];
  const whole = edited(value, "", (text, field) => {
    const repeats = WORDS.flatMap((words) => [...text.matchAll(words)].filter(([word]) => isRepeat(word)));
    const masked = withMasks(text, [
      ...(found.get(text) ?? []),
      ...repeats.map(({ index, 0: word }): Stretch => [index, index + word.length]),
    ]);
    if (field === "text" || field === "arguments") kept.push(masked);
    return masked;
  });
  // An excerpt that still stands in a masked message gives nothing away.
  const safe = (part: string): string => {
    const cut = withoutFragments(part, secrets);
    return cut === part || kept.some((text) => text.includes(part)) ? part : cut;
  };
  const cut = edited(whole, "", (text, field) =>
    EXCERPTS.has(field) || (field !== "text" && text.includes("…")) ? text.replace(/[^“”…]+/g, safe) : text,
  );
  return { value: cut as Value, masked: secrets.size };
}

/** Each by itself, since the work on one grows with the number of its secrets. */
export function redactEach<Value>(values: Value[], redaction: Redaction = DEFAULT_REDACTION): Promise<Value[]> {
  return Promise.all(values.map(async (value) => (await redact(value, redaction)).value));
}
