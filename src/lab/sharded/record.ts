import { sum } from "d3-array";
import type { Draft } from "../../formats/format.ts";
import type { Metadata } from "../../transcript/metadata.ts";
import { tokensOf } from "../model/budget.ts";
import type { ChatReply } from "../model/chat.ts";
import { isScripted } from "../scripted/personas.ts";
import type { Played } from "./conversation.ts";
import { userModelFor } from "./plan.ts";
import type { Trial } from "./trial.ts";
import { portionsOf } from "./user.ts";

/** The replies to each role's calls in one conversation. */
export type Replies = Record<"assistant" | "user", ChatReply[]>;

/** `earlier` is the metadata of the run that a recap continues. */
export function draftOf(
  trial: Trial,
  { messages, mark, ended }: Played,
  replies: Replies,
  earlier: Metadata = {},
): Draft {
  const { experiment, run, instruction } = trial;
  const answering = (name: string, pick: (reply: ChatReply) => string | null): string | undefined => {
    const names = [...String(earlier[name] ?? "").split(", "), ...replies.assistant.map(pick)];
    return [...new Set(names.filter(Boolean))].join(", ") || undefined;
  };
  const temperatureOf = (role: keyof Replies): number | string =>
    replies[role].some(({ temperature }) => temperature === null) ? "refused" : run.temperatures[role];
  const metadata = {
    temperature: temperatureOf("assistant"),
    user_temperature: temperatureOf("user"),
    user: experiment.user,
    user_model: experiment.user === "model" ? userModelFor(run.model, experiment) : undefined,
    judge_model: experiment.judgeModel ?? undefined,
    run: run.run,
    seed: experiment.seed,
    shards: portionsOf(instruction, run.condition).length,
    answered_by: answering("answered_by", ({ answeredBy }) => answeredBy),
    system_fingerprint: answering("system_fingerprint", ({ fingerprint }) => fingerprint),
    total_tokens: Number(earlier.total_tokens ?? 0) + sum(replies.assistant, tokensOf),
    ended,
    score_note: mark.note,
    approximate: mark.approximate,
  };
  const known = Object.entries(metadata).flatMap(([name, value]) => (value === undefined ? [] : [[name, value]]));
  return {
    id: run.id,
    model: run.model,
    task: instruction.task,
    taskId: instruction.taskId,
    condition: run.label,
    score: mark.score,
    synthetic: isScripted(run.model),
    metadata: Object.fromEntries(known),
    messages,
  };
}
