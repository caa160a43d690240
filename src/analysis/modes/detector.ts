import type { Note, ResponseType } from "../../transcript/analysis.ts";
import type { SimulatorLog } from "../../transcript/conversation.ts";
import type { Finding } from "../../transcript/finding.ts";
import type { PlacedTurn } from "../dialogue/dialogue.ts";
import type { Ledger } from "../ledger/ledger.ts";
import type { Sources } from "../ledger/sources.ts";
import type { Thresholds } from "../thresholds.ts";
import type { Failure } from "../tools/outcomes.ts";

/** All that a detector may read from the transcript. */
export interface Context {
  turns: PlacedTurn[];
  types: ResponseType[];
  ledger: Ledger;
  sources: Sources;
  /** The language is one whose phrases the text rules know. */
  readable: boolean;
  failures: Failure[];
  task: string | null;
  thresholds: Thresholds;
}

export type Flag = Omit<Finding, "mode" | "source">;

export interface Verdict {
  /** Whether the mode could have been flagged at a turn. */
  applies(turn: PlacedTurn): boolean;
  /** Where a turn has several, the most confident is kept. */
  flags: Flag[];
  notes?: (Note & { turn: number })[];
}

export interface Detector {
  fromText(context: Context): Verdict;
  /** `logs` holds one entry per turn. Null where they lack what the rule needs, and the text is read instead. */
  fromLog?(context: Context, logs: SimulatorLog[]): Verdict | null;
}

export const NOT_APPLICABLE: Verdict = { applies: () => false, flags: [] };

/** What one kind of error leaves behind. */
export type Errors = Required<Pick<Verdict, "flags" | "notes">>;
