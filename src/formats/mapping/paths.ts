import { type Fields, isObject } from "../fields.ts";
import { tryParseJson } from "../json/parse.ts";
import { tryParsePython } from "./python.ts";

/** "Conversation ID", "conversationId" and "conversation_id" are one name. */
export function plain(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

/** Tables and loggers keep nested values as text. Any other value is given back as it is. */
export function decoded(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*(\[\s*[[{("']|\{\s*["'])/.test(value)) return value;
  return tryParseJson(value) ?? tryParsePython(value) ?? value;
}

interface Step {
  holder: Fields;
  key: string;
}

/** The fields that a path goes through, or null where it leads nowhere. A field's own name may hold dots. */
export function stepsTo(value: unknown, path: string): Step[] | null {
  const found = decoded(value);
  const holder = Array.isArray(found) ? Object.fromEntries(found.entries()) : found;
  if (!isObject(holder)) return null;
  if (Object.hasOwn(holder, path)) return [{ holder, key: path }];
  const names = path.split(".");
  for (let count = names.length; count > 0; count--) {
    const wanted = plain(names.slice(0, count).join("."));
    const key = Object.keys(holder).find((name) => plain(name) === wanted);
    if (key === undefined) continue;
    const rest = count === names.length ? [] : stepsTo(holder[key], names.slice(count).join("."));
    if (rest) return [{ holder, key }, ...rest];
  }
  return null;
}

export function valueAt(record: unknown, path: string | undefined): unknown {
  const last = path === undefined ? undefined : stepsTo(record, path)?.at(-1);
  return last?.holder[last.key];
}

const MAX_DEPTH = 8;

export interface Found {
  path: string;
  /** Decoded. */
  value: unknown;
}

/** Every field of a record and of the objects in it, outermost first. Lists are not entered. */
export function fieldsUnder(record: Fields): Found[] {
  const found: Found[] = [];
  let level: [prefix: string, holder: Fields][] = [["", record]];
  for (let depth = 0; depth < MAX_DEPTH && level.length > 0; depth++) {
    const next: typeof level = [];
    for (const [prefix, holder] of level) {
      for (const [key, written] of Object.entries(holder)) {
        const value = decoded(written);
        found.push({ path: prefix + key, value });
        if (isObject(value)) next.push([`${prefix}${key}.`, value]);
      }
    }
    level = next;
  }
  return found;
}

export function depthOf(path: string): number {
  return path.split(".").length;
}

/** The path of the object that holds a field. Empty for the record itself. */
export function holderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf(".")));
}

export function lastName(path: string): string {
  return plain(path.slice(path.lastIndexOf(".") + 1));
}

/** An empty cell is no value. */
export function isBlank(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === "string" && value.trim() === "");
}
