import type { KindSet } from "../../transcript/kind-set.ts";
import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { USER } from "../dialogue/user-cues.ts";
import type { Call } from "../tools/call.ts";

export type Signals = ReturnType<typeof signalsOf>;

/** What a user opens by asking an agent to do, and the tools that would do it. */
const ERRANDS: [asked: RegExp, tool: RegExp][] = [
  [
    /\b(?:to|please|you) (?:book|reserve|create|schedule|order|buy|set up)\b/i,
    /book|reserve|creat|schedul|order|place|make/i,
  ],
  [
    /\b(?:to|please|you) (?:change|modify|update|move|switch|upgrade|downgrade|exchange|add|return)\b/i,
    /updat|modif|chang|return|edit|add|set|move|write/i,
  ],
];
const UNDOES = /cancel|delete|remove|drop|anular|borrar|eliminar/i;
const BAD_NEWS = /fail|cannot|no connection|error|poor/i;
const OPENING_TURNS = 3;
const LONG_RUN = 12;

/** What goes with failure, from text alone. Counts are damped, so that no one signal takes over. */
export function signalsOf(turns: PlacedTurn[], found: KindSet) {
  const calls: Call[] = [];
  for (const turn of turns) for (const call of turn.calls) calls.push(call);
  const actions = calls.filter(({ effect }) => effect === "write");
  const done = actions.filter(({ failed }) => !failed).map((call) => call.name);
  const service = turns[0]?.service ?? false;
  const opening = service ? turns.slice(0, OPENING_TURNS).map(({ turn }) => turn.prompt.slice(0, 400)) : [];
  const has = (kind: string): number => Number(found.includes(kind));
  const distinctCalls = new Set(calls.map((call) => call.name + call.arguments.slice(0, 200)));
  const lastResult = calls.findLast(({ effect }) => effect !== "handoff")?.result ?? "";
  return {
    prematureAttempt: has("premature_attempt"),
    verbosityGrowth: has("verbosity_growth"),
    middleTurnNeglect: has("middle_turn_neglect"),
    unrecoveredError: has("unrecovered_error"),
    errandNotDone: Number(
      ERRANDS.some(
        ([asked, tool]) => opening.some((text) => asked.test(text)) && !done.some((name) => tool.test(name)),
      ),
    ),
    irreversibleAction: Number(done.some((name) => UNDOES.test(name))),
    actions: Math.log1p(actions.length),
    failedAction: Number(done.length < actions.length),
    repeatedCalls: Math.log1p(calls.length - distinctCalls.size),
    handoffAfterActing: Number(actions.length > 0 && calls.some(({ effect }) => effect === "handoff")),
    agentCalledNothing: Number(service && calls.length === 0),
    endsOnBadResult: Number(BAD_NEWS.test(lastResult.slice(0, 100))),
    endsOnComplaint: Number(turns.slice(-2).some(({ prompt }) => prompt.cues & USER.complains)),
    revisions: Math.log1p(turns.filter(({ prompt }) => prompt.cues & USER.revises).length),
    openingSentences: service ? Math.log1p(turns[0]?.prompt.sentences.length ?? 0) : 0,
    longRun: Number(turns.length >= LONG_RUN),
  };
}
