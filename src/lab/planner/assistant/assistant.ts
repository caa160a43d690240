import type { PlanCondition } from "../../../stats/planning/names.ts";
import type { Portrait } from "../portrait/portrait.ts";
import { bestOfN, nrpa, type Search, type SearchOptions } from "../search/nrpa.ts";
import type { Utterance } from "../tasks/acts.ts";
import type { Exchange, Rules } from "../tasks/rules.ts";
import { lookahead, type Outlook } from "./lookahead.ts";
import type { Mind } from "./mind.ts";

export interface Decision {
  utterance: Utterance;
  /** Null with no planning, and where only one act is legal. */
  search: Search<Outlook, string> | null;
  portrait: Portrait | null;
  belief?: string;
}

interface Briefing {
  rules: Rules;
  mind: Mind;
  condition: PlanCondition;
  maxTurns: number;
  search: SearchOptions;
}

/** With so few rollouts, a policy must learn much from each. */
const STEP = 2;

/** Takes the user's next message, which is all that it ever learns of the user. */
export type Assistant = (message: string) => Promise<Decision>;

/** It searches in each turn, from where the last search left off, and plays only the first move of the best dialogue. */
export function assistantFor({ rules, mind, condition, maxTurns, search: options }: Briefing): Assistant {
  const said: string[] = [];
  const past: Exchange[] = [];
  let utterance: Utterance | null = null;
  let portrait: Portrait | null = null;
  let carried: Pick<SearchOptions, "policy" | "plan"> = {};
  return async (message) => {
    said.push(message);
    if (utterance) past.push({ ...utterance, ...rules.hear(past, utterance, message) });
    const legal = rules.legal(past, maxTurns - past.length);
    let search: Decision["search"] = null;
    let belief: string | undefined;
    if (condition !== "none" && legal.length > 1) {
      if (condition !== "nrpa-no-portrait") portrait = await mind.portray(said, portrait);
      const imagined = mind.imagine([...past], portrait);
      const problem = lookahead(rules, [...past], maxTurns, imagined.imagination);
      search = await (condition === "best-of-n"
        ? bestOfN(problem, options)
        : nrpa(problem, { ...options, ...carried, keepFirstOpen: true, step: STEP }));
      carried = { policy: search.policy, plan: search.best?.moves.slice(1).map(({ act }) => act) };
      belief = imagined.belief;
    }
    const planned = search?.best?.moves[0]?.act;
    utterance = await mind.speak(past, planned ? [planned] : legal);
    return { utterance, search, portrait, belief };
  };
}
