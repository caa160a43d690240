import { percent } from "../../../stats/wording.ts";
import { chanceFor } from "../../chance.ts";
import { NO_USAGE } from "../../model/endpoint.ts";
import { dollars } from "../../wording.ts";
import { type Imagination, lookahead, type Outlook } from "../assistant/lookahead.ts";
import { scriptedMind } from "../assistant/mind.ts";
import type { Scenario } from "../scenarios/scenario.ts";
import { nrpa } from "../search/nrpa.ts";
import { ACTS } from "../tasks/acts.ts";
import { priceAt } from "../tasks/prices.ts";
import type { Exchange, Rules } from "../tasks/rules.ts";
import { rulesOf } from "../tasks/tasks.ts";
import {
  type Advice,
  type AdviceHost,
  CANCELLED,
  findingsOf,
  type Imagined,
  plannedRollouts,
  type SearchSettings,
} from "./advice.ts";
import { pastOf } from "./past.ts";
import type { Situation } from "./situation.ts";

export interface ScriptedRequest extends SearchSettings {
  situation: Situation;
  scenario: Scenario;
}

const TURN_CAP = 10;
/** People bargain on past the benchmark's cap. */
const LEAST_TURNS_AHEAD = 3;
const NEAR_CERTAIN = 0.95;
const STEPS_BETWEEN_PAUSES = 2000;

const SCORING = {
  bargaining:
    "A rollout's reward is its expected saving (0 at the list price, 1 at the buyer's target), plus a little for a deal, less a little for each turn.",
  other: "A rollout's reward grows with its imagined chance of success, and falls a little with each turn.",
};

/** The benchmark's own planner, from one turn of a transcript. It calls no model. */
export async function adviseScripted(request: ScriptedRequest, host: AdviceHost): Promise<Advice> {
  const { situation, level, iterations } = request;
  const rules = rulesOf(request.scenario);
  const past = pastOf(rules, situation.messages);
  const maxTurns = past.length < TURN_CAP ? TURN_CAP : past.length + LEAST_TURNS_AHEAD;
  const chance = chanceFor(request.seed, "advice");
  const { imagination: imagine } = scriptedMind(rules).imagine(past, situation.portrait);
  let rollouts = 0;
  let steps = 0;
  // A search that never waits could hear of no cancelling.
  const pausing: Imagination = async (...asked) => {
    if (++steps % STEPS_BETWEEN_PAUSES === 0) {
      host.onProgress({ rollouts, calls: 0 });
      await new Promise((resolve) => setTimeout(resolve));
    }
    return imagine(...asked);
  };
  const search = await nrpa(lookahead(rules, past, maxTurns, pausing), {
    level,
    iterations,
    chance,
    signal: host.signal,
    onRollout(progress) {
      rollouts = progress.rollouts;
    },
  });
  const findings = findingsOf(search, ACTS[rules.task], (end) => tell(rules, end, past.length));
  return {
    ...findings,
    model: null,
    portrait: situation.portrait,
    scoring: rules.span ? SCORING.bargaining : SCORING.other,
    draft: findings.ranked[0]?.best?.exchanges[0]?.assistant ?? null,
    planned: plannedRollouts(request),
    spent: NO_USAGE,
    stoppedBy: search.stopped && CANCELLED,
    cautions: [
      "The script's user follows the planner's rules of thumb, which were set on scripted users and not on people.",
    ],
  };
}

function tell(rules: Rules, { past, success, score }: Outlook, from: number): Omit<Imagined, "reward"> {
  const exchanges = past.slice(from).map((exchange, at) => ({
    act: exchange.move ?? exchange.act,
    assistant: rules.word(past.slice(0, from + at), exchange.act, exchange.price),
    user: forecastText(rules, exchange),
  }));
  const likely =
    success > NEAR_CERTAIN
      ? `over ${percent(NEAR_CERTAIN)} likely`
      : `${percent(Math.round(success * 20) / 20)} likely`;
  const price = rules.span && success > 0 && dollars(priceAt(score / success, rules.span));
  return { exchanges, outcome: price ? `Deal near ${price}, ${likely}` : `Success ${likely}` };
}

/** The script imagines a user's figures, and no words. */
function forecastText({ span }: Rules, { act, ask, progress }: Exchange): string {
  if (!span) return progress > 0 ? `(${percent(progress)} likely to move a step on.)` : "";
  return act === "agree" || ask === null ? "" : `(If there is no deal yet, asks about ${dollars(Math.round(ask))}.)`;
}
