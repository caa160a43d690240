export interface WrittenCall {
  name: string;
  /** Arguments without a name are under their position, which no function accepts. */
  args: Record<string, unknown>;
}

interface CallList {
  calls: WrittenCall[];
  end: number;
}

const NAME = /[A-Za-z_][\w.]*/y;
const STRING = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/y;
const NUMBER = /[-+]?(?:\d[\d_]*\.?\d*|\.\d+)(?:e[-+]?\d+)?/iy;
const BLANK = /(?:\s|#.*)*/y;
const MAX_DEPTH = 50;
const CONSTANTS = new Map<string, unknown>([
  ["True", true],
  ["False", false],
  ["None", null],
]);
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };

class NotCalls extends Error {}

/** Reads Python calls with literal arguments from `start`, in brackets or only parted by commas. Nothing is run. */
export function readCalls(text: string, start = 0): CallList | null {
  let at = start;

  function take(token: RegExp | string): string | undefined {
    BLANK.lastIndex = at;
    const from = at + (BLANK.exec(text)?.[0].length ?? 0);
    if (typeof token !== "string") token.lastIndex = from;
    const found = typeof token === "string" ? text.startsWith(token, from) && token : token.exec(text)?.[0];
    if (!found) return undefined;
    at = from + found.length;
    return found;
  }

  function need(token: RegExp | string): string {
    const found = take(token);
    if (found === undefined) throw new NotCalls();
    return found;
  }

  function until<T>(closing: string, item: (position: number) => T): T[] {
    const items: T[] = [];
    while (!take(closing)) {
      items.push(item(items.length));
      if (take(closing)) break;
      need(",");
    }
    return items;
  }

  function value(depth: number): unknown {
    if (depth > MAX_DEPTH) throw new NotCalls();
    const inner = (): unknown => value(depth + 1);
    if (take("[")) return until("]", inner);
    if (take("(")) return until(")", inner);
    if (take("{")) return Object.fromEntries(until("}", () => [inner(), need(":") && inner()]));
    const string = take(STRING);
    if (string) return string.slice(1, -1).replace(/\\(.)/g, (_, letter) => ESCAPES[letter] ?? letter);
    const number = take(NUMBER);
    if (number) return Number(number.replaceAll("_", "")) / (take("/") ? Number(need(NUMBER)) : 1);
    const word = need(NAME);
    return CONSTANTS.has(word) ? CONSTANTS.get(word) : word;
  }

  function call(): WrittenCall {
    const name = need(NAME);
    need(/\(/y);
    const args = until(")", (position) => [take(/\w+\s*=/y)?.replace(/\s*=/, "") ?? position, value(0)]);
    return { name, args: Object.fromEntries(args) };
  }

  try {
    if (take("[")) return { calls: until("]", call), end: at };
    const calls = [call()];
    while (take(/,(?=\s*[\w.]+\()/y)) calls.push(call());
    return { calls, end: at };
  } catch (error) {
    if (error instanceof NotCalls) return null;
    throw error;
  }
}
