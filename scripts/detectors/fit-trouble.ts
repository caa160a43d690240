import { join } from "node:path";
import { ConversationIndex } from "../../src/analysis/conversation-index.ts";
import { unpack } from "../../src/analysis/fitted/packed.ts";
import {
  riskShape,
  TROUBLE_SLOTS,
  TROUBLE_STEP,
  troubleShape,
  troublesIn,
  visitTroubleSlots,
} from "../../src/analysis/reactions/trouble.ts";
import type { TROUBLE_WEIGHTS } from "../../src/analysis/reactions/trouble-weights.ts";
import { load, readLines } from "./data.ts";
import { fitGrounds } from "./fit-kinds.ts";
import { bare, type Labelled } from "./labelled.ts";
import { fitLogistic } from "./logistic.ts";
import { mean } from "./metrics.ts";
import { commonSlots, pack } from "./words.ts";

/** `poor` is for the whole dialogue, and `poorTurns` for each turn that the user answered. */
export interface Rated {
  source: string;
  index: ConversationIndex;
  poor: boolean | null;
  poorTurns: boolean[];
}

export const USS_SETS = ["MWOZ", "SGD", "ReDial"];

export async function loadRated(data: string): Promise<Rated[]> {
  const rated: Rated[] = [];
  for (const source of USS_SETS) {
    const file = `rated/uss/${source}.jsonl`;
    const lines = readLines<{ messages: { ratings?: number[] }[]; overall_ratings: number[] }>(join(data, file));
    for (const [at, conversation] of (await load(data, file)).entries()) {
      const { messages = [], overall_ratings = [] } = lines[at] ?? {};
      // The marks on a user's message judge the reply before it.
      const poorTurns = messages.flatMap(({ ratings }) => (ratings ? mean(ratings) <= 2.5 : [])).slice(1);
      rated.push({
        source,
        index: new ConversationIndex(bare(conversation)),
        poor: mean(overall_ratings) < 3,
        poorTurns,
      });
    }
  }
  return rated;
}

/** Chats with models have no marks by turn, so there a turn is poor where a labeller saw the user react. */
export const asRated = (labelled: Labelled[]): Rated[] =>
  labelled
    .filter(({ source, drawn }) => !USS_SETS.includes(source) && !drawn)
    .map(({ source, conversation, labels }) => {
      const index = new ConversationIndex(conversation);
      const poorTurns = index.reactions.map((_, at) =>
        labels.some(([turn, kind]) => turn === at + 1 && kind.startsWith("user_")),
      );
      return { source, index, poor: null, poorTurns };
    });

const WORD_PENALTY = 25;
const SHAPE_PENALTY = 1;
const FEWEST_TURNS = 8;

export const modelOf = ({ shape, words }: Pick<typeof TROUBLE_WEIGHTS, "shape" | "words">) => ({
  shape,
  words: unpack(words, TROUBLE_SLOTS),
});

export function fitTrouble(rated: Rated[]): typeof TROUBLE_WEIGHTS {
  const turns = rated.flatMap(({ index: { reactions }, poorTurns }) =>
    reactions.slice(0, poorTurns.length).map((reaction, at) => {
      const slots: number[] = [];
      visitTroubleSlots(reaction.here, reaction, (slot) => slots.push(slot));
      return {
        slots,
        shape: troubleShape(reaction.here, reaction, reactions[at - 1]),
        positive: poorTurns[at] === true,
      };
    }),
  );
  const names = Object.keys(turns[0]?.shape ?? {});
  const slots = commonSlots(
    turns.map(({ slots }) => slots),
    FEWEST_TURNS,
  );
  const indexOf = new Map(slots.map((slot, at) => [slot, names.length + at]));
  const examples = turns.map(({ slots, shape, positive }) => {
    const words = slots.flatMap((slot) => indexOf.get(slot) ?? []);
    return {
      features: [...names.keys(), ...words],
      values: [...Object.values(shape).map(Number), ...words.map(() => 1)],
      positive,
      weight: 1,
    };
  });
  const weights = fitLogistic(
    examples,
    names.length + slots.length,
    (at) => (at < names.length ? SHAPE_PENALTY : WORD_PENALTY) / turns.length,
  );
  const shape = Object.fromEntries(names.map((name, at) => [name, Number(weights[at]?.toFixed(2))]));
  const words = pack(slots, weights.slice(names.length), TROUBLE_STEP, 2);
  const model = modelOf({ shape, words });
  const dialogues = rated.flatMap(({ index, poor }) => {
    const { bias: _, ...pro } = riskShape(troublesIn(index, model));
    return poor === null ? [] : { grounds: { pro, con: {} }, positive: poor, weight: 1 };
  });
  return { shape, words, risk: fitGrounds(dialogues, 3) };
}

export const troubleSource = (weights: typeof TROUBLE_WEIGHTS): string =>
  `// Written by \`npm run fit\`, from the USS ratings and model-labelled chats.

type Weights = Record<string, number>;

export const TROUBLE_WEIGHTS: { shape: Weights; words: string; risk: Weights } = ${JSON.stringify(weights, null, 2)};
`;
