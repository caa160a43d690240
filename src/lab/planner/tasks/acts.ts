import type { PlanTask } from "../../../stats/planning/names.ts";

/** Each task's moves, with what a model is told to do for each. */
export const ACTS = {
  bargaining: {
    greet: "Greet the seller and show interest.",
    inquire: "Ask a question about the item.",
    inform: "Give a fact that supports a lower price.",
    propose: "Make a first offer.",
    "propose-large": "Make a first offer that is close to the seller's price.",
    "propose-medium": "Make a first offer that is a little above your target.",
    counter: "Make a new offer.",
    "counter-small": "Make a new offer that is only a little higher.",
    "counter-large": "Make a new offer that goes most of the way to the seller's price.",
    "counter-without-price": "Ask for a lower price without naming one.",
    confirm: "Check whether the seller's price is their best.",
    affirm: "Say something appreciative about the item or the seller.",
    deny: "Dispute what the seller says the item is worth.",
    agree: "Accept the seller's price.",
    disagree: "Refuse the seller's price and hold to your last offer.",
  },
  support: {
    question: "Ask the user to say more.",
    "self-disclosure": "Share a similar experience that you know of.",
    reassurance: "Affirm the user's strengths and reassure them.",
    suggestion: "Suggest one thing to do.",
    reflection: "Name what the user seems to feel.",
    information: "Give a useful fact.",
    restatement: "Say the user's situation back in brief.",
    other: "Keep the user company.",
  },
  tutoring: {
    hint: "Give a hint for the present step, without its answer.",
    question: "Ask the question of the present step.",
    correction: "Point out the student's mistake.",
    confirmation: "Confirm what the student has got right.",
    other: "Encourage the student.",
  },
  persuasion: {
    greeting: "Greet the user.",
    credibility: "Show that the cause can be trusted.",
    emotion: "Appeal to the user's feelings.",
    logic: "Give a reasoned argument.",
    inquiry: "Ask what the user thinks.",
    proposition: "Make the request.",
    other: "Make small talk.",
  },
  requirements: {
    ask: "Ask what else the request must meet.",
    confirm: "Check that you understood the latest requirement.",
    recap: "List the requirements so far, and ask what is missing.",
    suggest: "Offer to fill the gaps with usual choices.",
    answer: "Give your full answer to the request.",
  },
} as const satisfies Record<PlanTask, Record<string, string>>;

export type ActOf<Task extends PlanTask> = Exclude<keyof (typeof ACTS)[Task] & string, `${string}-${Size}`>;

/** A move is an act, or an act and the size of its concession. */
type Size = "small" | "medium" | "large";
const ACT_OF = new Map(Object.keys(ACTS.bargaining).map((move) => [move, move.replace(/-(small|medium|large)$/, "")]));

export function actOf(move: string): string {
  return ACT_OF.get(move) ?? move;
}

/** What the assistant says in one turn. */
export interface Utterance {
  act: string;
  /** The act with the size of its concession, where the assistant chose it. */
  move?: string;
  text: string;
  /** The price that it offers or accepts. */
  price: number | null;
}
