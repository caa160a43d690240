import { shapeOf, visitWordSlots, wordScale } from "../../src/analysis/response/features.ts";
import type { Conversation } from "../../src/transcript/conversation.ts";
import { type Example, fitLogistic } from "./logistic.ts";
import { inscitReplies, type LabelledReply, simulatedReplies, writtenReplies } from "./replies.ts";
import { sideOf } from "./split.ts";
import { commonSlots, pack } from "./words.ts";

const WORD_PENALTY = 3e-5;
const SHAPE_PENALTY = 3e-4;
const FEWEST_REPLIES = 4;
const WEIGHT_STEP = 0.2;
/** Every reply is also shown without its words, so that shape alone can decide where the words are unknown. */
const WORDLESS_WEIGHT = 0.25;

/** Fits the attempt classifier, and returns the source of its weights file. */
export function fitResponses(data: string, simulated: Conversation[]): string {
  const fitted = simulatedReplies(simulated.filter((conversation) => sideOf(conversation) === "fit"));
  const sets: [LabelledReply[], number][] = [
    // The simulator calls many complete function calls "missing".
    [fitted.filter(({ type }) => type !== "missing"), 0.7],
    [inscitReplies(data, false), 0.12],
    [writtenReplies("replies-fit"), 0.18],
  ];
  const slots = commonSlots(
    sets.flatMap(([replies]) => replies.map(slotsOf)),
    FEWEST_REPLIES,
  );
  const shapes = fitted.slice(0, 1).flatMap(({ reading, wanted }) => Object.keys(shapeOf(reading, wanted)));
  const indexOf = new Map(slots.map((slot, at) => [slot, shapes.length + at]));
  const examples = sets.flatMap(([replies, share]) => {
    const attempts = replies.filter(({ type }) => type === "answer_attempt").length;
    return replies.flatMap(({ reading, wanted, type }): Example[] => {
      const { reply } = reading;
      const positive = type === "answer_attempt";
      const weight = share / (positive ? attempts : replies.length - attempts);
      const shape = Object.values(shapeOf(reading, wanted));
      const words: number[] = [];
      visitWordSlots(reply, (slot) => {
        const index = indexOf.get(slot);
        if (index !== undefined) words.push(index);
      });
      return [
        {
          features: [...shape.keys(), ...words],
          values: [...shape, ...words.map(() => wordScale(reply, wanted))],
          positive,
          weight,
        },
        { features: [...shape.keys()], values: shape, positive, weight: weight * WORDLESS_WEIGHT },
      ];
    });
  });
  const weights = fitLogistic(examples, shapes.length + slots.length, (at) =>
    at < shapes.length ? SHAPE_PENALTY : WORD_PENALTY,
  );
  const shapeWeights = shapes.map((name, at) => `  ${name}: ${Number(weights[at]?.toFixed(2))},\n`).join("");
  return `// Written by \`npm run fit\`, from Lost in Conversation logs (MIT), ellenmellon/INSCIT and model-written replies.

export const SHAPE_WEIGHTS: Record<string, number> = {\n${shapeWeights}};

export const WORD_WEIGHT_STEP = ${WEIGHT_STEP};

export const WORD_WEIGHTS =\n  "${pack(slots, weights.slice(shapes.length), WEIGHT_STEP)}";\n`;
}

function slotsOf({ reading }: LabelledReply): number[] {
  const slots: number[] = [];
  visitWordSlots(reading.reply, (slot) => slots.push(slot));
  return slots;
}
