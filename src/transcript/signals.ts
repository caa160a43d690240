/** What a tool call can be marked as. A mark describes behaviour, and is never a finding. */
export const MARK_KINDS = ["retry", "check", "guess", "repeated_read", "loop", "out_of_scope"] as const;
export type MarkKind = (typeof MARK_KINDS)[number];

export const MARK_NAMES: Record<MarkKind, string> = {
  retry: "Retry",
  check: "Check before a retry",
  guess: "Guess",
  repeated_read: "Repeated read",
  loop: "Loop",
  out_of_scope: "Out of scope",
};

export interface Mark {
  kind: MarkKind;
  /** One sentence. */
  reason: string;
}

export interface StepMark extends Mark {
  turn: number;
  step: number;
  /** Among its message's calls, from 1. */
  call: number;
  /** The call is in the thread of a sub-agent that this step started. */
  bySubAgent: boolean;
  tool: string;
}

/** The calls to one tool. A shell has both reads and writes. */
export interface ToolUse {
  name: string;
  /** Calls that change nothing, hand-overs included. */
  reads: number;
  writes: number;
}

/** The operations that a task is expected to keep to. */
export interface Scope {
  /** Tool names. Empty where the task expects no change at all. */
  operations: string[];
  /** False where only changes are listed, so that no read is out of scope. */
  coversReads: boolean;
}

export function isOutOfScope(scope: Scope, tool: string, isWrite: boolean): boolean {
  return (isWrite || scope.coversReads) && !scope.operations.includes(tool);
}

/** What a file records of a run. Null is "not recorded". */
export interface Recorded {
  inputTokens: number | null;
  outputTokens: number | null;
  /** In seconds. */
  latency: number | null;
  /** In the file's own currency, which is dollars in every known format. */
  cost: number | null;
  /** In milliseconds since 1970. */
  startedAt: number | null;
  /** The name in the request, else the run's model as its file gives it. */
  requestedModel: string | null;
  /** Where several answered in one run, their names joined by ", ". Likewise `fingerprint`. */
  answeredBy: string | null;
  fingerprint: string | null;
  /** What the task declares. */
  scope: Scope | null;
}

/** Numbers of calls, a sub-agent's included. Null until the conversation is analysed. */
interface CallCounts {
  /** Null where the file has calls but none of their results, like every count that depends on results. */
  toolErrors: number | null;
  retries: number | null;
  /** Reads made between a failure and its retry. */
  checks: number | null;
  guesses: number | null;
  repeatedReads: number | null;
  /** Stretches in which the same calls go round with the same results: one for each stretch, however long. */
  loops: number | null;
  /** Against the declared scope. Null where there is none, or where it does not cover reads. */
  outOfScopeReads: number | null;
  outOfScopeWrites: number | null;
}

/** How a run behaved, beside its score, tool calls, turns, reply length and findings. */
export interface Signals extends Recorded, CallCounts {
  /** In order of first use. Empty until the conversation is analysed. */
  tools: ToolUse[];
}
