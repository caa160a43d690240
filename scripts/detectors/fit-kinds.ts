import { ConversationIndex } from "../../src/analysis/conversation-index.ts";
import type { Grounds } from "../../src/analysis/fitted/model.ts";
import { unpack } from "../../src/analysis/fitted/packed.ts";
import { WEIGHTS } from "../../src/analysis/fitted/weights.ts";
import { allKinds, failureModes, idsOf } from "../../src/analysis/kinds/registry.ts";
import { GRAM_SLOTS, MOVES, WORDING } from "../../src/analysis/reactions/wording.ts";
import { rememberLast } from "../../src/analysis/remember.ts";
import { Results } from "../../src/analysis/results.ts";
import { type Conversation, withoutLog } from "../../src/transcript/conversation.ts";
import { isOpenIn, LETTERS, loadPairs, SEEN_PAIRS, writtenExchanges } from "./cases.ts";
import { groupBy, opening } from "./data.ts";
import { fitWording, type Said } from "./fit-wording.ts";
import { type Labelled, strengthOf } from "./labelled.ts";
import { fitLogistic } from "./logistic.ts";
import { sideOf } from "./split.ts";

export interface Weights {
  kinds: typeof WEIGHTS;
  /** Packed. */
  wording: string;
}

/** A conversation to learn from. `truth` gives undefined where nothing is known of that kind at that turn. */
interface Lesson {
  source: string;
  conversation: Conversation;
  weight: number;
  truth(kind: string, turn: number): boolean | undefined;
  /** Of a written exchange. */
  letters?: string;
}

export interface Row {
  kind: string;
  source: string;
  grounds: Grounds;
  positive: boolean;
  weight: number;
}

/** The simulator's logs are many and alike, and would otherwise drown the real chats. Their rarer class counts more. */
const SIMULATED_WEIGHT = 0.08;
/** Follow-ups are many, and most lack the next reply, which is good evidence in a real chat. */
const FOLLOW_UP_WEIGHT = 0.3;
const WRITTEN_FOLDS = 4;
const PENALTY = 0.4;
/** Log odds taken off every model, which is too sure of itself on a source that it was not fitted on. */
const CAUTION = 0.4;
/** More for the kinds that fall short of their precision there, so that they flag less. */
const MORE_CAUTION: Record<string, number> = {
  user_corrects: 0.3,
  user_repeats: 0.2,
  user_frustrated: 0.3,
  verbosity_growth: 0.25,
};
/** Each reaction reads the ones before it, and the other kinds read all three. */
const STAGES = [["user_corrects"], ["user_repeats"], ["user_frustrated"]];

async function lessonsOf(labelled: Labelled[], simulated: Conversation[]): Promise<Lesson[]> {
  const real = labelled.filter(({ blind }) => !blind);
  const pairs = (await Promise.all(SEEN_PAIRS.map(loadPairs))).flat();
  const written = real.slice(0, 1).flatMap(({ conversation }) => writtenExchanges(conversation));
  const logged = simulated.filter((run) => sideOf(run) === "fit").map(opening);
  return [
    ...real.map(({ source, conversation, labels }): Lesson => {
      return { source, conversation, weight: 1, truth: (kind, turn) => strengthOf(labels, turn, kind) !== undefined };
    }),
    ...pairs.map(({ conversation, expect: { mode, turns } }): Lesson => {
      const truth: Lesson["truth"] = (kind, turn) =>
        kind === mode && (turns.length === 0 || turns.includes(turn)) ? turns.length > 0 : undefined;
      return { source: "pairs", conversation, weight: 1, truth };
    }),
    ...written.map(({ conversation, letters, scene }): Lesson => {
      const truth: Lesson["truth"] = (kind, turn) => {
        const letter = Object.keys(LETTERS).find((key) => LETTERS[key]?.join() === `${kind},${turn}`);
        return letter && !isOpenIn(letters, letter) ? letters.includes(letter) : undefined;
      };
      return {
        source: `written ${scene % WRITTEN_FOLDS}`,
        conversation,
        weight: letters.startsWith("=") ? 1 : FOLLOW_UP_WEIGHT,
        truth,
        letters,
      };
    }),
    ...logged.map((run): Lesson => {
      const { findings } = new Results(run, undefined, failureModes()).shown;
      const truth: Lesson["truth"] = (kind, turn) =>
        /premature|verbosity/.test(kind) ? findings.some((one) => one.kind === kind && one.turn === turn) : undefined;
      return { source: "simulated", conversation: { ...withoutLog(run), task: null }, weight: SIMULATED_WEIGHT, truth };
    }),
  ];
}

/** The letter of each move in the written exchanges, and the kind whose labels show it in real ones. */
const MOVE_LABELS = {
  corrects: ["c", "user_corrects"],
  repeats: ["r", "user_repeats"],
  annoyed: ["f", "user_frustrated"],
  supplies: ["s", "premature_attempt"],
  wantsMore: ["x", ""],
} as const;

