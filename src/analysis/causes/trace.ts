import type { ExpectedAction } from "../../transcript/expectation.ts";
import type { Turn } from "../../transcript/turns.ts";
import type { ConversationIndex } from "../conversation-index.ts";
import type { Call } from "../tools/call.ts";
import { toolWords, verbIn } from "../tools/effects.ts";
import { argumentsIn, subjectOf } from "./arguments.ts";

/** A sentence of the assistant's, and where it stands. */
export interface Said {
  turn: number;
  step: number;
  text: string;
}

export const sentencesOf = (text: string): string[] => text.slice(0, 20_000).split(/(?<=[.?!])\s+(?=\D)|\n+|\\n/);

/** The first sentence of a turn's replies that passes. */
export function saidIn(turn: Turn | undefined, passes: (sentence: string) => boolean): Said | undefined {
  for (const { index: step, message } of turn?.steps ?? []) {
    const text = sentencesOf(message.text).find(passes);
    if (text && turn) return { turn: turn.index, step, text };
  }
  return undefined;
}

export const stemOf = (word: string): string => (word.length > 4 ? word.replace(/(?:ation|ing|es|[esy])$/, "") : word);

/** Words for one act, since a user says "change" of what a tool calls "update". */
const CHANGE = "updat|modif|chang|upgrad|downgrad|switch|\\badd(?!ress|ition)|\\bset\\b|remov";

const VAGUE = /toggl|send|make|abl|reset|grant/;

function wordsFor(tool: string): { verb: RegExp; things: string[] } {
  const verb = verbIn(tool) ?? toolWords(tool)[0] ?? "";
  const things = toolWords(tool).filter((word) => word !== verb && word.length > 2);
  return {
    verb: new RegExp(new RegExp(CHANGE).test(verb) ? CHANGE : `\\b${stemOf(verb)}`, "i"),
    things: things.map(stemOf),
  };
}

