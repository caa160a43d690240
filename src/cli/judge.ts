import { estimateJudging, type JudgeStore, judgeAll } from "../lab/judge/judge.ts";
import { describeEnd, describeEstimate, type Prices } from "../lab/judge/wording.ts";
import { hostOf } from "../lab/model/endpoint.ts";
import { count } from "../stats/wording.ts";
import type { Conversation } from "../transcript/conversation.ts";
import { withVerdict } from "../transcript/conversation.ts";
import { endpointOf } from "./endpoint.ts";
import { warn } from "./terminal.ts";
import { defaultCachePath, openVerdictCache } from "./verdict-cache.ts";

export interface JudgeOptions {
  judge?: string;
  baseUrl?: string;
  rubric?: string;
  estimate?: boolean;
  prices?: Prices;
  budget?: number;
  concurrency: number;
  timeout: number;
  cache?: string;
}

/** Gives the conversations back with their verdicts, and whether the run got to its end. Null for an estimate alone. */
export async function judgeConversations(
  conversations: Conversation[],
  model: string,
  options: JudgeOptions,
): Promise<{ judged: Conversation[]; stopped: boolean } | null> {
  const endpoint = endpointOf(model, options, "the judge's server");
  const setup = { endpoint, rubric: options.rubric?.trim() || null };
  const cache = await openVerdictCache(options.cache ?? defaultCachePath());
  const judged = [...conversations];
  const refs = [...conversations.keys()];
  const store: JudgeStore<number> = {
    load: async (at) => conversations[at] ?? null,
    cached: async (question) => cache.get(question),
    async save(at, conversation, question, verdict) {
      judged[at] = withVerdict(conversation, verdict);
      await cache.add(question, verdict);
    },
  };
  const estimate = await estimateJudging(refs, setup, store);
  const budget = options.budget ?? estimate.budget;
  warn(
    `${model} at ${hostOf(endpoint.baseUrl)}. ${describeEstimate(estimate, options.prices ?? null)} The budget is ${count(budget)} tokens.`,
  );
  if (options.estimate) return null;
  const end = await judgeAll(refs, { ...setup, budget, concurrency: options.concurrency }, store, {
    onProgress({ judged: done, failed }) {
      if (process.stderr.isTTY) process.stderr.write(`${count(done + failed.length)} of ${count(refs.length)}\r`);
    },
  });
  for (const { id, cause } of end.failed) warn(`not judged: ${id}: ${cause}`);
  warn(describeEnd(end));
  return { judged, stopped: end.stoppedBy !== null || (end.judged === 0 && end.failed.length > 0) };
}
