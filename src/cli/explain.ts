import { explained } from "../analysis/analyse.ts";
import { detectors } from "../analysis/kinds/registry.ts";
import { Results } from "../analysis/results.ts";
import type { Explain } from "../engine/memory-store.ts";
import { analysedDigestOf, carriedBy, digestOf } from "../query/digest.ts";
import { redact } from "../share/redact.ts";
import { DEFAULT_REDACTION } from "../share/secrets.ts";
import type { TurnAnalysis } from "../transcript/analysis.ts";
import type { Conversation } from "../transcript/conversation.ts";

/** What the Parquet tables need of a run, beside its row. */
export interface Explained {
  conversation: Conversation;
  turns: Pick<TurnAnalysis, "responseType" | "trouble" | "findings">[];
  /** Its messages were searched for keys, and hold none. */
  isClean: boolean;
}

export const explain: Explain = async ({ analysed, ...conversation }, { thresholds, explains }) => {
  const earlier = carriedBy({ ...conversation, analysed }, thresholds);
  const isCurrent = earlier && detectors().every(({ id, version }) => earlier.kinds[id] === version);
  const results = new Results(conversation, thresholds);
  const turns = analysed && isCurrent ? analysed.turns : explained(results).turns;
  const isClean = explains === "masked" && (await redact(conversation.messages, DEFAULT_REDACTION)).masked === 0;
  return {
    digest: earlier ? analysedDigestOf(conversation, thresholds, earlier) : digestOf(results),
    line: JSON.stringify({ conversation, turns, isClean } satisfies Explained),
  };
};
