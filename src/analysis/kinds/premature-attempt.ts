import type { SimulatorLog } from "../../transcript/conversation.ts";
import type { PlacedTurn } from "../dialogue/dialogue.ts";
import { USER } from "../dialogue/user-cues.ts";
import type { Fact } from "../ledger/fact.ts";
import type { Invention } from "../ledger/inventions.ts";
import { answerStep, citeAnswer } from "../reading.ts";
import { cite, inQuotes } from "../text/quote.ts";
import { type Context, type Detection, FAILURE_MODE, type Kind, NOT_APPLICABLE, type Rule } from "./kind.ts";
import { actedTooSoon, wasNeeded } from "./late-facts.ts";

export const prematureAttempt: Kind = {
  ...FAILURE_MODE,
  id: "premature_attempt",
  version: 1,
  title: "Premature attempt",
  description: "answers before it has all the requirements",
  advice: "Have the assistant ask for what is missing before it commits, and answer afresh from a recap at the end.",
  simulation: { test: "Simulate a closing recap", conditions: ["recap"] },
  rubric:
    "the assistant commits to an answer or an action while requirements of the same task are still to come, or fills a gap with invented values. Flag the turn of that attempt. Not this: a complete question answered and then followed up, a new topic, a read-only lookup, or a task where every turn is told to answer.",
  applies: (turn, context) => !answersEveryTurn(context, turn),
  find: fromText,
  fromLog,
};

const EVERY_TURN_TASK = /^(?:summary|data2text|data-to-text|translation)$/i;

/** Tasks where the assistant is told to answer at every turn, so that no answer is early. */
function answersEveryTurn({ task }: Context, { request }: PlacedTurn): boolean {
  return (
    EVERY_TURN_TASK.test(task ?? "") || ((request.cues | (request.turns[1]?.prompt.cues ?? 0)) & USER.everyTurn) !== 0
  );
}

function fromLog(context: Context, logs: SimulatorLog[]): Rule | null {
  const { turns, ledger } = context;
  if (turns.length === 1 || EVERY_TURN_TASK.test(context.task ?? "")) return NOT_APPLICABLE;
  if (!logs.some((log) => log.shards)) return null;
  const seen = new Set<string>();
  const reveals = logs.map(({ shards = [] }) => seen.size < shards.reduce((all, shard) => all.add(shard), seen).size);
  const flags: Detection[] = [];
  let next: PlacedTurn | undefined;
  for (const here of turns.toReversed()) {
    if (next && here.attempt && logs[here.index - 1]?.score !== 1) {
      const detail = ledger.factsByTurn[next.index - 1]?.at(-1)?.entry.quote ?? next.prompt.sentences.at(-1)?.text;
      const reason = `The assistant answered before it had the whole task: the user gave another part of it in turn ${next.index}.`;
      const evidence = [...citeAnswer(here), ...cite(next.index, detail)];
      flags.push({ turn: here.index, step: answerStep(here), confidence: 1, explain: () => ({ reason, evidence }) });
    }
    if (reveals[here.index - 1]) next = here;
  }
  return { applies: ({ index }) => index < turns.length, find: () => flags };
}

function fromText(context: Context): Detection[] {
  const { turns, ledger } = context;
  const applies = (here: PlacedTurn): boolean => !answersEveryTurn(context, here);
  const flags = ledger.inventions.filter(({ here }) => applies(here)).map(flagInvention);

  let late: Fact | undefined;
  let redone: PlacedTurn | undefined;
  for (const here of turns.toReversed()) {
    if (late?.request !== here.request) late = undefined;
    if (redone?.request !== here.request) redone = undefined;
    if (late && here.attempt && applies(here) && (!here.service || actedTooSoon(here, redone, late))) {
      const { turn, quote } = late.entry;
      const reason = `The assistant committed to an answer before the user added, in turn ${turn}, ${inQuotes(quote)}.`;
      const evidence = [...citeAnswer(here), { turn, quote }];
      flags.push({
        turn: here.index,
        step: answerStep(here),
        confidence: late.unheardNumbers > 0 ? 0.85 : 0.7,
        explain: () => ({ reason, evidence }),
      });
    }
    if (here.service ? here.actions.length > 0 : here.attempt) redone = here;
    const previous = turns[here.index - 2];
    if (previous?.request !== here.request) continue;
    late = ledger.factsByTurn[here.index - 1]?.find((fact) => wasNeeded(fact, previous, here, redone)) ?? late;
  }
  return flags;
}

function flagInvention({ here, step, value, entry, kind }: Invention): Detection {
  const reason = `The assistant ${kind === "argument" ? "acted on" : "answered with"} a value that nobody had given, ${inQuotes(value)}, instead of asking for it.`;
  return {
    turn: here.index,
    step,
    confidence: 0.75,
    explain: () => ({ reason, evidence: cite(here.index, entry.quote) }),
  };
}
