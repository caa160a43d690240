import { loadHasher } from "../../formats/identity.ts";
import { Budget, likelyTokens, mostTokens } from "../model/budget.ts";
import type { ChatMessage } from "../model/chat.ts";
import { ModelClient } from "../model/client.ts";
import type { Endpoint, Usage } from "../model/endpoint.ts";
import { MORE_ROOM } from "../model/json.ts";
import { type RunEnd, runAll } from "../model/runner.ts";

/** One call about one conversation, and what becomes of its result. */
export interface Inquiry<Result> {
  /** The conversation's. */
  id: string;
  messages: ChatMessage[];
  output: { likely: number; most: number };
  ask(client: ModelClient): Promise<Result>;
  save(hash: string, result: Result): Promise<void>;
}

/** Inquiries are made one at a time, from a ref of the caller's own, so that their transcripts are never all in memory. */
export interface Inquiries<Ref, Result> {
  refs: Ref[];
  endpoint: Endpoint;
  /** Null where there is nothing to ask. */
  inquiryFor(ref: Ref): Promise<Inquiry<Result> | null>;
  /** A result that was already paid for, by the hash of the server, the model and the prompt. */
  cached(hash: string): Promise<Result | undefined>;
}

export interface Cost extends Usage {
  cached: number;
  /** A budget that covers the run even if the estimate is low by half. */
  budget: number;
}

export interface JudgeProgress extends Usage {
  judged: number;
  failed: { id: string; cause: string }[];
}

export interface JudgeLimits {
  budget: number;
  concurrency: number;
}

export interface Watcher {
  onProgress(progress: JudgeProgress): void;
  paused?(): boolean | Promise<boolean>;
}

async function prepare<Ref, Result>({ endpoint, inquiryFor, cached }: Inquiries<Ref, Result>, ref: Ref) {
  const inquiry = await inquiryFor(ref);
  if (!inquiry) return null;
  const hash = (await loadHasher()).h64ToString(JSON.stringify([endpoint.baseUrl, endpoint.model, inquiry.messages]));
  return { ...inquiry, hash, known: await cached(hash) };
}

/** It makes no call. */
export async function costOfAsking<Ref, Result>(inquiries: Inquiries<Ref, Result>): Promise<Cost> {
  const cost = { calls: 0, inputTokens: 0, outputTokens: 0, cached: 0 };
  let largest = 0;
  for (const ref of inquiries.refs) {
    const inquiry = await prepare(inquiries, ref);
    if (inquiry?.known) cost.cached++;
    else if (inquiry) {
      cost.calls++;
      cost.inputTokens += likelyTokens(inquiry.messages);
      cost.outputTokens += inquiry.output.likely;
      largest = Math.max(largest, mostTokens(inquiry.messages, MORE_ROOM * inquiry.output.most));
    }
  }
  return { ...cost, budget: Math.ceil((2 * (cost.inputTokens + cost.outputTokens) + largest) / 1000) * 1000 };
}

/** Saves each result as it comes. Run again, it asks only for the ones that are missing. */
export async function askAll<Ref, Result>(
  inquiries: Inquiries<Ref, Result>,
  limits: JudgeLimits,
  watch: Watcher,
): Promise<RunEnd & JudgeProgress> {
  const budget = new Budget(limits.budget);
  const client = new ModelClient(inquiries.endpoint, budget);
  const failed: JudgeProgress["failed"] = [];
  let judged = 0;
  const progress = (): JudgeProgress => ({ ...budget.used, judged, failed });
  // Cached results are used first, so that they are not lost if the run stops early.
  const missing: { ref: Ref; id: string }[] = [];
  for (const ref of inquiries.refs) {
    const inquiry = await prepare(inquiries, ref);
    if (inquiry?.known) {
      await inquiry.save(inquiry.hash, inquiry.known);
      judged++;
      watch.onProgress(progress());
    } else if (inquiry) missing.push({ ref, id: inquiry.id });
  }
  const end = await runAll(
    missing,
    async ({ ref }) => {
      // An equal conversation may have been asked about since.
      const inquiry = await prepare(inquiries, ref);
      if (!inquiry) return;
      await inquiry.save(inquiry.hash, inquiry.known ?? (await inquiry.ask(client)));
      judged++;
    },
    {
      concurrency: limits.concurrency,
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
