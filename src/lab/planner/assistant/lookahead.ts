import { saleToList } from "../../../transcript/sale-to-list.ts";
import type { SearchProblem } from "../search/rollouts.ts";
import { actOf, type Utterance } from "../tasks/acts.ts";
import { bidIn } from "../tasks/bargaining.ts";
import { type Exchange, habitOf, type Rules } from "../tasks/rules.ts";

/** An imagined turn, with the chances that it ends the dialogue well or badly. */
export interface Forecast {
  exchange: Exchange;
  succeeds: number;
  /** If it does not succeed. */
  leaves: number;
  /** Of a deal, where that is not the buyer's latest offer. */
  price?: number | null;
}

/** The imagined user. `past` holds the real exchanges, then the imagined ones. */
export type Imagination = (past: Exchange[], move: Omit<Utterance, "text">) => Forecast | Promise<Forecast>;

/** An imagined dialogue. Each ending counts by its chance, so that a search cannot win by imagining good luck. */
export interface Outlook {
  past: Exchange[];
  /** The chance that it is still going. */
  open: number;
  success: number;
  score: number;
  turns: number;
}

const TURN_COST = 0.005;
/** A deal at the list price scores 0, and is still better than none. */
const SUCCESS_BONUS = 0.15;
const AS_GOOD_AS_OVER = 0.03;
/** The forecasts of a seller are fitted. The others are rules of thumb, so their search keeps closer to custom. */
const TRUST_IN_HABIT = { bargaining: 0.8, other: 1.5 };
/** Keeps an act that comes in three sizes from being drawn three times as often. */
const OTHER_SIZE = -1;

export function lookahead(
  rules: Rules,
  past: Exchange[],
  maxTurns: number,
  imagine: Imagination,
): SearchProblem<Outlook, string> {
  return {
    start: { past, open: 1, success: 0, score: 0, turns: 0 },
    legal: ({ past, open }) =>
      open < AS_GOOD_AS_OVER || past.length >= maxTurns ? [] : rules.legal(past, maxTurns - past.length),
    // A phase is a turn, so that a search can learn an order of acts.
    phase: ({ past }) => `turn ${past.length + 1}`,
    bias: ({ past }, move) =>
      TRUST_IN_HABIT[rules.span ? "bargaining" : "other"] * habitOf(rules, past, move) +
      (move === actOf(move) ? 0 : OTHER_SIZE),
    reward: ({ score, success, turns }) => score + SUCCESS_BONUS * success - TURN_COST * turns,
    async step({ past, open, success, score, turns }, move) {
      const { exchange, succeeds, leaves, price } = await imagine(past, {
        act: actOf(move),
        move,
        price: rules.priceOf?.(past, move) ?? null,
      });
      const next = [...past, exchange];
      const worth = rules.span ? saleToList(price ?? bidIn(next) ?? rules.span.listPrice, rules.span) : 1;
      return {
        past: next,
        open: open * (1 - succeeds) * (1 - leaves),
        success: success + open * succeeds,
        score: score + open * succeeds * worth,
        turns: turns + open,
      };
    },
  };
}
