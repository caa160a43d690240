import type { ToolCall } from "../transcript/conversation.ts";
import type { Evidence } from "../transcript/finding.ts";
import type { Turn } from "../transcript/turns.ts";
import { USER_LEXICON } from "./dialogue/user-cues.ts";
import { rememberLast } from "./remember.ts";
import { isAsk } from "./response/features.ts";
import { REPLY, REPLY_LEXICON } from "./response/reply-cues.ts";
import { NumberSet } from "./text/number-set.ts";
import { cite } from "./text/quote.ts";
import { type Scan, type Sentence, scan } from "./text/scan.ts";
import { type Effect, effectOf } from "./tools/effects.ts";
import { hasFailed } from "./tools/failure.ts";

export interface Call {
  turn: number;
  step: number;
  call: ToolCall;
  effect: Effect;
  /** Of its arguments. */
  sentences: Sentence[];
  /** Null where the transcript ends before the tool answers. */
  result: string | null;
  failed: boolean;
}

/** One turn, scanned once for every detector and for both analyses. Holds nothing from a simulator's log. */
export interface Reading {
  index: number;
  turn: Omit<Turn, "log">;
  /** The user's own words, without pasted material. */
  prompt: Scan;
  reply: Scan;
  /** The reply's questions and requests for information. */
  asks: Sentence[];
  calls: Call[];
  /** The calls that change something. */
  actions: Call[];
  /** The reply is a function call written out as text. */
  spellsCall: boolean;
  /** Stems and numbers of the reply and of the calls' arguments. */
  terms: NumberSet;
  numbers: NumberSet;
}

export const LONGEST_PROMPT = 1500;
const LONGEST_ARGUMENTS = 4000;
const SPELLED_CALL = /^\s*(?:(?:```\w*\s*)?\[\s*[\w.]+\(|[\w.]+\(\w+ ?=)/;

export const readTurns = (turns: Turn[]): Reading[] => turns.map(readTurn);

function readTurn(turn: Turn): Reading {
  const reply = scan(turn.reply, REPLY_LEXICON);
  const calls: Call[] = [];
  for (const step of turn.steps) {
    for (const { call, result } of step.exchanges) {
      calls.push({
        turn: turn.index,
        step: step.index,
        call,
        effect: effectOf(call),
        sentences: scan(call.arguments.slice(0, LONGEST_ARGUMENTS), REPLY_LEXICON).sentences,
        result: result?.text ?? null,
        failed: hasFailed(result),
      });
    }
  }
  const written = calls.length > 0 ? reply.sentences.concat(argumentsOf(calls)) : reply.sentences;
  const terms = new NumberSet(written.reduce((sum, sentence) => sum + sentence.terms.length, 0));
  const numbers = new NumberSet(written.reduce((sum, sentence) => sum + sentence.numbers.length, 0));
  for (const sentence of written) {
    terms.addAll(sentence.terms);
    numbers.addAll(sentence.numbers);
  }
  return {
    index: turn.index,
    turn,
    prompt: scan(ownWords(turn.prompt), USER_LEXICON),
    reply,
    asks: reply.sentences.filter(isAsk),
    calls,
    actions: calls.filter(({ effect }) => effect === "write"),
    spellsCall: SPELLED_CALL.test(turn.reply.slice(0, 120)),
    terms,
    numbers,
  };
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

const citeCall = ({ turn, call }: Call): Evidence[] =>
  cite(turn, call.arguments.length > 2 ? call.arguments : call.name);

/** The step that holds a turn's answer: its first action, else its last text. */
export const answerStep = rememberLast(
  ({ actions, turn }: Reading): number =>
    actions[0]?.step ?? turn.steps.findLast(({ message }) => message.text !== "")?.index ?? 1,
);
