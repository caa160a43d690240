import type { Kind } from "../../analysis/kinds/kind.ts";
import { failureKinds } from "../../analysis/kinds/registry.ts";
import type { Direction } from "./result.ts";
import type { Run } from "./runs.ts";

export type Unit = "share" | "count" | "tokens" | "characters" | "seconds" | "dollars";

export interface Signal {
  name: string;
  label: string;
  explanation: string;
  unit: Unit;
  /** The direction that is a cost. Null where neither is. */
  worse: Direction | null;
  /** A gate fails on it unless told otherwise. */
  gated?: boolean;
  /** Files record it or not, so a candidate can lose it. */
  recorded?: boolean;
  /** Its spread is tested too. For a rate or a rare count, the spread only repeats the mean. */
  spread?: boolean;
  /** It is measured against the baseline, so the sides are alike in mean and not in shape when nothing changed. */
  relative?: boolean;
  /** Null where the run does not record it. */
  of(run: Run): number | null;
}

const GATED_COUNT = { unit: "count", worse: "rose", gated: true } as const;
const COUNT = { unit: "count", worse: "rose" } as const;
const TOKENS = { unit: "tokens", worse: "rose", gated: true, recorded: true, spread: true } as const;
const SCOPE = { unit: "share", worse: "rose", gated: true, relative: true } as const;

function kindSignal({ id, title, description }: Kind): Signal {
  return {
    name: id,
    label: title,
    explanation: `The share of conversations, where it can apply, in which the assistant ${description}.`,
    unit: "share",
    worse: "rose",
    gated: true,
    of: ({ row }) => (row.kindsChecked.includes(id) ? Number(row.kindsFound.includes(id)) : null),
  };
}

/** A line here puts a signal in the comparison, the timeline and the gate. */
const MEASURES: Signal[] = [
  {
    name: "success",
    label: "Success",
    explanation: "The recorded score. Unscored runs are left out.",
    unit: "share",
    worse: "fell",
    gated: true,
    recorded: true,
    of: ({ row }) => row.score,
  },
  {
    name: "tool_calls",
    label: "Tool calls",
    explanation: "Calls that the assistant made in a conversation.",
    ...GATED_COUNT,
    spread: true,
    of: ({ row }) => row.toolCalls,
  },
  {
    name: "output_tokens",
    label: "Output tokens",
    explanation: "Tokens that the assistant wrote in a conversation, as recorded.",
    ...TOKENS,
    of: ({ signals }) => signals.outputTokens,
  },
  {
    name: "input_tokens",
    label: "Input tokens",
    explanation: "Tokens that the assistant was sent in a conversation, as recorded.",
    ...TOKENS,
    of: ({ signals }) => signals.inputTokens,
  },
  {
    name: "tool_errors",
    label: "Tool errors",
    explanation: "Calls that failed.",
    ...GATED_COUNT,
    of: ({ signals }) => signals.toolErrors,
  },
  {
    name: "retries",
    label: "Retries",
    explanation: "Calls that try again what had just failed.",
    ...GATED_COUNT,
    of: ({ signals }) => signals.retries,
  },
  {
    name: "checks",
    label: "Checks before a retry",
    explanation: "Reads made between a failure and its retry.",
    ...COUNT,
    of: ({ signals }) => signals.checks,
  },
  {
    name: "guesses",
    label: "Guesses",
    explanation: "Calls to tools or commands that do not exist.",
    ...COUNT,
    of: ({ signals }) => signals.guesses,
  },
  {
    name: "repeated_reads",
    label: "Repeated reads",
    explanation: "Reads of something that had already been read.",
    ...COUNT,
    of: ({ signals }) => signals.repeatedReads,
  },
  {
    name: "loops",
    label: "Loops",
    explanation: "Stretches in which the same calls go round with the same results.",
    ...COUNT,
    of: ({ signals }) => signals.loops,
  },
  {
    name: "scope_drift",
    label: "Scope drift",
    explanation: "The share of calls outside the operations that the task declares or that other baseline runs used.",
    ...SCOPE,
    of: ({ outOfScope }) => outOfScope && outOfScope.reads + outOfScope.writes,
  },
  {
    name: "scope_drift_reads",
    label: "Out-of-scope reads",
    explanation: "The part of scope drift that changes nothing.",
    ...SCOPE,
    of: ({ outOfScope }) => outOfScope?.reads ?? null,
  },
  {
    name: "scope_drift_writes",
    label: "Out-of-scope writes",
    explanation: "The part of scope drift that changes something.",
    ...SCOPE,
    of: ({ outOfScope }) => outOfScope?.writes ?? null,
  },
  {
    name: "latency",
    label: "Latency",
    explanation: "How long a conversation took, as recorded.",
    unit: "seconds",
    worse: "rose",
    gated: true,
    recorded: true,
    spread: true,
    of: ({ signals }) => signals.latency,
  },
  {
    name: "cost",
    label: "Cost",
    explanation: "What a conversation cost, as recorded.",
    unit: "dollars",
    worse: "rose",
    gated: true,
    recorded: true,
    spread: true,
    of: ({ signals }) => signals.cost,
  },
  {
    name: "turns",
    label: "Turns",
    explanation: "User messages that were answered.",
    unit: "count",
    worse: null,
    spread: true,
    of: ({ row }) => row.turnCount,
  },
  {
    name: "reply_length",
    label: "Reply length",
    explanation: "Characters of visible text in a turn's reply, on average.",
    unit: "characters",
    worse: null,
    spread: true,
    of: ({ row }) => row.replyLength,
  },
];

const CUT_OFF: Signal = {
  name: "cut_off",
  label: "Runs cut off",
  explanation:
    "The share of runs that ended on a crash, a limit or a content filter, as recorded or by stopping in mid-sentence.",
  unit: "share",
  worse: "rose",
  gated: true,
  // A run that crashed before its first message has no turn to hold the finding.
  of: ({ ending, row }) => Number(ending !== null || row.kindsFound.includes("cut_off")),
};

/** The kinds that describe calls are among the measures, as counts. */
export function allSignals(): Signal[] {
  return [...MEASURES, ...failureKinds().map((kind) => (kind.id === CUT_OFF.name ? CUT_OFF : kindSignal(kind)))];
}

export function signalNamed(name: string): Signal {
  const signal = allSignals().find((one) => one.name === name);
  if (!signal) throw new Error(`There is no signal named "${name}".`);
  return signal;
}
