import { isObject } from "../../../formats/fields.ts";
import type { ExpectedCall, InstructionOf } from "../instruction.ts";
import { type Mark, wrong } from "../tools.ts";
import { readCalls, type WrittenCall } from "./calls.ts";

type Reference = InstructionOf<"actions">["reference"];

/** The last of the longest lists that call a known function, since a reply often goes on to explain its calls singly. */
export function extractCalls({ functions }: Reference, reply: string): string | null {
  let best: { text: string; size: number } | null = null;
  const starts = /\[|(?<![\w.])[\w.]+\(/g;
  for (let start = starts.exec(reply); start; start = starts.exec(reply)) {
    const list = readCalls(reply, start.index);
    if (!list?.calls.some((call) => functions.some(({ name }) => name === call.name))) continue;
    if (list.calls.length >= (best?.size ?? 0)) {
      best = { text: reply.slice(start.index, list.end), size: list.calls.length };
    }
    starts.lastIndex = list.end;
  }
  return best?.text ?? null;
}

export function scoreCalls({ calls: expected }: Reference, answer: string): Mark {
  const text = answer.replace(/^\s*`+(\w+\n)?|`+\s*$/g, "").trim();
  const list = readCalls(text);
  if (list?.end !== text.length) return wrong("the answer is not a list of calls");
  const { calls } = list;
  if (calls.length !== expected.length) return wrong(`calls made: ${calls.length}, expected: ${expected.length}`);
  const missing = unmatched(expected, calls);
  return missing ? wrong(`no call of ${missing.name} has the accepted arguments`) : { score: 1 };
}

/** Pairs the two lists off by augmenting paths, as one call may suit several of the expected ones. */
function unmatched(expected: ExpectedCall[], calls: WrittenCall[]): ExpectedCall | undefined {
  const pairs = new Map<WrittenCall, ExpectedCall>();
  const place = (wanted: ExpectedCall, tried: Set<WrittenCall>): boolean =>
    calls.some((call) => {
      if (tried.has(call) || call.name !== wanted.name || !fits(call.args, wanted.accepted)) return false;
      tried.add(call);
      const rival = pairs.get(call);
      if (rival && !place(rival, tried)) return false;
      pairs.set(call, wanted);
      return true;
    });
  return expected.find((wanted) => !place(wanted, new Set()));
}

function fits(args: Record<string, unknown>, accepted: Record<string, unknown>): boolean {
  return Object.keys({ ...args, ...accepted }).every((name) => {
    const entry = accepted[name];
    const options: unknown[] = Array.isArray(entry) ? entry : [entry];
    return Object.hasOwn(args, name) ? options.some((option) => isSame(args[name], option)) : options.includes("");
  });
}

function isSame(value: unknown, option: unknown): boolean {
  if (typeof value === "string" && typeof option === "string") return plain(value) === plain(option);
  if (Array.isArray(value) && Array.isArray(option)) {
    return value.length === option.length && value.every((item, at) => isSame(item, option[at]));
  }
  // An object among the accepted values lists accepted values for each of its own keys.
  return isObject(value) && isObject(option) ? fits(value, option) : value === option;
}

/** The benchmark's rule: "New York, NY" is "new york ny". */
function plain(text: string): string {
  return text
    .replace(/[ ,./_*^-]/g, "")
    .replaceAll("'", '"')
    .toLowerCase();
}
