import type { Conversation } from "../../transcript/conversation.ts";
import type { Verdict } from "../../transcript/judgement.ts";
import { splitTurns, type Turn } from "../../transcript/turns.ts";
import type { ModelClient } from "../model/client.ts";
import type { Endpoint } from "../model/endpoint.ts";
import type { RunEnd } from "../model/runner.ts";
import {
  askAll,
  type Cost,
  costOfAsking,
  type Inquiries,
  type JudgeLimits,
  type JudgeProgress,
  type Watcher,
} from "./asking.ts";
import { needsCause, verifiedCause } from "./cause.ts";
import { type Prompt, promptFor } from "./prompt.ts";
import { acceptedReply, verified, wantedReply } from "./reply.ts";

export interface JudgeSetup {
  endpoint: Endpoint;
  /** Unscored conversations are scored against it. */
  rubric: string | null;
}

/** Where conversations come from and verdicts go. */
export interface JudgeStore<Ref> {
  load(ref: Ref): Promise<Conversation | null>;
  cached(hash: string): Promise<Verdict | undefined>;
  save(ref: Ref, conversation: Conversation, hash: string, verdict: Verdict): Promise<void>;
}

export interface Estimate extends Cost {
  /** Too long to be sent whole. */
  shortened: number;
  /** Conversations that will get a score, and those that keep the one they recorded in spite of a rubric. */
  scored: number;
  scoredAlready: number;
  /** Conversations whose verdict so far is another model's, or under another rubric. */
  rejudged: number;
}

const OUTPUT = { likely: 300, most: 4000 };

interface Sent {
  conversation: Conversation;
  turns: Turn[];
  prompt: Prompt;
}

function inquiriesOf<Ref>(
  refs: Ref[],
  { endpoint, rubric }: JudgeSetup,
  store: JudgeStore<Ref>,
  onEach?: (sent: Sent) => void,
): Inquiries<Ref, Verdict> {
  return {
    refs,
    endpoint,
    cached: (hash) => store.cached(hash),
    async inquiryFor(ref) {
      const conversation = await store.load(ref);
      const dialogue = splitTurns(conversation?.messages ?? []);
      if (!conversation || dialogue.turns.length === 0) return null;
      const prompt = promptFor(dialogue, conversation.score === null ? rubric : null, needsCause(conversation));
      onEach?.({ conversation, prompt, turns: dialogue.turns });
      const turns = dialogue.turns.slice(0, prompt.turnsRead);
      return {
        id: conversation.id,
        messages: prompt.messages,
        output: OUTPUT,
        ask: (client) => ask(client, { conversation, prompt, turns }, endpoint.model),
        save: (hash, verdict) => store.save(ref, conversation, hash, verdict),
      };
    },
  };
}

/** What judging would cost. It makes no call. */
export async function estimateJudging<Ref>(refs: Ref[], setup: JudgeSetup, store: JudgeStore<Ref>): Promise<Estimate> {
  const counts = { shortened: 0, scored: 0, scoredAlready: 0, rejudged: 0 };
  const tally = ({ conversation, prompt, turns }: Sent): void => {
    if (prompt.rubric !== null) counts.scored++;
    if (setup.rubric !== null && conversation.score !== null) counts.scoredAlready++;
    const { model = setup.endpoint.model, rubric = null } = conversation.judgement ?? {};
    if (model !== setup.endpoint.model || (rubric && prompt.rubric && rubric !== prompt.rubric)) counts.rejudged++;
    if (prompt.turnsRead < turns.length) counts.shortened++;
  };
  return { ...(await costOfAsking(inquiriesOf(refs, setup, store, tally))), ...counts };
}

export function judgeAll<Ref>(
  refs: Ref[],
  setup: JudgeSetup & JudgeLimits,
  store: JudgeStore<Ref>,
  watch: Watcher,
): Promise<RunEnd & JudgeProgress> {
  return askAll(inquiriesOf(refs, setup, store), setup, watch);
}

async function ask(client: ModelClient, { prompt, turns, conversation }: Sent, model: string): Promise<Verdict> {
  const { messages, rubric, turnsRead, asksCause } = prompt;
  const scored = rubric !== null;
  const { value, answeredBy, fingerprint } = await client.askForJson({
    messages,
    maxTokens: OUTPUT.most,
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
