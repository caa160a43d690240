import type { Occurrence } from "./finding.ts";

/** What a cause rests on, which says how far to trust it. */
export const BASES = ["expected", "grader", "siblings", "transcript", "judge", "reviewer"] as const;
export type Basis = (typeof BASES)[number];

/** What one fix would mend. Faults that agree in these make a group. */
export interface Pattern {
  kind: string;
  tool: string | null;
  /** What else parts groups of one kind and tool, such as the argument that was wrong. */
  detail: string | null;
}

/** Something that went wrong in a run. Its turn and step are the place to read first. */
export interface Fault extends Pattern, Occurrence {
  basis: Basis;
  reason: string;
  /** How it came about, such as `gave_in`. The same wrong call needs another fix for each. */
  how?: string;
}

/** The fault that best explains a run's failure. */
export interface Cause extends Fault {
  /** The id of its group. */
  group: string;
  title: string;
  /** The `ref` of the passing run of the same instruction that is most like this one. */
  sibling: string | null;
}

/** The value of the `cause` field for a failed run that has none. */
export const UNEXPLAINED = "unexplained";

/** A call that changed something, cut down to what a comparison of runs needs. */
export interface Change {
  name: string;
  arguments: string;
  turn: number;
  step: number;
  /** The user made it, on the assistant's instructions. */
  byUser: boolean;
  /** It passes the conversation on, and changes nothing else. */
  handoff: boolean;
  /** A later call put it back, took it back or wrote over it. */
  undone?: "toggled" | "reversed" | "replaced";
  /** The turn whose reply gave grounds for it. */
  proposedAt?: number | null;
}

/** Stands for the tool in a change to a file, whichever tool or command made it. */
export const FILE_EDIT = "edit";

/** `rejected`: the tool works, and refused what it was given. `broken`: it failed whatever it was given. */
export type ErrorClass = "rejected" | "broken" | "rate_limit" | "unknown_tool" | "command";

export interface CallError {
  tool: string;
  /** With ids and numbers taken out, so that errors of one kind read alike. */
  message: string;
  class: ErrorClass;
  recovered: boolean;
}
