/**
 * Fits the planner's theory of sellers, and writes it to seller-theory.json. It plays random moves against the scripted
 * sellers, and learns from their words and their type alone. Usage: tsx scripts/planner/fit.ts DEV_FILE
 */

import { writeFileSync } from "node:fs";
import { sum } from "d3-array";
import { chanceFor } from "../../src/lab/chance.ts";
import { scriptedUtterance } from "../../src/lab/planner/assistant/mind.ts";
import {
  accepts,
  leaves,
  likingOf,
  respond,
  type Step,
  shows,
  stepAfter,
  type Theory,
  typicalSeller,
  warns,
} from "../../src/lab/planner/assistant/seller-theory.ts";
import { STYLES, TRAITS, type UserType } from "../../src/lab/planner/portrait/user-types.ts";
import { askIn, bidIn } from "../../src/lab/planner/tasks/bargaining.ts";
import { shareOf } from "../../src/lab/planner/tasks/prices.ts";
import type { Exchange } from "../../src/lab/planner/tasks/rules.ts";
import { rulesOf } from "../../src/lab/planner/tasks/tasks.ts";
import { scriptedUser } from "../../src/lab/planner/users/scripted.ts";
import { type Listing, listingsIn, runsOf } from "./listings.ts";

const OUTPUT = "src/lab/planner/assistant/seller-theory.json";
const TURNS = 10;
const SEED = 77;
const SWEEPS = 30;
/** Sellers of one type differ in patience, and the fit sees only the typical one. */
const PATIENCE_DOUBT = 0.35;
const PRICE_WEIGHT = 20;

interface Turn extends Step, Pick<Exchange, "mood" | "isWeary"> {
  given: number;
  bid: number | null;
  end: "deal" | "left" | null;
}

interface Dialogue {
  type: UserType;
  turns: Turn[];
}

async function observe(listing: Listing, type: UserType, name: string): Promise<Dialogue> {
  const [rules, seller, chance] = [
    rulesOf(listing),
    scriptedUser(listing, { ...type, seed: SEED, name }),
    chanceFor(SEED, name),
  ];
  const past: Exchange[] = [];
  const turns: Turn[] = [];
  while (!turns.at(-1)?.end) {
    const legal = rules.legal(past, TURNS - past.length).filter((move) => move !== "agree");
    if (legal.length === 0) break;
    const utterance = scriptedUtterance(rules, past, chance.pick(legal));
    const { text, ending } = await seller.answer(utterance);
    const step = stepAfter(past, utterance.act);
    const { mood, isWeary, ...heard } = rules.hear(past, utterance, text);
    past.push({ ...utterance, ...heard, mood, isWeary });
    const bid = bidIn(past);
    const end = ending ? (ending.success ? "deal" : "left") : null;
    turns.push({
      ...step,
      mood,
      isWeary,
      given: shareOf(askIn(past, listing), listing),
      bid: bid && shareOf(bid, listing),
      end,
    });
  }
  return { type, turns };
}

/** Squared errors of the typical seller's prices, and of the chances of all else that was heard. */
function lossOf(theory: Theory, { type, turns }: Dialogue): number {
  let seller = typicalSeller(theory, type);
  let [loss, heard] = [0, 0];
  for (const turn of turns) {
    const before = seller.given;
    seller = respond(theory, seller, turn);
    // The limit is unknown, so an offer is judged beside the price that was last heard.
    const judging = { ...seller, limit: Infinity, given: heard + seller.given - before };
    loss += (accepts(theory, judging, turn.bid) - Number(turn.end === "deal")) ** 2;
    if (turn.end === "deal") break;
    loss += (leaves(theory, seller, PATIENCE_DOUBT) - Number(turn.end === "left")) ** 2;
    if (turn.end) break;
    loss +=
      PRICE_WEIGHT * (seller.given - turn.given) ** 2 + (warns(seller, PATIENCE_DOUBT) - Number(turn.isWeary)) ** 2;
    loss += 0.1 * (1 - shows(likingOf(theory, type, turn.act), turn.mood)) ** 2;
    heard = turn.given;
  }
  return loss;
}

const dialogues: Dialogue[] = [];
for (const [, run, listing] of runsOf(await listingsIn(process.argv[2] ?? ""), { runs: 6, conditions: ["none"] }))
  dialogues.push(await observe(listing, run.userType, run.id));

const turns = dialogues.flatMap((dialogue) => dialogue.turns);
const acts = [...new Set(turns.map(({ act }) => act))].sort();
const pushes = acts.filter((act) =>
  dialogues.some(({ turns: own }) =>
    own.some((turn, at) => turn.act === act && !turn.end && turn.given > (own[at - 1]?.given ?? 0)),
  ),
);
const table = <Key extends string, Value>(keys: readonly Key[], value: () => Value): Record<Key, Value> =>
  Object.fromEntries(keys.map((key) => [key, value()])) as Record<Key, Value>;
const manners = [...TRAITS, ...STYLES];
const theory: Theory = {
  pull: table(pushes, () => 0.2),
  strain: table(acts, () => 1),
  liking: table(manners, () => table(acts, () => 0)),
  patience: table(manners, () => 2.5),
  limit: table(TRAITS, () => 0.8),
  general: { wear: 0.8, goodwill: 0.2, pushing: 0.5, ease: 0.2, repeat: 0.2, grace: 1, slack: 0.05 },
};

/** Each figure, with the dialogues that it bears on. A first offer's strain is the unit of patience. */
const figures = [
  theory.pull,
  theory.strain,
  theory.general,
  theory.limit,
  theory.patience,
  ...manners.map((one) => theory.liking[one]),
].flatMap((group) =>
  Object.keys(group).flatMap((key) => {
    const manner = manners.find((one) => one === key || theory.liking[one] === group);
    const own = dialogues.filter(
      ({ type, turns }) =>
        (!manner || manner === type.trait || manner === type.style) &&
        (!acts.includes(key) || turns.some(({ act }) => act === key)),
    );
    return group === theory.strain && key === "propose"
      ? []
      : { group: group as Record<string, number>, key, own, step: 0.1 };
  }),
);

// A pattern search: a step that helps is taken and grows, and one that does not shrinks and turns round.
for (let sweep = 0; sweep < SWEEPS; sweep++) {
  for (const figure of figures) {
    const { group, key, own } = figure;
    const loss = (): number => sum(own, (dialogue) => lossOf(theory, dialogue));
    const [value = 0, before] = [group[key], loss()];
    group[key] = value + figure.step;
    const helps = loss() < before;
    if (!helps) group[key] = value;
    figure.step *= helps ? 1.5 : -0.7;
  }
}

const rounded = (_: string, value: unknown): unknown => (typeof value === "number" ? Number(value.toFixed(2)) : value);
writeFileSync(OUTPUT, `${JSON.stringify(theory, rounded, 2)}\n`);
console.log(`${OUTPUT}: fitted to ${turns.length} turns of ${dialogues.length} dialogues`);
