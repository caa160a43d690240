import type { Thresholds } from "../analysis/thresholds.ts";
import { digestWork } from "../engine/memory-store.ts";
import { type AnalysisOptions, annotate } from "../index.ts";
import { resultsOf } from "../query/digest.ts";
import { annotatedLine } from "../share/annotated.ts";
import { type Conversation, withoutLog } from "../transcript/conversation.ts";
import { bytesOf } from "./inputs.ts";

/** What the commands hand to their threads. */
export const work = {
  ...digestWork(bytesOf, async (...given) => (await import("./explain.ts")).explain(...given)),
  async annotate(given: Conversation[], options: AnalysisOptions & { thresholds: Thresholds }): Promise<string> {
    if (options.checks?.length) return given.map((one) => JSON.stringify(annotate(one, options))).join("\n");
    const lines: string[] = [];
    for (const all of resultsOf(options.textOnly ? given.map(withoutLog) : given, options.thresholds))
      for (const results of all) lines.push(JSON.stringify(annotatedLine(results)));
    return lines.join("\n");
  },
};

export type Work = typeof work;
