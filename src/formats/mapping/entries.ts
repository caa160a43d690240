import { zip } from "d3-array";
import { type Fields, fieldsOf, isObject, kindOf, labelOf, RecordError, type Warn } from "../fields.ts";
import { roleNamed } from "../roles.ts";
import { guessExchanges, isTexts } from "./exchange.ts";
import { guessMessage } from "./guess.ts";
import { labelledList, splitLabelled, splitOpenChat } from "./labelled.ts";
import type { Mapping } from "./mapping.ts";
import { NAMES, named } from "./names.ts";
import { decoded, fieldsUnder, isBlank, stepsTo, valueAt } from "./paths.ts";
import { callsOf, cellText, messageOf, thoughtOf, usageOf, verdictOf } from "./row-message.ts";
import { castOf } from "./speakers.ts";

/** Rewrites a conversation of any shape as OpenAI-style messages. `name` says where it was found. */
export function entriesOf(written: unknown, mapping: Mapping, name: string, warn: Warn): Fields[] {
  const list = decoded(written);
  const transcript = typeof list === "string" ? splitLabelled(list) : null;
  if (transcript) return fromRows(transcript, { roles: mapping.roles }, name, warn);
  if (!Array.isArray(list)) throw new RecordError(`"${name}" should be a list of messages, but is ${kindOf(list)}`);
  const items = list.map(decoded);
  if (items.length === 0) return [];
  if (items.every(isPair)) {
    return items.flat().every(isObject) ? entriesOf(items.flat(), mapping, name, warn) : fromPairs(items);
  }
  if (list.every((item) => typeof item === "string") && !items.every(isObject)) {
    const labelled = labelledList(list);
    if (labelled) return fromRows(labelled, { roles: mapping.roles }, name, warn);
    const sides = mapping.roles?.first === "assistant" ? ["assistant", "user"] : ["user", "assistant"];
    warn(`"${name}" names no speakers, so its texts are read as the ${sides[0]}'s and the ${sides[1]}'s in turn`);
    return list.map((content, at) => ({ role: sides[at % 2], content }));
  }
  const rows = items.map((item, at) => {
    if (!isObject(item)) throw new RecordError(`${name}[${at}] should be a message, but is ${kindOf(item)}`);
    return item;
  });
  if (areKeyedByRole(rows)) return fromPairs(rows.flatMap(Object.entries));
  const isSet = [mapping.role, mapping.text, mapping.prompt, mapping.reply].some(Boolean);
  const [first = {}] = rows;
  const own = { ...(guessMessage(first) ?? (isSet ? {} : guessExchanges(rows))), ...mapping };
  return own.prompt || own.reply ? fromExchanges(rows, own, name, warn) : fromRows(rows, own, name, warn);
}

/** As in `[{"user": "…"}, {"assistant": "…"}]`. */
export function areKeyedByRole(rows: Fields[]): boolean {
  const keys = rows.map(Object.keys);
  return rows.length > 0 && keys.every(([key = "", second]) => second === undefined && roleNamed(key));
}

export function isPair(item: unknown): item is [unknown, unknown] {
  return Array.isArray(item) && item.length === 2;
}

/** Each is a role and its text, or else each is a prompt and its reply, with null for a side that said nothing. */
function fromPairs(pairs: unknown[][]): Fields[] {
  if (pairs.every(([first]) => typeof first === "string" && roleNamed(first))) {
    return pairs.map(([role, content]) => ({ role, content }));
  }
  return pairs.flatMap((pair) =>
    ["user", "assistant"].flatMap((role, at) => ((pair[at] ?? null) === null ? [] : { role, content: pair[at] })),
  );
}

