import type { Evidence } from "../transcript/finding.ts";
import type { Turn } from "../transcript/turns.ts";
import { USER_LEXICON } from "./dialogue/user-cues.ts";
import { rememberLast } from "./remember.ts";
import { isAsk } from "./response/features.ts";
import { REPLY, REPLY_LEXICON } from "./response/reply-cues.ts";
import { NumberSet } from "./text/number-set.ts";
import { cite } from "./text/quote.ts";
import { type Scan, type Sentence, scan } from "./text/scan.ts";
import { type Call, callsByAgent } from "./tools/call.ts";
import type { Reading } from "./turn-reading.ts";

export const LONGEST_PROMPT = 1500;
const SPELLED_CALL = /^\s*(?:(?:```\w*\s*)?\[\s*[\w.]+\(|[\w.]+\(\w+ ?=)/;

const EMPTY_SET = new NumberSet(0);

/** `calls` are the conversation's, in order. */
export function readTurns(turns: Turn[], calls = callsByAgent(turns).flat()): Reading[] {
  const own = turns.map((): Call[] => []);
  for (const call of calls) if (call.origin === "step") own[call.turn - 1]?.push(call);
  const readings: Reading[] = [];
  for (const turn of turns) readings.push(readTurn(turn, own[turn.index - 1] ?? [], readings.at(-1)));
  return readings;
}

function readTurn(turn: Turn, calls: Call[], previous: Reading | undefined): Reading {
  // A stuck model or simulated user repeats its last message, which then need not be scanned again.
  const same = previous?.turn.reply === turn.reply && calls.length + previous.calls.length === 0 ? previous : undefined;
  const reply = same?.reply ?? scan(turn.reply, REPLY_LEXICON);
  const written = calls.length > 0 ? reply.sentences.concat(argumentsOf(calls)) : reply.sentences;
  return {
    index: turn.index,
    turn,
    prompt: previous?.turn.prompt === turn.prompt ? previous.prompt : scanPrompt(turn.prompt),
    reply,
    asks: reply.sentences.filter(isAsk),
    calls,
    actions: calls.length > 0 ? calls.filter(({ effect }) => effect === "write") : calls,
    spellsCall: SPELLED_CALL.test(turn.reply.slice(0, 120)),
    terms: same?.terms ?? setOfAll(written.map(({ terms }) => terms)),
    numbers: same?.numbers ?? setOfAll(written.map(({ numbers }) => numbers)),
  };
}

export const scanPrompt = (text: string): Scan => scan(ownWords(text), USER_LEXICON);

function setOfAll(lists: number[][]): NumberSet {
  const count = lists.reduce((sum, { length }) => sum + length, 0);
  return count === 0 ? EMPTY_SET : lists.reduce((set, list) => set.addAll(list), new NumberSet(count));
}

export function argumentsOf(calls: Call[]): Sentence[] {
  const all: Sentence[] = [];
  for (const { sentences } of calls) for (const sentence of sentences) all.push(sentence);
  return all;
}

/** In a long message the instructions stand at the two ends, around whatever was pasted. */
function ownWords(prompt: string): string {
  if (prompt.length <= LONGEST_PROMPT) return prompt;
  const head = prompt.slice(0, LONGEST_PROMPT / 2);
  const tail = prompt.slice(-LONGEST_PROMPT / 2);
  const headEnd = Math.max(head.lastIndexOf("\n"), head.lastIndexOf(". ") + 1);
  const tailStart = tail.indexOf("\n");
  return `${headEnd > 0 ? head.slice(0, headEnd) : head}\n${tailStart < 0 ? "" : tail.slice(tailStart)}`.replaceAll(
    "```",
    "\n",
  );
}

/** The sentence that best stands for a reply: its conclusion, else its code, else its first substantial line. */
function keySentence({ reply: { sentences } }: Reading): Sentence | undefined {
  return (
    sentences.findLast(({ cues, numbers, code }) => cues & REPLY.concludes && numbers.length > 0 && !code) ??
    sentences.find(({ code }) => code) ??
    sentences.find(({ cues, words }) => words > 3 && !(cues & (REPLY.acknowledges | REPLY.concedes))) ??
    sentences[0]
  );
}

export function citeAnswer(reading: Reading): Evidence[] {
  const action = reading.actions[0];
  return action ? citeCall(action) : cite(reading.index, keySentence(reading)?.text);
}

const citeCall = (call: Call): Evidence[] => cite(call.turn, call.arguments.length > 2 ? call.arguments : call.name);

/** The step that holds a turn's answer: its first action, else its last text. */
export const answerStep = rememberLast(
  ({ actions, turn }: Reading): number =>
    actions[0]?.step ?? turn.steps.findLast(({ message }) => message.text !== "")?.index ?? 1,
);
