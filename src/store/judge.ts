import {
  type Estimate,
  estimateJudging,
  type JudgeLimits,
  type JudgeProgress,
  type JudgeSetup,
  type JudgeStore,
  judgeAll,
} from "../lab/judge/judge.ts";
import { embeddedTopics } from "../lab/model/embedded-topics.ts";
import type { RunEnd } from "../lab/model/runner.ts";
import { withVerdict } from "../transcript/conversation.ts";
import { conversationAt } from "./blocks.ts";
import type { Database } from "./database.ts";
import type { Address } from "./table.ts";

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
  return {
    topics: embeddedTopics,
    estimate: (addresses: Address[], setup: JudgeSetup): Promise<Estimate> => estimateJudging(addresses, setup, store),
    run: (
      addresses: Address[],
      setup: JudgeSetup & JudgeLimits,
      onProgress: (progress: JudgeProgress) => void,
      paused: () => boolean,
    ): Promise<RunEnd & JudgeProgress> =>
      judgeAll(addresses, setup, store, { onProgress: (progress) => onProgress(progress), paused: () => paused() }),
  };
}

export type Judge = ReturnType<typeof judgeOn>;