function fromRows(rows: Fields[], mapping: Mapping, name: string, warn: Warn): Fields[] {
  const { role = "role", text = "content" } = mapping;
  const speakers = rows.map((row, at) => {
    const written = valueAt(row, role);
    const speaker = labelOf(typeof written === "boolean" ? String(written) : written)?.trim();
    if (speaker === undefined) throw new RecordError(`${name}[${at}] has no "${role}"`);
    return speaker;
  });
  if (!rows.some((row) => stepsTo(row, text))) throw new RecordError(`no message of ${name} has "${text}"`);
  const cast = castOf(speakers, { ...mapping, role }, warn);
  return rows.map((row, at) => {
    const speaker = speakers[at] ?? "";
    const beside = stepsTo(row, text)?.at(-1)?.holder ?? row;
    return {
      ...messageOf(beside, speaker, cast.get(speaker) ?? speaker, valueAt(row, text)),
      ...(!roleNamed(speaker) &&
        !/^(true|false)$|^(tool|function).?(calls?|use|output)$/i.test(speaker) && { name: speaker }),
      timestamp: named(fieldsUnder(row), NAMES.time)?.value,
    };
  });
}

/** A list of exchanges can open with a system prompt or a greeting, and end with a prompt that has no reply. */
function fromExchanges(rows: Fields[], { prompt, reply }: Mapping, name: string, warn: Warn): Fields[] {
  const has = (row: Fields, path: string | undefined): boolean => path !== undefined && stepsTo(row, path) !== null;
  if (reply && !rows.some((row) => has(row, reply))) throw new RecordError(`no exchange of ${name} has "${reply}"`);
  return rows.flatMap((row, at) => {
    const system = at === 0 ? labelOf(valueAt(row, "system")) : null;
    if (!system && !has(row, prompt) && !has(row, reply)) {
      throw new RecordError(`${name}[${at}] has neither "${prompt}" nor "${reply}"`);
    }
    const said = fromExchange(row, { prompt, reply }, warn);
    return [...(system ? [{ role: "system", content: system }] : []), ...(has(row, reply) ? said : said.slice(0, -1))];
  });
}

/** An empty reply is still a reply. An empty prompt leaves a reply that goes on from the last. */
export function fromExchange(row: Fields, { prompt, reply, history }: Mapping, warn: Warn): Fields[] {
  const before = valueAt(row, history);
  const earlier = isBlank(before) ? [] : entriesOf(before, {}, history ?? "", warn);
  const [asked, answered] = [valueAt(row, prompt), valueAt(row, reply)];
  const [prompts, replies] = [decoded(asked), decoded(answered)];
  if (isTexts(prompts) && isTexts(replies) && prompts.length === replies.length) {
    if (prompts.length > 1) warn(`"${prompt}" and "${reply}" are lists, and are read as the turns of one conversation`);
    return [...earlier, ...fromPairs(zip(prompts, replies))];
  }
  if (isTexts(answered) && answered.length > 1) {
    warn(`"${reply}" is a list, and is read as one reply; a mapping can choose one entry, such as "${reply}.0"`);
  }
  // A history can already end with the prompt.
  const isAsked = isBlank(asked) || (earlier.at(-1)?.role === "user" && earlier.at(-1)?.content === asked);
  // In the Alpaca layout, `input` goes on from `instruction`.
  const more = /^instruction$/i.test(prompt ?? "") ? valueAt(row, "input") : undefined;
  const side = (written: unknown, path: string | undefined, message: Fields): Fields[] => {
    const list = messagesIn(written, message.role === "user");
    return list ? entriesOf(list, {}, path ?? "", warn) : [{ ...message, content: cellText(written) }];
  };
  return [
    ...earlier,
    ...(isAsked ? [] : side(asked, prompt, { role: "user" })),
    ...(isBlank(more) ? [] : [{ role: "user", content: more }]),
    ...callsOf(row),
    ...side(answered, reply, {
      role: "assistant",
      usage: usageOf(row),
      reasoning: thoughtOf(row),
      feedback: verdictOf(row),
    }),
  ];
}

/** One side of an exchange can be messages, and a prompt can be a chat written out for a model to go on with. */
function messagesIn(written: unknown, isPrompt: boolean): unknown[] | null {
  if (isPrompt && typeof written === "string") {
    const chat = splitOpenChat(written);
    if (chat) return chat;
  }
  const list = [decoded(written)].flat();
  const isMessage = ({ role, type, content }: Fields): boolean => Boolean(roleNamed(String(role ?? (content && type))));
  return list.length > 0 && list.map(fieldsOf).every(isMessage) ? list : null;
}
