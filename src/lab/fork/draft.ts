import type { Draft } from "../../formats/format.ts";
import { FORK_OF, FORK_PREFIX, FORK_TASK } from "../../stats/remedies/forks.ts";
import type { Family } from "../../transcript/family.ts";
import { repliesMetadata } from "../model/replies.ts";
import { isScripted } from "../scripted/personas.ts";
import type { Mark } from "../tasks/tools.ts";
import type { Played } from "./play.ts";
import type { ForkRequest, Way } from "./request.ts";
import { note } from "./script.ts";

export interface Fork {
  way: Way;
  /** From 1. */
  run: number;
}

const TAG_LENGTH = 6;

export function forkId({ batch }: ForkRequest, { way, run }: Fork): string {
  return `${FORK_PREFIX}${batch}-${way}-${run}`;
}

/**
 * Forks share a task id where they were set the same problem: the same original, turns, requirements and scoring.
 * Their task is their own, so that they never count as runs of the original's instruction.
 */
export function draftOf(
  request: ForkRequest,
  fork: Fork,
  played: Played,
  mark: Mark,
  hash: (text: string) => string,
): Draft {
  const { original, from, to, model, requirements, instruction, temperature, judge } = request;
  const tag = (...parts: unknown[]): string => `#${hash(JSON.stringify(parts)).slice(0, TAG_LENGTH)}`;
  const last = played.received.at(-1);
  const keepsReplies = fork.way !== "concat" && from > 1;
  const problem = tag(original.key, requirements, instruction?.reference, judge);
  // One turn is no sharding, whatever the way is called.
  const name = fork.way === "sharded" && to === 1 ? "again" : fork.way;
  const edit = name === "edited" ? ` ${tag(request.edited)}` : name === "prompt" ? ` ${tag(request.systemPrompt)}` : "";
  const family: Family = name === "again" || name === "edited" || name === "prompt" ? "other" : name;
  const verdict = mark.note && !played.stopped && instruction ? [note(`${scoreWords(mark)}: ${mark.note}`)] : [];
  return {
    id: forkId(request, fork),
    model,
    task: FORK_TASK,
    taskId: `${original.id}, ${from === to ? `turn ${to}` : `turns ${from}–${to}`} ${problem}`,
    condition: `${FORK_PREFIX}${name}${edit}${temperature === 1 ? "" : `-t${temperature}`}`,
    family,
    score: mark.score,
    synthetic: isScripted(model) || (keepsReplies && original.synthetic),
    messages: [...played.messages, ...verdict],
    metadata: {
      [FORK_OF]: original.key,
      fork_from: from,
      fork_to: to,
      fork_scorer: scorerOf(request),
      run: fork.run,
      ...repliesMetadata(played.received),
      ...(typeof last?.temperature === "number" && { temperature: last.temperature }),
      ...(played.stopped && { fork_stopped: played.stopped }),
      ...(mark.approximate && { approximate: true }),
    },
  };
}

function scoreWords({ score }: Mark): string {
  return score === null ? "Unscored" : `Scored ${Number(score.toFixed(2))}`;
}

function scorerOf({ instruction, judge }: ForkRequest): string {
  if (!instruction) return "nothing";
  if (judge !== null) return `a model judge, ${judge}`;
  return instruction.task === "custom" ? "a reference answer" : `the ${instruction.task} scorer`;
}
