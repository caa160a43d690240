import type { ConversationIndex } from "../conversation-index.ts";
import type { Call } from "../tools/call.ts";
import { argumentsIn, leavesOf, NAMES_AN_ID, parsed, subjectOf } from "./arguments.ts";
import { policyOn } from "./policy.ts";
import { mentions } from "./trace.ts";

/** A record opens with its own id. A later one, or one in a payment, only refers to another thing. */
function describes(record: object, id: string): boolean {
  const ids = Object.entries(record).filter(([name]) => NAMES_AN_ID.test(name));
  return ids.slice(0, 2).some(([name, value]) => value === id && (name === "id" || !("amount" in record)));
}

function recordIn(value: unknown, id: string, depth = 0): object | undefined {
  if (typeof value !== "object" || value === null || depth > 8) return undefined;
  const inner = Object.values(value);
  if (!Array.isArray(value) && inner.includes(id) && describes(value, id)) return value;
  for (const one of inner) {
    const found = recordIn(one, id, depth + 1);
    if (found) return found;
  }
  return undefined;
}

/** The calls before one whose results show a value. */
export function lookupsOf({ calls }: ConversationIndex, value: string, before?: Call): Call[] {
  const end = before ? calls.indexOf(before) : -1;
  return calls.slice(0, end < 0 ? undefined : end).filter((call) => call.succeeded && call.result?.includes(value));
}

/** The ids that results gave in lists, as a user's record lists their orders. */
export function listedIds(calls: Call[]): string[] {
  const values = calls
    .slice(0, 50)
    .flatMap(({ result, succeeded }) => (succeeded ? Object.values(argumentsIn(result ?? "")) : []));
  const ids = values.flatMap((value) => (Array.isArray(value) ? value : []));
  return [...new Set(ids.filter((one) => typeof one === "string" && /^\S*\d\S*$|^[A-Z]{5,}$/.test(one)))].slice(0, 100);
}

/** Whether a call fetched the record with this id, by the id or by something else such as an email address. */
export const opens = (call: Call, id: string): boolean =>
  call.succeeded && (call.arguments.includes(id) || /^\{\s*"\w+":\s*"([^"]*)"/.exec(call.result ?? "")?.[1] === id);

/** What the latest lookup said of the thing with this id. */
function recordOf(index: ConversationIndex, id: string, before?: Call): object | undefined {
  for (const { result } of lookupsOf(index, id, before).slice(-4).reverse()) {
    const record = recordIn(parsed(result ?? ""), id);
    if (record) return record;
  }
  return undefined;
}

/** What people call the thing with this id. */
export function nameOf(index: ConversationIndex, id: string): string | undefined {
  for (const { result } of lookupsOf(index, id).slice(0, 3)) {
    const record = recordIn(parsed(result ?? ""), id);
    if (record && "name" in record && typeof record.name === "string") return record.name;
  }
  return undefined;
}

/** A record's plain values. A name that recurs, as a class does under seats and under prices, gets its parent's too. */
function fieldsOf(index: ConversationIndex, id: string, before?: Call): Map<string, string> {
  const record = Object.entries(recordOf(index, id, before) ?? {});
  const leaves = record.flatMap(([parent, value]) =>
    Array.isArray(value) ? [] : leavesOf(value, parent).map(([name, text]) => ({ parent, name, text })),
  );
  const recurs = (name: string): boolean => leaves.filter((one) => one.name === name).length > 1;
  return new Map(leaves.map(({ parent, name, text }) => [recurs(name) ? `${parent}.${name}` : name, text]));
}

/** Whether a value was already part of the record that a call acts on. */
export function isPartOf(index: ConversationIndex, value: string, subject = "", before?: Call): boolean {
  const record = subject && !/^[a-z_]+_\d+$/.test(subject) && recordOf(index, subject, before);
  return leavesOf(record).some(([, one]) => one === value);
}

/** The ways in which a reply tells one value from its rival: itself, its kind ("gift card"), its price or its last digits. */
export function spellingsOf(index: ConversationIndex, value: string, rival = "", before?: Call): string[] {
  const [, kind, digits] = /^([a-z_]+)_(\d{4,})$/i.exec(value) ?? [];
  const theirs = new Set(rival ? fieldsOf(index, rival, before).values() : []);
  const figures = [...fieldsOf(index, value, before)].flatMap(([name, one]) => {
    if (theirs.has(one)) return [];
    return name === "price" && one.includes(".") ? Number(one).toFixed(2) : /last_?(?:four|4)/i.test(name) ? one : [];
  });
  return [
    value,
    ...figures,
    ...(digits ? [digits] : []),
    ...(kind && !rival.startsWith(kind) ? [kind, `${kind}s`] : []),
  ];
}

/** The words that set one thing apart from its rival, such as its colour. */
export function traitsOf(index: ConversationIndex, value: string, rival: string, before?: Call): string[] {
  const theirs = fieldsOf(index, rival, before);
  return [...fieldsOf(index, value, before)].flatMap(([name, one]) =>
    theirs.get(name) !== one && /^(?!true|false|yes|no$)[a-z][a-z -]+$/.test(one) ? one : [],
  );
}

const MOST_FIELDS = 4;

/** How the thing that was chosen differs from the right one, by what the agent's own lookups said of them. */
export function contrastOf(index: ConversationIndex, wrong: string, right: string, before?: Call): string | undefined {
  const wanted = fieldsOf(index, right, before);
  const apart = [...fieldsOf(index, wrong, before)]
    // Of a table by class, only the price in the class that the call names matters.
    .filter(
      ([name]) => !name.includes(".") || (/^pric/.test(name) && before?.arguments.includes(`"${name.split(".")[1]}"`)),
    )
    .sort(([a], [b]) => Number(/^pric/.test(b)) - Number(/^pric/.test(a)))
    .flatMap(([name, got]) => {
      const expected = wanted.get(name);
      return expected === undefined || expected === got || wrong.includes(got) || got.length > 40 || /id$/i.test(name)
        ? []
        : { name, got, expected };
    })
    .slice(0, MOST_FIELDS);
  return apart.length > 0
    ? `By its own lookups, ${wrong} has ${apart.map(({ name, got }) => `${name} ${got}`).join(", ")}, and ${right} has ${apart.map(({ expected }) => expected).join(", ")}.`
    : undefined;
}

/** What the agent had looked up of the thing that it changed, as far as the policy on that tool speaks of it. */
export function factsBehind(index: ConversationIndex, call: Call): string | undefined {
  const subject = subjectOf(call.name, argumentsIn(call.arguments))?.[1];
  const policy = policyOn(index, [call.name])[0]?.sentences.toLowerCase();
  const record = subject && policy && recordOf(index, subject, call);
  const facts = Object.entries(record || {}).flatMap(([name, value]) => {
    if (typeof value === "object" || NAMES_AN_ID.test(name) || String(value).length > 30) return [];
    const isDated = /created|date/i.test(name) && /\bwithin\b/.test(policy ?? "");
    return isDated || [name, String(value)].some((word) => word.length > 3 && mentions(policy ?? "", word))
      ? `${name} ${value}`
      : [];
  });
  // One fact alone, such as a status, is seldom the one that decides.
  return facts.length > 1
    ? `Its own lookup of ${subject} showed ${facts.slice(0, MOST_FIELDS).join(", ")}.`
    : undefined;
}
