import type { ConversationIndex } from "../conversation-index.ts";
import type { Call } from "../tools/call.ts";
import { argumentsIn, leavesOf, NAMES_AN_ID, parsed, subjectOf } from "./arguments.ts";
import { policyOn } from "./policy.ts";
import { mentions } from "./trace.ts";

function recordIn(value: unknown, id: string, depth = 0): object | undefined {
  if (typeof value !== "object" || value === null || depth > 8) return undefined;
  const inner = Object.values(value);
  if (!Array.isArray(value) && inner.some((one) => one === id)) return value;
  for (const one of inner) {
    const found = recordIn(one, id, depth + 1);
    if (found) return found;
  }
  return undefined;
}

/** What the latest lookup before a call said of the thing with this id. */
function recordOf({ calls }: ConversationIndex, before: Call, id: string): object | undefined {
  const lookups = calls.slice(0, calls.indexOf(before)).filter(({ result }) => result?.includes(id));
  for (const { result } of lookups.slice(-3).reverse()) {
    const record = recordIn(parsed(result ?? ""), id);
    if (record) return record;
  }
  return undefined;
}

const MOST_FIELDS = 4;

/** How the thing that was chosen differs from the right one, by what the agent's own lookups said of them. */
export function contrastOf(
  index: ConversationIndex,
  call: Call,
  wrong: string,
  right: string,
): { name: string; got: string; expected: string }[] {
  const fieldsOf = (id: string): Map<string, string> => new Map(leavesOf(recordOf(index, call, id)).reverse());
  const [chosen, wanted] = [fieldsOf(wrong), fieldsOf(right)];
  return [...chosen]
    .reverse()
    .flatMap(([name, got]) => {
      const expected = wanted.get(name);
      return expected === undefined || expected === got || got === wrong || got.length > 40 || /id$/i.test(name)
        ? []
        : { name, got, expected };
    })
    .slice(0, MOST_FIELDS);
}

/** What the agent had looked up of the thing that it changed, as far as the policy on that tool speaks of it. */
export function factsBehind(index: ConversationIndex, call: Call): string | undefined {
  const subject = subjectOf(call.name, argumentsIn(call.arguments))?.[1];
  const policy = policyOn(index, [call.name])[0]?.sentences.toLowerCase();
  const record = subject && policy && recordOf(index, call, subject);
  const facts = Object.entries(record || {}).flatMap(([name, value]) => {
    if (typeof value === "object" || NAMES_AN_ID.test(name) || String(value).length > 30) return [];
    const isDated = /created|date/i.test(name) && /\bwithin\b/.test(policy ?? "");
    return isDated || [name, String(value)].some((word) => word.length > 3 && mentions(policy ?? "", word))
      ? `${name} ${value}`
      : [];
  });
  return facts.length > 0
    ? `Its own lookup of ${subject} showed ${facts.slice(0, MOST_FIELDS).join(", ")}.`
    : undefined;
}
