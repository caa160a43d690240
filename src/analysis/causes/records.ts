import type { ConversationIndex } from "../conversation-index.ts";
import type { Call } from "../tools/call.ts";
import { leavesOf, parsed } from "./arguments.ts";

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
function fieldsOf({ calls }: ConversationIndex, before: Call, id: string): Map<string, string> {
  const lookups = calls.slice(0, calls.indexOf(before)).filter(({ result }) => result?.includes(id));
  for (const { result } of lookups.slice(-3).reverse()) {
    const record = recordIn(parsed(result ?? ""), id);
    if (record) return new Map(leavesOf(record).reverse());
  }
  return new Map();
}

const MOST_FIELDS = 4;

/** How the thing that was chosen differs from the right one, by what the agent's own lookups said of them. */
export function contrastOf(
  index: ConversationIndex,
  call: Call,
  wrong: string,
  right: string,
): { name: string; got: string; expected: string }[] {
  const [chosen, wanted] = [fieldsOf(index, call, wrong), fieldsOf(index, call, right)];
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
