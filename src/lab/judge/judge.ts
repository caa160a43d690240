import { loadHasher } from "../../formats/identity.ts";
import type { Conversation } from "../../transcript/conversation.ts";
import type { Verdict } from "../../transcript/judgement.ts";
import { splitTurns, type Turn } from "../../transcript/turns.ts";
import { Budget, likelyTokens, mostTokens } from "../model/budget.ts";
import { ModelClient } from "../model/client.ts";
import type { Endpoint, Usage } from "../model/endpoint.ts";
import { MORE_ROOM } from "../model/json.ts";
import { type RunEnd, runAll } from "../model/runner.ts";
import { needsCause, verifiedCause } from "./cause.ts";
import { type Prompt, promptFor } from "./prompt.ts";
import { acceptedReply, verified, wantedReply } from "./reply.ts";

export interface JudgeSetup {
  endpoint: Endpoint;
  /** Unscored conversations are scored against it. */
  rubric: string | null;
}

/** Where conversations come from and verdicts go. They are loaded one at a time, by a ref of the caller's own. */
export interface JudgeStore<Ref> {
  load(ref: Ref): Promise<Conversation | null>;
  /** A verdict that was already paid for, by the hash of the server, the model and the prompt. */
  cached(question: string): Promise<Verdict | undefined>;
  save(ref: Ref, conversation: Conversation, question: string, verdict: Verdict): Promise<void>;
}

export interface Estimate extends Usage {
  cached: number;
  /** Too long to be sent whole. */
  shortened: number;
  /** Conversations that will get a score. */
  scored: number;
  /** Conversations whose verdict so far is another model's, or under another rubric. */
  rejudged: number;
  /** Enough for the run even if the estimate is low by half. */
  budget: number;
}

export interface JudgeProgress extends Usage {
  judged: number;
  failed: { id: string; cause: string }[];
}

const MAX_OUTPUT = 4000;
const LIKELY_OUTPUT = 300;

interface Question {
  conversation: Conversation;
  turns: Turn[];
  prompt: Prompt;
  hash: string;
}

/** Null where there is nothing to judge. */
async function questionFor(
  conversation: Conversation | null,
  { endpoint, rubric }: JudgeSetup,
): Promise<Question | null> {
  const dialogue = splitTurns(conversation?.messages ?? []);
  if (!conversation || dialogue.turns.length === 0) return null;
  const prompt = promptFor(dialogue, conversation.score === null ? rubric : null, needsCause(conversation));
  const hash = (await loadHasher()).h64ToString(JSON.stringify([endpoint.baseUrl, endpoint.model, prompt.messages]));
  return { conversation, turns: dialogue.turns.slice(0, prompt.turnsRead), prompt, hash };
}

/** What judging would cost. It makes no call. */
export async function estimateJudging<Ref>(refs: Ref[], setup: JudgeSetup, store: JudgeStore<Ref>): Promise<Estimate> {
  const estimate = { calls: 0, inputTokens: 0, outputTokens: 0, cached: 0, shortened: 0, scored: 0, rejudged: 0 };
  let largest = 0;
  for (const ref of refs) {
    const question = await questionFor(await store.load(ref), setup);
    if (!question) continue;
    const { prompt, hash, conversation } = question;
    if (prompt.rubric !== null) estimate.scored++;
    const { model = setup.endpoint.model, rubric = null } = conversation.judgement ?? {};
    if (model !== setup.endpoint.model || (rubric && prompt.rubric && rubric !== prompt.rubric)) estimate.rejudged++;
    if (prompt.turnsRead < splitTurns(conversation.messages).turns.length) estimate.shortened++;
    if (await store.cached(hash)) estimate.cached++;
    else {
      estimate.calls++;
      estimate.inputTokens += likelyTokens(prompt.messages);
      estimate.outputTokens += LIKELY_OUTPUT;
      largest = Math.max(largest, mostTokens(prompt.messages, MORE_ROOM * MAX_OUTPUT));
    }
  }
  return {
    ...estimate,
    budget: Math.ceil((2 * (estimate.inputTokens + estimate.outputTokens) + largest) / 1000) * 1000,
  };
}

export interface JudgeLimits {
  budget: number;
  concurrency: number;
}

/** Saves each verdict as it comes. Run again, it asks only for the ones that are missing. */
export async function judgeAll<Ref>(
  refs: Ref[],
  setup: JudgeSetup & JudgeLimits,
  store: JudgeStore<Ref>,
  watch: { onProgress(progress: JudgeProgress): void; paused?(): boolean | Promise<boolean> },
): Promise<RunEnd & JudgeProgress> {
  const budget = new Budget(setup.budget);
  const client = new ModelClient(setup.endpoint, budget);
  const failed: JudgeProgress["failed"] = [];
  let judged = 0;
  const progress = (): JudgeProgress => ({ ...budget.used, judged, failed });
  const save = async (ref: Ref, { conversation, hash }: Question, verdict: Verdict): Promise<void> => {
    await store.save(ref, conversation, hash, verdict);
    judged++;
  };
  // What was paid for comes first, so that whatever stops the run withholds none of it.
  const missing: { ref: Ref; id: string }[] = [];
  for (const ref of refs) {
    const question = await questionFor(await store.load(ref), setup);
    if (!question) continue;
    const verdict = await store.cached(question.hash);
    if (verdict) {
      await save(ref, question, verdict);
      watch.onProgress(progress());
    } else missing.push({ ref, id: question.conversation.id });
  }
  const end = await runAll(
    missing,
    async ({ ref }) => {
      const question = await questionFor(await store.load(ref), setup);
      if (!question) return;
      // An equal conversation may have been judged since.
      const cached = await store.cached(question.hash);
      await save(ref, question, cached ?? (await ask(client, question, setup.endpoint.model)));
    },
    {
      concurrency: setup.concurrency,
      hasWorked: judged > 0,
      paused: watch.paused,
      onItem({ id }, error) {
        if (error) failed.push({ id, cause: error.message });
        watch.onProgress(progress());
      },
    },
  );
  return { ...end, ...progress() };
}

async function ask(client: ModelClient, { prompt, turns, conversation }: Question, model: string): Promise<Verdict> {
  const { messages, rubric, turnsRead, asksCause } = prompt;
  const scored = rubric !== null;
  const { value, answeredBy, fingerprint } = await client.askForJson({
    messages,
    maxTokens: MAX_OUTPUT,
    wanted: wantedReply(scored, asksCause),
    accepted: acceptedReply(scored),
  });
  const { findings, droppedQuotes } = verified(value, turns);
  const { score = null, scoreReason = null } = value;
  const cause = asksCause && verifiedCause(value.cause, turns, conversation);
  return {
    findings,
    judgement: {
      model,
      answeredBy,
      fingerprint,
      turnsRead,
      droppedQuotes,
      rubric,
      score,
      scoreReason,
      ...(cause && { cause }),
    },
  };
}
