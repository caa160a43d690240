import {
  askAll,
  type Cost,
  costOfAsking,
  type JudgeLimits,
  type JudgeProgress,
  type Watcher,
} from "../lab/judge/asking.ts";
import { type Estimate, estimateJudging, type JudgeSetup, type JudgeStore, judgeAll } from "../lab/judge/judge.ts";
import { questionsOf } from "../lab/judge/question.ts";
import { embeddedTopics } from "../lab/model/embedded-topics.ts";
import type { RunEnd } from "../lab/model/runner.ts";
import { withVerdict } from "../transcript/conversation.ts";
import { conversationAt } from "./blocks.ts";
import type { Database } from "./database.ts";
import type { Address } from "./model.ts";

/** With the question of a check, the model is asked that and nothing else. */
export type Asking = JudgeSetup & { question?: string };

/** Apart from the other jobs, so that the model client is loaded only by those who use it. */
export function judgeOn(db: Database) {
  const store: JudgeStore<Address> = {
    async load(address) {
      const conversation = (await conversationAt(db, address))?.conversation;
      if (!conversation) return null;
      const stored = await db.verdicts.where({ key: conversation.key }).sortBy("judgedAt");
      return stored.map(({ verdict }) => verdict).reduce(withVerdict, conversation);
    },
    cached: async (question) => (await db.verdicts.where({ question }).first())?.verdict,
    async save(_, { key }, question, verdict) {
      await db.verdicts.put({ key, question, verdict, judgedAt: Date.now() });
    },
  };
  const questions = (addresses: Address[], question: string, { endpoint }: JudgeSetup) =>
    questionsOf(
      addresses.map((ref) => ({ question, ref })),
      endpoint,
      {
        load: async (address) => (await conversationAt(db, address))?.conversation ?? null,
        cached: async (hash) => (await db.asked.where({ hash }).first())?.answer,
        save: async ({ key }, hash, answer) => void (await db.asked.put({ key, hash, answer, askedAt: Date.now() })),
      },
    );
  return {
    topics: embeddedTopics,
    estimate: (addresses: Address[], setup: Asking): Promise<Cost & Partial<Estimate>> =>
      setup.question
        ? costOfAsking(questions(addresses, setup.question, setup))
        : estimateJudging(addresses, setup, store),
    run(
      addresses: Address[],
      setup: Asking & JudgeLimits,
      onProgress: (progress: JudgeProgress) => void,
      paused: () => boolean,
    ): Promise<RunEnd & JudgeProgress> {
      const watch: Watcher = { onProgress: (progress) => onProgress(progress), paused: () => paused() };
      return setup.question
        ? askAll(questions(addresses, setup.question, setup), setup, watch)
        : judgeAll(addresses, setup, store, watch);
    },
  };
}

export type Judge = ReturnType<typeof judgeOn>;
