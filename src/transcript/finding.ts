/** The four failure modes. The published formats give their findings a list of their own. */
export const MODES = ["premature_attempt", "verbosity_growth", "middle_turn_neglect", "unrecovered_error"] as const;
export type Mode = (typeof MODES)[number];

export function isMode(kind: string): kind is Mode {
  return (MODES as readonly string[]).includes(kind);
}

export const KIND_ID = /^[a-z][a-z0-9_]*$/;

export const SOURCES = ["log", "text", "judge", "reviewer"] as const;
export type Source = (typeof SOURCES)[number];

export interface Evidence {
  turn: number;
  /** A literal part of a message's text, or of a tool call's name or arguments, in that turn. */
  quote: string;
}

/** What was found and where, which is all that the figures need of a finding. */
export interface Occurrence {
  /** The id of a kind of finding. */
  kind: string;
  turn: number;
  /** The assistant message inside the turn, from 1. */
  step: number;
  /** Of a detector's finding. */
  confidence?: number;
}

export interface Explanation {
  /** One sentence in plain words. */
  reason: string;
  evidence: Evidence[];
}

export interface Finding extends Occurrence, Explanation {
  source: Source;
  /** 0 to 1. */
  confidence: number;
}

/** A finding as annotated lines and a judge's verdicts write it, with its kind under `mode`. */
export type WrittenFinding<Id extends string = string> = Omit<Finding, "kind"> & { mode: Id };

export function toWritten<Id extends string>({ kind, ...rest }: Finding & { kind: Id }): WrittenFinding<Id> {
  return { mode: kind, ...rest };
}

export function fromWritten({ mode, ...rest }: WrittenFinding): Finding {
  return { kind: mode, ...rest };
}
