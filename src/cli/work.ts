import type { Thresholds } from "../analysis/thresholds.ts";
import { digestWork } from "../engine/memory-store.ts";
import { ownChecks } from "../engine/own-checks.ts";
import type { AnalysisOptions } from "../index.ts";
import { annotateEach } from "../share/annotate.ts";
import { type Conversation, withoutLog } from "../transcript/conversation.ts";
import { bytesOf } from "./inputs.ts";

/** What the commands hand to their threads. */
export const work = {
  ...digestWork(bytesOf, async (...given) => (await import("./explain.ts")).explain(...given)),
  async annotate(given: Conversation[], options: AnalysisOptions & { thresholds: Thresholds }): Promise<string> {
    const conversations = options.textOnly ? given.map(withoutLog) : given;
    const lines = annotateEach(conversations, options.thresholds, ownChecks(options.checks));
    return Array.from(lines, (line) => JSON.stringify(line)).join("\n");
  },
};

export type Work = typeof work;
