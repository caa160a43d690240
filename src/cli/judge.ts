import { z } from "zod";
import { findingSchema, judgementSchema } from "../formats/annotated.ts";
import type { Cost, JudgeLimits, JudgeProgress, Watcher } from "../lab/judge/asking.ts";
import { estimateJudging, type JudgeStore, judgeAll } from "../lab/judge/judge.ts";
import { describeEnd, describeEstimate } from "../lab/judge/wording.ts";
import { heldTokens } from "../lab/model/budget.ts";
import { type Endpoint, hostOf } from "../lab/model/endpoint.ts";
import type { RunEnd } from "../lab/model/runner.ts";
import { count } from "../stats/wording.ts";
import type { Conversation } from "../transcript/conversation.ts";
import { withVerdict } from "../transcript/conversation.ts";
import { endpointOf } from "./endpoint.ts";
import type { Spending } from "./options.ts";
import { warn } from "./terminal.ts";
import { openCache } from "./verdict-cache.ts";

export type JudgeOptions = Spending & { rubric?: string };

const verdictSchema = z.object({ judgement: judgementSchema, findings: z.array(findingSchema) });

/** Gives the conversations back with their verdicts, and whether the run got to its end. Null for an estimate alone. */
export async function judgeConversations(
  conversations: Conversation[],
  model: string,
  options: JudgeOptions,
): Promise<{ judged: Conversation[]; stopped: boolean } | null> {
  const endpoint = endpointOf(model, options, "the judge's server");
  const setup = { endpoint, rubric: options.rubric?.trim() || null };
  const cache = await openCache(options.cache, verdictSchema);
  const judged = [...conversations];
  const refs = [...conversations.keys()];
  const store: JudgeStore<number> = {
    load: async (at) => conversations[at] ?? null,
    cached: async (hash) => cache.get(hash),
    async save(at, conversation, hash, verdict) {
      judged[at] = withVerdict(conversation, verdict);
      cache.add(hash, verdict);
    },
  };
  const end = await spend(endpoint, await estimateJudging(refs, setup, store), options, refs.length, (limits, watch) =>
    judgeAll(refs, { ...setup, ...limits }, store, watch),
  );
  return end && { judged, ...end };
}

/** Says what a run will cost, makes it unless only that was asked for, and says how it ended. */
export async function spend(
  { model, baseUrl }: Endpoint,
  estimate: Cost,
  options: Spending,
  total: number,
  run: (limits: JudgeLimits, watch: Watcher) => Promise<RunEnd & JudgeProgress>,
): Promise<{ stopped: boolean; spent: number } | null> {
  const { budget = estimate.budget, concurrency, prices = null } = options;
  warn(`${model} at ${hostOf(baseUrl)}. ${describeEstimate(estimate, prices)} The budget is ${count(budget)} tokens.`);
  if (options.estimate) return null;
  const onProgress = ({ judged, failed }: JudgeProgress): void => {
    if (process.stderr.isTTY) process.stderr.write(`${count(judged + failed.length)} of ${count(total)}\r`);
  };
  const end = await run({ budget, concurrency }, { onProgress });
  for (const { id, cause } of end.failed) warn(`not judged: ${id}: ${cause}`);
  warn(describeEnd(end));
  return { spent: heldTokens(end), stopped: end.stoppedBy !== null || (end.judged === 0 && end.failed.length > 0) };
}
