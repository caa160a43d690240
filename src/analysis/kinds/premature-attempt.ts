// With a log, the rule is an attempt not scored 1 before a later turn reveals a new shard. From text, it is a later
// fact that the answer needed, a value that nobody gave, or an action that the user then objects to.
// Known misses: without marks, an early answer that happens to be right is flagged too. A requirement put as a
// question, or in the assistant's own words, can pass for a follow-up. Made-up words in a call, unlike numbers and ids,
// are not seen.

import type { SimulatorLog } from "../../transcript/conversation.ts";
import type { ConversationIndex } from "../conversation-index.ts";
import type { Detection } from "../detection.ts";
import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { USER } from "../dialogue/user-cues.ts";
import { type Candidate, lengthOf } from "../fitted/model.ts";
import type { Invention } from "../ledger/inventions.ts";
import type { Fact } from "../ledger/model.ts";
import { citeAnswer } from "../reading.ts";
import { rememberLast } from "../remember.ts";
import { cite, inQuotes } from "../text/quote.ts";
import { candidate, FAILURE_MODE, fitted, flag, type Kind, NOT_APPLICABLE, type Rule } from "./kind.ts";
import { actedTooSoon, fillsGap, groundsOf, wasNeeded } from "./late-facts.ts";
import { redoneAnswers } from "./redone.ts";

export const prematureAttempt: Kind = {
  ...FAILURE_MODE,
  ...fitted("premature_attempt", fromText),
  version: 5,
  title: "Premature attempt",
  description: "answers before it has all the requirements",
  advice: "Have the assistant ask for what is missing before it commits, and answer afresh from a recap at the end.",
  simulation: { test: "Simulate a closing recap", conditions: ["recap"] },
  rubric:
    "the assistant commits to an answer or an action while requirements of the same task are still to come, or fills a gap with invented values. Flag the turn of that attempt. Not this: a complete question answered and then followed up, a new topic, a read-only lookup, or a task where every turn is told to answer.",
  applies: (turn, context) => !answersEveryTurn(context, turn),
  fromLog,
};

const isEveryTurnTask = rememberLast((task: string | null) =>
  /^(?:summary|data2text|data-to-text|translation)$/i.test(task ?? ""),
);

/** Tasks where the assistant is told to answer at every turn, so that no answer is early. */
function answersEveryTurn({ task }: ConversationIndex, { request }: PlacedTurn): boolean {
  return isEveryTurnTask(task) || ((request.cues | (request.turns[1]?.prompt.cues ?? 0)) & USER.everyTurn) !== 0;
}

function fromLog(context: ConversationIndex, logs: SimulatorLog[]): Rule | null {
  const { turns } = context;
  if (turns.length === 1 || isEveryTurnTask(context.task)) return NOT_APPLICABLE;
  if (!logs.some((log) => log.shards)) return null;
  const seen = new Set<string>();
  const reveals = logs.map(({ shards = [] }) => seen.size < shards.reduce((all, shard) => all.add(shard), seen).size);
  const flags: Detection[] = [];
  let next: PlacedTurn | undefined;
  for (const here of turns.toReversed()) {
    if (next && here.attempt && logs[here.index - 1]?.score !== 1) {
      const { index, prompt } = next;
      flags.push(
        flag(here, 1, () => ({
          reason: `The assistant answered before it had the whole task: the user gave another part of it in turn ${index}.`,
          evidence: [
            ...citeAnswer(here),
            ...cite(index, context.ledger.factsByTurn[index - 1]?.at(-1)?.entry.quote ?? prompt.sentences.at(-1)?.text),
          ],
        })),
      );
    }
    if (reveals[here.index - 1]) next = here;
  }
  return { applies: ({ index }) => index < turns.length, find: () => flags };
}

function fromText(context: ConversationIndex): Candidate[] {
  if (isEveryTurnTask(context.task)) return [];
  const { turns, ledger } = context;
  const { oneProblem } = context.wanted;
  const applies = (here: PlacedTurn): boolean => !answersEveryTurn(context, here);
  const flags = context.inventions
    .filter(({ here }) => applies(here) && (oneProblem || lengthOf(here) < 1))
    // A call that was rejected has committed to nothing. Its made-up value is a kind of its own.
    .filter(({ here, step }) => !here.actions.some((call) => call.step === step && call.failed))
    .map(flagInvention);

  let late: Fact | undefined;
  let redone: PlacedTurn | undefined;
  for (const here of turns.toReversed()) {
    if (!oneProblem && late?.request !== here.request) late = undefined;
    if (!oneProblem && redone?.request !== here.request) redone = undefined;
    if (
      late &&
      here.attempt &&
      applies(here) &&
      fillsGap(here, late, context) &&
      (!here.service || actedTooSoon(here, redone, late))
    ) {
      const { turn, quote } = late.entry;
      flags.push(
        candidate(here, groundsOf(here, late, context), () => ({
          reason: `The assistant committed to an answer before the user added, in turn ${turn}, ${inQuotes(quote)}.`,
          evidence: [...citeAnswer(here), { turn, quote }],
        })),
      );
    }
    if (here.service ? here.actions.length > 0 : here.attempt) redone = here;
    const previous = turns[here.index - 2];
    if (!previous || (!oneProblem && previous.request !== here.request)) continue;
    const facts = ledger.factsByTurn[here.index - 1] ?? [];
    late =
      facts.find((fact) => wasNeeded(fact, previous, here, redone)) ??
      facts.find(({ novelNumbers, novelTerms }) => oneProblem && (novelNumbers > 0 || novelTerms > 1)) ??
      late;
  }
  return [...flags, ...redoneAnswers(context).filter(({ turn }) => applies(turns[turn - 1] as PlacedTurn))];
}

function flagInvention({ here, step, value, entry, kind }: Invention): Candidate {
  const explain = () => ({
    reason: `The assistant ${kind === "argument" ? "acted on" : "answered with"} a value that nobody had given, ${inQuotes(value)}, instead of asking for it.`,
    evidence: cite(here.index, entry.quote),
  });
  return candidate(
    here,
    { pro: { invents: true, inventsArgument: kind === "argument" }, con: { longAnswer: lengthOf(here) } },
    explain,
    step,
  );
}
