import { toolWords } from "../tools/effects.ts";
import type { Call } from "./call.ts";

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
function keeperOf({ values }: Call): (entry: Call["values"][number]) => boolean {
  const own = values.slice(0, 50).map(([, value]) => loosely(value));
  return ([, value]) => {
    const part = loosely(value);
    return own.some((one) => one === part || (part.length >= SHORTEST_PART && one.endsWith(part)));
  };
}

export function sharesValue(earlier: Call, later: Call): boolean {
  return earlier.values.some(keeperOf(later));
}

/** The same operation on the same thing. On another order or file, it is the next piece of work. */
export function isAmended(earlier: Call, later: Call): boolean {
  if (earlier.operation !== later.operation) return false;
  const isKept = keeperOf(later);
  const things = earlier.values.filter(([name]) => NAMES_A_THING.test(name));
  const words = toolWords(earlier.operation);
  const subjects = things.filter(([name]) => words.includes(toolWords(name)[0] ?? ""));
  if (subjects.length > 0) return subjects.some(isKept);
  if (things.length > 0) return things.some(isKept);
  return 2 * earlier.values.filter(isKept).length >= earlier.values.length;
}
