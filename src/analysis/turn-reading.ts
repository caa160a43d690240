import type { Turn } from "../transcript/turns.ts";
import type { NumberSet } from "./text/number-set.ts";
import type { Scan, Sentence } from "./text/scan.ts";
import type { Call } from "./tools/call.ts";

/** One turn, scanned once for every detector and for both analyses. Holds nothing from a simulator's log. */
export interface Reading {
  index: number;
  turn: Omit<Turn, "log">;
  /** The user's own words, without pasted material. */
  prompt: Scan;
  reply: Scan;
  /** The reply's questions and requests for information. */
  asks: Sentence[];
  calls: Call[];
  /** The calls that change something. */
  actions: Call[];
  /** The reply is a function call written out as text. */
  spellsCall: boolean;
  /** Stems and numbers of the reply and of the calls' arguments. */
  terms: NumberSet;
  numbers: NumberSet;
}
