import { digestWork } from "../engine/memory-store.ts";
import { type AnalysisOptions, annotate } from "../index.ts";
import type { Conversation } from "../transcript/conversation.ts";
import { bytesOf } from "./inputs.ts";

/** What the commands hand to their threads. */
export const work = {
  ...digestWork(bytesOf, async (...given) => (await import("./explain.ts")).explain(...given)),
  annotate: async (conversations: Conversation[], options: AnalysisOptions): Promise<string> =>
    conversations.map((conversation) => JSON.stringify(annotate(conversation, options))).join("\n"),
};

export type Work = typeof work;
