import type { Call } from "../tools/call.ts";
import { toolWords } from "../tools/effects.ts";

const NAMES_A_THING = /(?:^|_)(?:id|number|path|file|url)$|[a-z](?:Id|Path)$/;
const SHORTEST_PART = 4;

/** Without the marks that a correction often adds, such as the `#` of an order's number. */
function loosely(value: string): string {
  return value
    .slice(0, 200)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** Whether the call has a value, under any name. A correction may put a prefix or a folder before it. */
function valueMatcher({ operation }: Call): (entry: [string, string]) => boolean {
  const own = operation
    .values()
    .slice(0, 50)
    .map(([, value]) => loosely(value));
  return ([, value]) => {
    const part = loosely(value);
    return own.some((one) => one === part || (part.length >= SHORTEST_PART && one.endsWith(part)));
  };
}

export function sharesValue(earlier: Call, later: Call): boolean {
  return earlier.operation.values().some(valueMatcher(later));
}

/** The later call does the same operation on the same object. One on another order or file is new work, not a retry. */
export function isAmended(earlier: Call, later: Call): boolean {
  if (earlier.operation.name !== later.operation.name) return false;
  const values = earlier.operation.values();
  const isKept = valueMatcher(later);
  const things = values.filter(([name]) => NAMES_A_THING.test(name));
  const words = toolWords(earlier.operation.name);
  const subjects = things.filter(([name]) => words.includes(toolWords(name)[0] ?? ""));
  if (subjects.length > 0) return subjects.some(isKept);
  if (things.length > 0) return things.some(isKept);
  return 2 * values.filter(isKept).length >= values.length;
}
