import { greatest, sum } from "d3-array";
import { GRAM_SLOTS, gramScale, MOVES, visitSentences, WORDING_STEP } from "../../src/analysis/reactions/wording.ts";
import type { Scan } from "../../src/analysis/text/scan.ts";
import { type Example, fitLogistic } from "./logistic.ts";
import { commonSlots, pack } from "./words.ts";

/** A user's message. `makes` gives undefined where nothing is known of that move. */
export interface Said {
  source: string;
  written: boolean;
  scan: Scan;
  makes(move: (typeof MOVES)[number]): boolean | undefined;
}

const PENALTY = 0.5;
const FEWEST_SENTENCES = 2;
const STEPS = 60;
const SMALLEST_STEPS = 2;
/** Written messages make each move far more often than real ones, so each sort has a bias of its own. Neither ships. */
const BIASES = 2;

/** The packed weights of a logistic regression for each move. A label is for a message, and goes to its likeliest sentence. */
export function fitWording(messages: Said[]): string {
  const grams = messages.map(({ scan }) => {
    const own: number[][] = [];
    visitSentences(scan, (_, slots, count) => own.push([...slots.subarray(0, count)]));
    return own;
  });
  const slots = commonSlots(grams.flat(), FEWEST_SENTENCES);
  const indexOf = new Int32Array(GRAM_SLOTS);
  for (const [at, slot] of slots.entries()) indexOf[slot] = BIASES + at;
  const sentences = grams.map((own, at) =>
    own.map((all) => {
      const known = all.flatMap((slot) => indexOf[slot] || []);
      return {
        features: [Number(messages[at]?.written), ...known],
        values: [4, ...known.map(() => gramScale(all.length))],
      };
    }),
  );
  const byMove = MOVES.map((move) => {
    const weigh = (before?: Float64Array): Float64Array => {
      const examples = sentences.flatMap((own, at): Example[] => {
        const positive = messages[at]?.makes(move);
        if (positive === undefined) return [];
        const odds = ({ features, values }: (typeof own)[number]): number =>
          sum(features, (feature, one) => (before?.[feature] ?? 0) * (values[one] ?? 0));
        const chosen = positive && before ? own.filter((one) => one === greatest(own, odds)) : own;
        return chosen.map((one) => ({ ...one, positive, weight: positive ? 1 / chosen.length : 1 }));
      });
      const total = sum(examples, ({ weight }) => weight);
      return fitLogistic(examples, BIASES + slots.length, (at) => (at < BIASES ? 0 : PENALTY / total), [], STEPS);
    };
    return weigh(weigh());
  });
  return pack(
    slots.flatMap((slot) => MOVES.map((_, move) => slot * MOVES.length + move)),
    Float64Array.from(slots.flatMap((_, at) => byMove.map((weights) => weights[BIASES + at] ?? 0))),
    WORDING_STEP,
    SMALLEST_STEPS,
  );
}

export const wordingSource = (packed = ""): string =>
  `// Written by \`npm run fit\`, from model-labelled conversations and model-written follow-ups.

export const WORDING_WEIGHTS = "${packed}";
`;
