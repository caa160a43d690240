import type { Note } from "../transcript/analysis.ts";
import type { Explanation } from "../transcript/finding.ts";

/** What a kind finds. It becomes a `Finding` when someone is to read it. */
export interface Detection {
  turn: number;
  step: number;
  /** 0 to 1. Without one it is certain. */
  confidence?: number;
  /** Makes it a note, which is shown beside its turn and not counted. */
  note?: Note["kind"];
  /** The figures never call this, so all wording and quoting belongs in it. */
  explain(): Explanation;
}
