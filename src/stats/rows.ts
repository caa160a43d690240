import type { Metadata } from "../transcript/conversation.ts";
import { isFraction, snapped } from "../transcript/values.ts";
import type { Digest } from "./digest.ts";
import type { ModeSet } from "./mode-set.ts";

/** A digest as the user's settings read it, with what only the other runs can tell. */
export interface Row extends Omit<Digest, "answerLengths" | "factSources"> {
  dataset: string;
  /** Before the settings. */
  recorded: Pick<Digest, "model" | "condition">;
  /** The key, made unique where two files hold the same conversation. */
  ref: string;
  /** An earlier file holds the same conversation. */
  isCopy: boolean;
  /** The condition, else the file: runs that record no condition stay apart by file. */
  cohort: string;
  /** Equal for runs of one model, task and cohort. */
  group: string;
  /** Equal for runs of one instruction. A run with no task id is its own instruction. */
  instruction: string;
  /** The score is a model judge's, given because the run had none. */
  scoreJudged: boolean;
  turnCount: number;
  /** By turn: what the built-in detectors found, whatever a judge or a reviewer said. */
  detected: ModeSet[];
  anyApplies: ModeSet;
  anyFlagged: ModeSet;
  shardCount: number | null;
}

export type Scored<R extends Row> = R & { score: number };

export function isScored<R extends Row>(row: R): row is Scored<R> {
  return row.score !== null;
}

export function asScore(value: Metadata[string] | undefined): number | null {
  if (typeof value === "boolean") return Number(value);
  const number = typeof value === "string" ? Number(value.trim() || Number.NaN) : value;
  return typeof number === "number" && isFraction(snapped(number)) ? snapped(number) : null;
}

/** A row as plain data, which can be sent to the page. */
export function plainRow(row: Row): Row {
  return {
    key: row.key,
    id: row.id,
    file: row.file,
    readFrom: row.readFrom,
    model: row.model,
    task: row.task,
    taskId: row.taskId,
    condition: row.condition,
    family: row.family,
    score: row.score,
    bestScore: row.bestScore,
    synthetic: row.synthetic,
    metadata: row.metadata,
    labels: row.labels,
    title: row.title,
    waiting: row.waiting,
    risk: row.risk,
    toolCalls: row.toolCalls,
    limitation: row.limitation,
    applies: row.applies,
    flagged: row.flagged,
    steps: row.steps,
    flaggedSteps: row.flaggedSteps,
    textApplies: row.textApplies,
    textFlagged: row.textFlagged,
    firstAttempt: row.firstAttempt,
    firstRight: row.firstRight,
    replyLength: row.replyLength,
    toolErrors: row.toolErrors,
    signals: row.signals,
    judge: row.judge,
    dataset: row.dataset,
    recorded: row.recorded,
    ref: row.ref,
    isCopy: row.isCopy,
    cohort: row.cohort,
    group: row.group,
    instruction: row.instruction,
    scoreJudged: row.scoreJudged,
    turnCount: row.turnCount,
    detected: row.detected,
    anyApplies: row.anyApplies,
    anyFlagged: row.anyFlagged,
    shardCount: row.shardCount,
  };
}
