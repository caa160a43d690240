import type { Note, ResponseType } from "../../transcript/analysis.ts";
import type { Conversation, SimulatorLog } from "../../transcript/conversation.ts";
import type { Explanation } from "../../transcript/finding.ts";
import type { PlacedTurn } from "../dialogue/dialogue.ts";
import type { Ledger } from "../ledger/ledger.ts";
import type { Sources } from "../ledger/sources.ts";
import type { Thresholds } from "../thresholds.ts";
import type { Failure } from "../tools/outcomes.ts";

/** All that a detector may read from the transcript. */
export interface Context {
  conversation: Conversation;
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

export interface Rule {
  /** Whether the kind could have been found at a turn: the denominator of its rates. */
  applies(turn: PlacedTurn, index: Context): boolean;
  find(index: Context): Detection[];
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
  /** `modes` are the paper's four, and come first. `calls` describe the use of tools, and are no failure in themselves. */
  group?: "modes" | "calls";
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
  /** The rule for a simulator's log, which has an entry for each turn. Null where the log lacks what it needs. */
  fromLog?(index: Context, logs: SimulatorLog[]): Rule | null;
}

export const FAILURE_MODE = { group: "modes", oncePerTurn: true, needsLanguage: true } as const;

export const NOT_APPLICABLE: Rule = { applies: () => false, find: () => [] };
