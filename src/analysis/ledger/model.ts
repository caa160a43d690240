import type { Requirement } from "../../transcript/analysis.ts";
import type { PlacedTurn, Request } from "../dialogue/placed-turn.ts";
import type { Statement } from "../dialogue/vocabulary.ts";
import type { Sentence } from "../text/scan.ts";

/**
 * A value with no source. General knowledge has none either, so only some places are searched: the arguments of an
 * action, the inputs of a calculation, and the particulars of a draft or of a business's terms.
 */
export interface Guess {
  kind: "argument" | "operand" | "particular";
  /** As written. */
  value: string;
  number: number | null;
  /** The line, or the argument with its name. */
  context: string;
  step: number;
}

export type Count = [thing: number, value: number];

/** A ceiling that the user set. */
export interface Limit {
  unit: "words" | "characters" | "money";
  most: number;
}

/** The shape that the user wants the answer in. Of each kind, only the latest stands. */
export interface Form {
  kind: "language" | "layout";
  isBrokenBy(reply: string): boolean;
}

/** One pick among alternatives, such as a weekday or one side of "black or white?". */
export interface Choice {
  /** The stems that name the pick, in either language. */
  chosen: number[];
  alternatives: number[];
}

/** Something the user ruled out: words that must not meet in one sentence, or a pattern that must not occur. */
export interface Ban {
  terms: number[];
  pattern: RegExp | null;
  /** It has the form "don't use X". Other bans are not checked in code, which often names a thing in order to exclude it. */
  onUse: boolean;
}

/** A user's requirement, with all that the checks need to know about it. */
export interface Fact extends Statement {
  entry: Requirement;
  request: Request;
  /** The assistant's question that it answers, where there was just one. */
  answers: Sentence | null;
  /** It came with pasted material, which an answer may draw on as it likes. */
  pasted: boolean;
  /** It is all that the user said in its turn. */
  isWholeTurn: boolean;
  isRate: boolean;
  bans: Ban[];
  limit: Limit | null;
  choice: Choice | null;
  form: Form | null;
  /** It says what the user has already tried. */
  tried: boolean;
  /** Later words may have changed part of it, so no reply is blamed for leaving it out. */
  doubtful: boolean;
  /** It revises something that the user said earlier. */
  changesMind: boolean;
  lastUse: PlacedTurn | null;
  /** The turns that used it, until `workedOutFrom` has read their numbers into `results`. */
  unreadUses: PlacedTurn[];
  results: Set<number> | null;
  /** What it counts. Read when first needed. */
  counts: Count[] | null;
}
