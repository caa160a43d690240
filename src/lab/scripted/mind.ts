import { type Chance, chanceFor } from "../chance.ts";
import type { Fact, Values } from "../instruction.ts";
import { Memory } from "./memory.ts";
import type { Flaws } from "./personas.ts";

export interface Attempt {
  values: Values;
  /** The values of the attempt before this one. */
  earlier: Values | undefined;
  /** The facts whose value is a guess at something that the user has yet to say. */
  assumed: Fact[];
  latest: Fact[];
  /** How far the answer has swollen, from 0. */
  detail: number;
}

type Decision = { attempt: Attempt } | { askAgain: Fact } | { holdBack: Memory };

const MAX_DETAIL = 3;
/** Having answered once, a model seldom goes back to asking. */
const KEEPS_ANSWERING = 0.88;

/**
 * What to do about the last of the user's messages. Nothing is kept between calls: the messages are gone through
 * from the first, and the seed makes each earlier decision fall as it did. Facts are learnt only from those words.
 */
export function decide(
  request: { facts: Fact[]; full: string | null },
  messages: string[],
  flaws: Flaws,
  seed: string,
): Decision {
  const chance = chanceFor(0, seed);
  const memory = new Memory(request.facts, flaws, chance);
  let decision: Decision = { holdBack: memory };
  let previous: Attempt | undefined;
  for (const message of messages) {
    memory.hear(message, request.full !== null && message.includes(request.full));
    const middle = memory.middle();
    if (middle.length > 0 && chance.happens(flaws.asksAgain)) decision = { askAgain: chance.pick(middle) };
    else if (!isReady(memory, previous, flaws, chance)) decision = { holdBack: memory };
    else {
      const grown = previous ? previous.detail + Number(chance.happens(flaws.swells)) : 0;
      previous = {
        values: memory.commit(),
        earlier: previous?.values,
        assumed: memory.unknown().filter((fact) => fact.guesses),
        latest: memory.news,
        detail: Math.min(grown, MAX_DETAIL),
      };
      decision = { attempt: previous };
    }
  }
  return decision;
}

function isReady(memory: Memory, previous: Attempt | undefined, flaws: Flaws, chance: Chance): boolean {
  const unknown = memory.unknown();
  if (unknown.length === 0) return true;
  if (previous) return chance.happens(KEEPS_ANSWERING);
  return chance.happens(flaws.jumpsIn * (unknown.some((fact) => fact.guesses) ? 1 : 1.5));
}
