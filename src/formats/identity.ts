import xxhash, { type XXHashAPI } from "xxhash-wasm";
import type { Conversation, Message } from "../transcript/conversation.ts";
import { endingOf } from "../transcript/ending.ts";
import { guessFamily } from "../transcript/family.ts";
import type { Draft } from "./format.ts";
import { onScale } from "./scoring/scale.ts";

let loading: Promise<XXHashAPI> | undefined;

export function loadHasher(): Promise<XXHashAPI> {
  loading ??= xxhash();
  return loading;
}

/** Replies that are keyed with their reasoning's markers in, so that knowing one more marker moves no label. */
export const keyTexts = new WeakMap<Message, string>();

export function contentHash(draft: Draft, hasher: XXHashAPI): string {
  if (draft.key) return draft.key;
  if (draft.keyedBy) return contentHash(draft.keyedBy, hasher);
  const parts = [draft.id, draft.model, draft.task, draft.taskId, draft.condition];
  for (const message of draft.messages) {
    const { role, text, toolCalls = [] } = message;
    if (role === "log") continue;
    parts.push(role, keyTexts.get(message) ?? text);
    for (const call of toolCalls) parts.push(call.name, call.arguments);
  }
  return hasher.h64ToString(parts.join("\0"));
}

/** Turns the hashes of one file into keys. Identical records are repeats, and are told apart by their count. */
export function occurrenceCounter(): (hash: string) => string {
  // Nearly every hash comes once. It is kept as its two halves, since small numbers take no memory of their own.
  const halves = new Map<number, number>();
  const seen = new Map<string, number>();
  return (hash) => {
    let earlier = 0;
    if (/^[\da-f]{16}$/.test(hash)) {
      const [high, low] = [Number.parseInt(hash.slice(0, 8), 16) | 0, Number.parseInt(hash.slice(8), 16) | 0];
      const known = halves.get(high);
      if (known === undefined) halves.set(high, low);
      if (known === undefined) return hash;
      if (known === low) earlier = 1;
    }
    const occurrence = (seen.get(hash) ?? earlier) + 1;
    seen.set(hash, occurrence);
    return occurrence === 1 ? hash : `${hash}-${occurrence}`;
  };
}

export function keyMaker(hasher: XXHashAPI): (draft: Draft, file: string) => string {
  const counters = new Map<string, (hash: string) => string>();
  return (draft, file) => {
    const counter = counters.get(file) ?? occurrenceCounter();
    counters.set(file, counter);
    return draft.key ?? counter(contentHash(draft, hasher));
  };
}

const conditions = new WeakMap<object, string>();

/** The runs of one file can share a set-up, which holds whole prompts. */
function conditionOf(setup: NonNullable<Draft["setup"]>, hasher: XXHashAPI): string {
  const condition =
    conditions.get(setup) ?? `${setup.name} #${hasher.h64ToString(JSON.stringify(setup.details)).slice(0, 6)}`;
  conditions.set(setup, condition);
  return condition;
}

export function completeDraft(
  draft: Draft,
  key: string,
  file: string,
  hasher: XXHashAPI,
  scale?: string,
): Conversation {
  const { setup, messages } = draft;
  const score = onScale(draft, scale);
  const condition = draft.condition ?? (setup ? conditionOf(setup, hasher) : null);
  const best = (least: number): number => messages.reduce((most, { log }) => Math.max(most, log?.score ?? 0), least);
  const conversation: Conversation = {
    id: draft.id ?? key,
    key,
    file: draft.file ?? file,
    model: draft.model ?? draft.modelOfReplies ?? null,
    task: draft.task ?? null,
    taskId: draft.taskId ?? null,
    condition,
    family: draft.family ?? guessFamily(condition),
    score,
    bestScore: draft.bestScore ?? (score === null || scale ? score : best(score)),
    synthetic: draft.synthetic ?? false,
    metadata: draft.metadata ?? {},
    labels: draft.labels ?? [],
    messages,
    externalFindings: draft.externalFindings ?? [],
  };
  if (draft.file !== undefined) conversation.readFrom = file;
  if (draft.expectation) conversation.expectation = draft.expectation;
  const ending = endingOf(conversation.metadata);
  if (ending) conversation.ending = ending;
  if (scale && typeof draft.score === "number") conversation.mark = draft.score;
  if (draft.analysed) conversation.analysed = draft.analysed;
  if (draft.answers) conversation.answers = draft.answers;
  if (draft.judgement) conversation.judgement = draft.judgement;
  return conversation;
}
