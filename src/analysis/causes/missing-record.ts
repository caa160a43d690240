import type { Call } from "../tools/call.ts";
import { argumentsIn, isFreeText, subjectOf } from "./arguments.ts";
import { listed } from "./departure.ts";
import { callErrorOf } from "./errors.ts";
import type { Explanation } from "./missing.ts";
import { at, handedOver, spoken } from "./missing.ts";
import { listedIds, lookupsOf, opens } from "./records.ts";
import { firstOf, mentions, quoted, saidIn, sentencesOf } from "./trace.ts";

/** The record that the change needed was never opened. */
export const unread: Explanation = ({ index, action, lines, talk }) => {
  const { subject } = talk;
  const { calls, failures, transcript } = index;
  const [field = ""] = subjectOf(action.name, argumentsIn(action.arguments ?? "")) ?? [];
  if (!subject || !/\d|[A-Z]{2}/.test(subject)) return undefined;
  const opened = calls.filter((call) => call.succeeded && call.effect === "read");
  if (opened.some((call) => opens(call, subject))) return undefined;
  const [first, ...rest] = failures
    .filter((failure) => failure.call.effect === "read" && !failure.remedy && callErrorOf(failure).class === "rejected")
    .map(({ call }) => call);
  const own = failures.find(({ call }) => call.effect === "read" && call.arguments.includes(subject));
  if (own && callErrorOf(own).class !== "rejected") {
    const notes = [`Its lookup of ${subject} failed in turn ${own.call.turn} with ${quoted(own.call.result ?? "")}.`];
    return at(
      own.call,
      { notes, pattern: { kind: "tool_error", tool: own.call.name, detail: callErrorOf(own).class } },
      spoken(own.call),
    );
  }
  if (first && (rest.length > 0 || opened.length === 0 || own)) {
    const note = `It never opened ${subject}: ${rest.length > 0 ? `${rest.length + 1} lookups failed, the first` : "its lookup failed"} in turn ${first.turn} with ${first.name} ${first.arguments.slice(0, 100)} (${quoted(first.result ?? "")}).`;
    return at(first, { how: "bad_ids", notes: [note], pattern: { tool: null, detail: "unread" } }, spoken(first));
  }
  const [shown] = lookupsOf(index, subject);
  const isWanted = (call: Call): boolean =>
    call.operation.values().some(([, value]) => lines.some(({ expected }) => expected?.arguments?.includes(value)));
  const alike = opened.filter((call) => isOfKind(call, field, subject));
  const other = alike.some(isWanted) ? undefined : alike[0];
  const given = transcript.find(({ prompt }) => mentions(prompt, subject));
  const place = alike.at(-1) ?? shown ?? (given ? { turn: given.index, step: 1 } : opened[0]);
  if (!place || (given && talk.refusals.length > 0)) return undefined;
  const source = shown
    ? `${shown.name} listed ${subject} in turn ${shown.turn}, but it never opened it`
    : given
      ? `The user gave ${subject} in turn ${given.index}, but it never looked it up`
      : `It never looked up ${subject}, nor the record that lists it`;
  const instead = other ? `, and opened ${Object.values(argumentsIn(other.arguments)).at(-1)} instead` : "";
  return at(place, {
    how: "unread",
    notes: [`${source}${instead}.`, handedOver({ index, lines })],
    pattern: { tool: null, detail: "unread" },
  });
};

/** Whether a lookup takes an id of the same form as this one. */
function isOfKind(call: Call, field: string, id: string): boolean {
  const given = argumentsIn(call.arguments);
  const form = (value: unknown): string => String(value).replace(/\d/g, "0");
  return field in given || Object.values(given).some((value) => form(value) === form(id));
}

const LACKS =
  /\b(?:don['’]t|do not|can['’]t|cannot|not sure|unable to)\b.{0,30}\b(?:have|remember|recall|find|know|locate)|\bforg[eo]t/i;

const ID_NAME = /\b(?!user|phone|the|your|an?\b)([a-z]{4,}) (?:id|number)\b/i;

/** It asked for an id that the user did not have, and never looked for it. */
export const waitedForId: Explanation = ({ index, talk: { subject = "\0" } }) => {
  const isOfId = (text: string): boolean => /\b(?:id|number|code)s?\b/i.test(text);
  const lacking = index.transcript.findIndex(({ prompt }, at) =>
    sentencesOf(prompt).some(
      (text) =>
        LACKS.test(text) &&
        (isOfId(text) || (/\b(?:it|that)\b/.test(text) && isOfId(index.transcript[at - 1]?.reply ?? ""))),
    ),
  );
  // A user's own id finds no record by itself.
  const isFound = index.calls.some((call) => opens(call, subject) && !/user|customer/i.test(call.name));
  const isWanted = (text: string): boolean => {
    const thing = ID_NAME.exec(text)?.[1]?.toLowerCase();
    if (!thing || !/need|provide|without|once you|require|unable/i.test(text) || /\buser id\b/i.test(text))
      return false;
    return !index.calls.some((call) =>
      Object.keys(argumentsIn(call.arguments)).some((field) => field.toLowerCase().includes(thing)),
    );
  };
  const asked = firstOf(lacking < 0 ? [] : index.transcript.slice(lacking), (turn) => saidIn(turn, isWanted));
  if (!asked || isFound || index.failures.length > 1) return undefined;
  const note = `The user did not have the ${ID_NAME.exec(asked.text)?.[0]}, and in turn ${asked.turn} it asked for it again instead of looking it up: ${quoted(asked.text)}.`;
  return at(asked, { notes: [note], pattern: { tool: null, detail: "asks_for_id" } }, asked);
};

/** The change needed a value that nothing had shown, while records that were listed stayed shut. */
export const unfound: Explanation = ({ index, action, talk }) => {
  const [request] = talk.requests;
  const texts = index.conversation.messages.flatMap(({ role, text }) => (role === "log" ? [] : text));
  const lacking = Object.entries(argumentsIn(action.arguments ?? "")).find(
    ([name, value]) =>
      typeof value === "string" &&
      /\d/.test(value) &&
      !isFreeText(name, value) &&
      !/^\d{4}-/.test(value) &&
      !texts.some((text) => text.includes(value)),
  );
  if (!request || !lacking) return undefined;
  const shut = listedIds(index.calls).filter((id) => !index.calls.some((call) => opens(call, id)));
  if (shut.length === 0) return undefined;
  const asked = talk.turns.findLast(
    ({ reply }) => talk.names(reply) && /provide|not (?:see|find|have)|n['’]t (?:see|find|have)|unable/i.test(reply),
  );
  const place = asked ? { turn: asked.index, step: asked.steps.length } : request;
  const note = `The change needed ${lacking[0]} ${lacking[1]}, which it never came across: it left ${listed(shut)} unopened.`;
  return at(place, { how: "unread", notes: [note] }, request);
};