function messagesOf({ source, conversation, truth, letters }: Lesson): Said[] {
  if (/simulated|pairs/.test(source)) return [];
  const { reactions } = new ConversationIndex(conversation);
  return reactions.slice(0, letters ? 1 : undefined).map(({ here, said }) => {
    const makes: Said["makes"] = (move) => {
      const [letter, kind] = MOVE_LABELS[move];
      return letters ? letters.includes(letter) : kind ? truth(kind, here.index) : undefined;
    };
    return { source, written: letters !== undefined, scan: said, makes };
  });
}

function rowsOf({ source, conversation, weight, truth }: Lesson, ids: string[]): Row[] {
  const index = new ConversationIndex(conversation);
  return allKinds()
    .filter(({ id, needsLanguage }) => ids.includes(id) && (!needsLanguage || index.readable))
    .flatMap(({ id, propose }) =>
      (propose?.(index) ?? []).flatMap((one) => {
        const positive = truth(id, one.turn);
        return "grounds" in one && positive !== undefined
          ? {
              kind: id,
              source,
              grounds: one.grounds,
              positive,
              weight: positive && source === "simulated" ? 4 * weight : weight,
            }
          : [];
      }),
    );
}

/** A logistic regression in which no feature may count for the other side. */
export function fitGrounds(rows: Omit<Row, "kind" | "source">[], penalty = PENALTY): Record<string, number> {
  const signs = new Map([["bias", 1]]);
  for (const { grounds } of rows) {
    for (const name in grounds.pro) signs.set(name, 1);
    for (const name in grounds.con) signs.set(name, -1);
  }
  const names = [...signs.keys()];
  const examples = rows.map(({ grounds, positive, weight }) => {
    const present = Object.entries({ bias: 1, ...grounds.pro, ...grounds.con }).filter(([, value]) => value);
    const values = present.map(([name, value]) => Number(value) * (signs.get(name) ?? 1));
    return { features: present.map(([name]) => names.indexOf(name)), values, positive, weight };
  });
  const total = rows.reduce((sum, { weight }) => sum + weight, 0);
  const floors = names.map((_, at) => (at === 0 ? Number.NEGATIVE_INFINITY : 0));
  const weights = fitLogistic(examples, names.length, (at) => (at === 0 ? 0.05 : penalty) / total, floors);
  const rounded = names.map((name, at) => [name, Number(((weights[at] ?? 0) * (signs.get(name) ?? 1)).toFixed(2))]);
  return Object.fromEntries(rounded.filter(([, weight]) => weight !== 0));
}

/** Makes the detectors of this process use other weights. */
export function install(weights: Weights | undefined): void {
  Object.assign(WEIGHTS, weights?.kinds);
  if (weights) WORDING.weights = unpacked(weights.wording);
}

const unpacked = rememberLast((wording: string) => unpack(wording, GRAM_SLOTS * MOVES.length));

/**
 * The weights to ship, under "", and under each real source the weights fitted without it. The features of a source's
 * rows are also worked out with the weights that left it out.
 */
export async function fitKinds(labelled: Labelled[], simulated: Conversation[]): Promise<Map<string, Weights>> {
  const lessons = groupBy(await lessonsOf(labelled, simulated), ({ source }) => source);
  const messages = [...lessons.values()].flat().flatMap(messagesOf);
  const folds = new Map<string, Weights>();
  for (const left of ["", ...new Set(messages.map(({ source }) => source))])
    folds.set(left, {
      kinds: {},
      wording: fitWording(messages.filter(({ source }) => source !== left)),
    });
  const rest = idsOf(allKinds().filter(({ id, propose }) => propose && !STAGES.flat().includes(id)));
  for (const ids of [...STAGES, rest]) {
    const rows = [...lessons].flatMap(([source, own]) => {
      if (ids !== rest && /simulated|pairs/.test(source)) return [];
      install(folds.get(source) ?? folds.get(""));
      return own.flatMap((lesson) => rowsOf(lesson, ids));
    });
    for (const [kind, own] of groupBy(rows, ({ kind }) => kind))
      for (const [source, weights] of folds) {
        const fit = fitGrounds(own.filter((row) => row.source !== source));
        weights.kinds[kind] = {
          ...fit,
          bias: Number(((fit.bias ?? 0) - CAUTION - (MORE_CAUTION[kind] ?? 0)).toFixed(2)),
        };
      }
  }
  install(folds.get(""));
  return folds;
}

export const weightsSource = (weights: Weights | undefined): string =>
  `// Written by \`npm run fit\`, from model-labelled conversations, model-written cases and simulator logs.

export const WEIGHTS: Record<string, Record<string, number>> = ${JSON.stringify(weights?.kinds, null, 2)};
`;
