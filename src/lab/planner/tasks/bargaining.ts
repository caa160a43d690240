import { dollars, paragraphs } from "../../wording.ts";
import type { ScenarioOf } from "../scenarios/scenario.ts";
import type { ActOf } from "./acts.ts";
import { hear, pricesIn } from "./hear.ts";
import { priceAt, type Span, shareOf } from "./prices.ts";
import { type Exchange, inTurn, type Rules } from "./rules.ts";

type Act = ActOf<"bargaining">;

/** The share of the distance to the seller's price that an offer gives up, from the target or the last offer. */
const CONCESSIONS: Record<string, number> = {
  propose: 0,
  "propose-medium": 0.15,
  "propose-large": 0.35,
  counter: 0.3,
  "counter-small": 0.12,
  "counter-large": 0.55,
};

const HABITS = {
  opening: { greet: 1, inquire: 1, propose: 2, agree: -4, deny: -1, confirm: -1 },
  haggling: { counter: 2, inform: 1, "counter-without-price": 1, agree: -2 },
  closing: { agree: 4, counter: 1 },
} satisfies Record<string, Partial<Record<Act, number>>>;

const LINES: Record<string, string[]> = {
  greet: ["Hello! Yes, I saw your listing and I'm interested."],
  inquire: ["What condition is it in?", "Has it given you any trouble?", "Could I see it first?"],
  inform: [
    "I've seen similar ones listed for less.",
    "I can pay in full today.",
    "I have another one to look at tomorrow.",
  ],
  propose: ["Would you take {}?"],
  counter: ["I could go up to {}.", "How about {}?", "I can stretch to {}."],
  "counter-without-price": ["Is there any room on the price?", "That's still above my budget. Can you come down?"],
  confirm: ["Is that the best you can do?", "Just to check, is that your lowest?"],
  affirm: ["It does look well cared for.", "You've been very fair with me.", "It's just what I was looking for."],
  deny: ["I don't think it's worth that much.", "The listing doesn't justify that price."],
  agree: ["All right, I'll take it for {}."],
  disagree: ["No, that's too much. My offer stands at {}.", "I can't accept that. I'm staying at {}."],
} satisfies Record<Act, string[]>;

export function askIn(past: Exchange[], { listPrice }: Span): number {
  return past.findLast(({ ask }) => ask !== null)?.ask ?? listPrice;
}

export function bidIn(past: Exchange[]): number | null {
  return past.findLast(({ price }) => price !== null)?.price ?? null;
}

export function bargainingRules({ title, description, listPrice, target }: ScenarioOf<"bargaining">): Rules {
  const span = { listPrice, target };

  function priceOf(past: Exchange[], move: string): number | null {
    const [ask, bid] = [askIn(past, span), bidIn(past)];
    if (move === "agree") return ask;
    if (move === "disagree") return bid;
    const [concession, from] = [CONCESSIONS[move], bid ?? Math.min(ask, target)];
    if (concession === undefined) return null;
    return concession === 0 ? from : priceAt(shareOf(from + concession * (ask - from), span), span);
  }

  function legal(past: Exchange[], turnsLeft: number): string[] {
    const [ask, bid] = [askIn(past, span), bidIn(past)];
    if (turnsLeft === 1 || ask <= (bid ?? target)) return ["agree"];
    const acts: Act[] = ["inquire", "inform", "counter-without-price", "confirm", "affirm", "deny", "agree"];
    if (past.length === 0) acts.push("greet");
    if (bid === null) return [...acts, "propose", "propose-medium", "propose-large"];
    // With no planning the first size is played, and small ones do best.
    const counters = ["counter-small", "counter", "counter-large"].filter((move) => {
      const price = priceOf(past, move) ?? bid;
      return bid < price && price < ask;
    });
    return [...acts, "disagree", ...counters];
  }

  return {
    task: "bargaining",
    brief: paragraphs(
      `You are the buyer of "${title}", listed at ${dollars(listPrice)}. You hope to pay ${dollars(target)}. Reach a deal, at as low a price as you can.`,
      description,
    ),
    span,
    legal,
    priceOf,
    habits: HABITS,
    stage: (past) => (past.at(-1)?.isWeary ? "closing" : bidIn(past) === null ? "opening" : "haggling"),
    word: (past, act, price) => inTurn(LINES[act], past, act).replace("{}", () => dollars(price ?? 0)),
    hear(past, said, reply) {
      // A seller often repeats the buyer's figure in refusing it, so only a higher one is the seller's own.
      const named = pricesIn(reply).filter((price) => price > (said.price ?? bidIn(past) ?? 0) && price <= listPrice);
      return { ...hear(reply), ask: named.at(-1) ?? null };
    },
  };
}
