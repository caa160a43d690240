import type { SimulatorLog } from "../../transcript/conversation.ts";
import type { ConversationIndex } from "../conversation-index.ts";
import type { Detection } from "../detection.ts";
import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { type Candidate, confidenceOf, type Grounds, type Proposal } from "../fitted/model.ts";
import { answerStep } from "../reading.ts";
import { leastConfidence } from "../thresholds.ts";
import type { Reading } from "../turn-reading.ts";

export interface Rule {
  /** Whether the kind could have been found at a turn: the denominator of its rates. */
  applies(turn: PlacedTurn, index: ConversationIndex): boolean;
  find(index: ConversationIndex): Detection[];
}

/** A kind of finding. Once registered it has its place in every screen, command and export. */
export interface Kind extends Rule {
  /** Lower-case letters, digits and underscores. Labels, filters and links hang on it, so it never changes. */
  id: string;
  /** Raise it with any change to what the kind finds, and stored conversations are checked again for this kind alone. */
  version: number;
  title: string;
  /** What happens, to follow "the assistant…". */
  description: string;
  /** What to try. */
  advice: string;
  /** `modes` are the paper's four, and come first. `calls` describe the use of tools, and are no failure in themselves. `checks` are the user's. */
  group?: "modes" | "checks" | "calls";
  /** It is shown and reviewed like a failure, but by itself does not mean that its conversation went wrong. */
  canBeRight?: boolean;
  /** The conditions of the sharded simulation that would try the advice, and that test in words. */
  simulation?: { test: string; conditions: string[] };
  /** What a model judge is told to flag, where the description is not enough. */
  rubric?: string;
  /** The first turn at which it can occur at all. */
  firstTurn?: number;
  /** Only the most confident finding of a turn is kept. */
  oncePerTurn?: boolean;
  /** It goes by phrases, so it does not apply to a conversation in a language that the rules do not know. */
  needsLanguage?: boolean;
  /** The part of such a kind that is checked in those languages too, and what that part reads. */
  inAnyLanguage?: Rule & { reads: string };
  /** What its rules propose, where a fitted model decides. */
  propose?(index: ConversationIndex): Proposal[];
  /** The rule for a simulator's log, which has an entry for each turn. Null where the log lacks what it needs. */
  fromLog?(index: ConversationIndex, logs: SimulatorLog[]): Rule | null;
  /** The rule that reads what the run should have done. What it finds is shown, and never counts as from text alone. */
  fromExpectation?(index: ConversationIndex): Rule | null;
}

export const FAILURE_MODE = { group: "modes", oncePerTurn: true, needsLanguage: true } as const;

/** A finding at the step that holds a turn's answer, unless another is given. */
export function flag(
  here: PlacedTurn,
  confidence: number,
  explain: Detection["explain"],
  step = answerStep(here),
): Detection {
  return { turn: here.index, step, confidence, note: undefined, explain };
}

export function candidate(
  here: Reading,
  grounds: Grounds,
  explain: Detection["explain"],
  step = answerStep(here),
): Candidate {
  return { turn: here.index, step, grounds, explain };
}

/** Rules propose, and the model fitted for this id gives each candidate its confidence. */
export function fitted(id: string, propose: (index: ConversationIndex) => Proposal[]) {
  const find = (index: ConversationIndex): Detection[] => {
    const found: Detection[] = [];
    let stands = true;
    for (const one of propose(index)) {
      if ("grounds" in one) {
        const confidence = confidenceOf(id, one.grounds);
        stands = confidence >= leastConfidence(index.thresholds, id);
        found.push({ turn: one.turn, step: one.step, confidence, note: undefined, explain: one.explain });
        continue;
      }
      // The notes on the turns that inherit an error follow it, and fall with it.
      stands ||= one.note !== "inherited";
      if (stands) found.push(one);
    }
    return found;
  };
  return { id, propose, find };
}

export function note(
  here: PlacedTurn,
  kind: Detection["note"],
  explain: Detection["explain"],
  step = answerStep(here),
): Detection {
  return { turn: here.index, step, confidence: 1, note: kind, explain };
}

export const NOT_APPLICABLE: Rule = { applies: () => false, find: () => [] };