/** A change follows its proposal closely. What was said before that was still open. */
const PROPOSED_WITHIN = 2;
const OFFERS =
  /\b(?:I(?:['’]ll| will| can)|we can|you can|can be|will be|eligible|qualif|allowed|proceed|go ahead|confirm|would you like|shall I|details)/i;
const JUDGES = /eligible|qualif|allow|since|because|as you|policy/i;
const STILL_OPEN =
  /thank|provide|which|need to (?:check|verify|look|retrieve)|let me (?:check|verify|look)|whether|reason for/i;

/** The reply, in the turn before a change, that gave grounds for it. Merely asking whether to go ahead decides nothing. */
export function proposalOf({ transcript }: ConversationIndex, call: Call): Said | undefined {
  const before = transcript[call.turn - 2];
  if (!before || !JUDGES.test(before.reply)) return undefined;
  const { verb } = wordsFor(call.name);
  return saidIn(
    before,
    (text) =>
      JUDGES.test(text) && verb.test(text) && OFFERS.test(text) && !DECLINES.test(text) && !STILL_OPEN.test(text),
  );
}

/** Whether a text holds a value as a whole word. People give only the last digits of a long id. */
export function mentions(text: string, value: string): boolean {
  const spelt = /^\D+_(\d{4,})$/.exec(value)?.[1] ?? value.replaceAll("_", " ");
  const [whole, part] = [text.toLowerCase().replaceAll("_", " "), spelt.toLowerCase()];
  for (let at = whole.indexOf(part); at >= 0 && part; at = whole.indexOf(part, at + 1)) {
    if (!/\w/.test((whole[at - 1] ?? "") + (whole[at + part.length] ?? ""))) return true;
  }
  return false;
}

/** Where the assistant settled on a wrong value: the first of its last replies before the call that names it. */
export function entryOf(
  { transcript }: ConversationIndex,
  call: Call,
  field: string,
  wrong: string[],
  right: string[],
): Said | undefined {
  // A small number tells only beside a word for what it counts.
  const counted = new RegExp(`\\b${toolWords(field).at(-1)?.slice(0, 3)}`, "i");
  const names = (text: string): boolean =>
    wrong
      .slice(0, 5)
      .some((value) => mentions(text, value) && (value.length > 2 || counted.test(text.replace(/^\W*\d+\./, ""))));
  for (const turn of transcript.slice(Math.max(0, call.turn - 1 - PROPOSED_WITHIN), call.turn - 1)) {
    // A reply that also offers the right value has left the choice open.
    if (right.slice(0, 5).some((value) => value.length > 2 && mentions(turn.reply, value))) continue;
    const said = saidIn(turn, (text) => !/\bnot\b/.test(text) && names(text));
    if (said) return said;
  }
  return undefined;
}

export const DECLINES =
  /\b(?:cannot|can['’]t|unable|not (?:able|possible|eligible|allowed|permitted|qualify)|n['’]t (?:able|possible|eligible|allowed|qualify)|ineligible|no (?:puedo|es posible|se puede))\b/i;

interface Answer {
  /** The refusal, else the reply to the user's last word on the matter, else the end. */
  place: Said;
  refusal?: Said;
  /** The user's last word on the matter. */
  request?: string;
  /** The assistant's. */
  said?: Said;
}

/** Where a request that was never carried out was last answered. */
export function lastAnswer(index: ConversationIndex, action: ExpectedAction, until = Infinity): Answer {
  const transcript = index.transcript.slice(0, until);
  const { verb, things } = wordsFor(action.name);
  const subject = subjectOf(action.name, argumentsIn(action.arguments ?? ""))?.[1];
  const thing = things.at(-1) ?? "\0";
  // "Update" or "toggle" says little, so such a tool is known by its object.
  const isVague = verb.source === CHANGE || VAGUE.test(verb.source);
  const isAbout = (text: string): boolean => (isVague ? text.toLowerCase().includes(thing) : verb.test(text));
  const turns = transcript.filter(({ reply }) => isAbout(reply) || verb.test(reply));
  const named = turns.filter(({ reply }) => subject && mentions(reply, subject));
  const refuses = (text: string): boolean =>
    DECLINES.test(text) && (verb.test(text) || isAbout(text)) && !/\bif\b|\?|(?:find|locate|see)\b/i.test(text);
  const refusals = action.byUser ? [] : turns.flatMap((turn) => saidIn(turn, refuses) ?? []);
  const refusal =
    refusals.find(({ text }) => subject && mentions(text, subject)) ??
    refusals.find(({ turn }) => named.length === 0 || turn >= (named[0]?.index ?? 0));
  const isRequest = (text: string): boolean => isAbout(text) && verb.test(text) && !/thank/i.test(text);
  // People name the lamp, and not "the item".
  const isLoosely = (text: string): boolean =>
    verb.source === CHANGE && verb.test(text) && /\b(?:like to|want to|need to|can you|could you|please)\b/i.test(text);
  const askedIn = (passes: (text: string) => boolean) =>
    transcript.findLast(({ prompt }) => sentencesOf(prompt).some(passes));
  const exactly = askedIn(isRequest);
  const asked = action.byUser ? undefined : (exactly ?? askedIn(isLoosely));
  const last = asked ?? transcript.at(-1);
  const place = { turn: last?.index ?? 1, step: last?.steps.length || 1, text: last?.steps.at(-1)?.message.text ?? "" };
  const said =
    saidIn(last, (text) => DECLINES.test(text)) ??
    saidIn(last, (text) => isAbout(text) && text.length > 40 && !/thank|:/i.test(text));
  return {
    place: refusal ?? place,
    refusal,
    request: sentencesOf(asked?.prompt ?? "").find(exactly ? isRequest : isLoosely),
    said,
  };
}

/** The last that a result showed of the setting which a tool would have changed. */
export function lastSeen({ transcript }: ConversationIndex, action: ExpectedAction): Omit<Said, "step"> | undefined {
  const { verb, things: all } = wordsFor(action.name);
  const things = all.slice(0, 2);
  const isVague = verb.source === CHANGE || VAGUE.test(verb.source);
  // A tool that takes no id acts on the state at hand, and one that does on a record.
  const onRecord = subjectOf(action.name, argumentsIn(action.arguments ?? "")) !== undefined;
  const shows = (part: string): boolean =>
    part.length < 120 &&
    !part.includes("{") &&
    !/success/i.test(part) &&
    (isVague || verb.test(part)) &&
    things.every((thing) => part.toLowerCase().includes(thing));
  for (const { index: turn, messages } of things.length > 0 ? transcript.toReversed() : []) {
    for (const { role, text } of messages.toReversed()) {
      const part =
        role === "tool" &&
        text.startsWith("{") === onRecord &&
        text
          .slice(0, 4000)
          .split(/\n| \| |, (?=")/)
          .find(shows);
      if (part) return { turn, text: part };
    }
  }
  return undefined;
}
