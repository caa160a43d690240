import { analyse, explained } from "../analysis/analyse.ts";
import { detectors } from "../analysis/kinds/registry.ts";
import type { Thresholds } from "../analysis/thresholds.ts";
import type { Explain } from "../engine/memory-store.ts";
import { analysedDigestOf, carriedBy, digestOf, resultsOf } from "../query/digest.ts";
import type { Digest } from "../query/table/columns.ts";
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

/** What an annotated line says of its turns, unless a kind has changed since. */
function carriedTurns(conversation: Conversation, thresholds: Thresholds): Explained["turns"] | undefined {
  const earlier = carriedBy(conversation, thresholds);
  const isCurrent = earlier && detectors().every(({ id, version }) => earlier.kinds[id] === version);
  return isCurrent ? conversation.analysed?.turns : undefined;
}

export const explain: Explain = async (conversations, { thresholds, explains }) => {
  const fresh = new Map<Conversation, [Digest, Explained["turns"]]>();
  for (const all of resultsOf(
    conversations.filter(({ analysed }) => !analysed),
    thresholds,
  ))
    for (const results of all) fresh.set(results.conversation, [digestOf(results), explained(results).turns]);
  const [digests, lines]: [Digest[], string[]] = [[], []];
  for (const one of conversations) {
    const [digest, turns] = fresh.get(one) ?? [
      analysedDigestOf(one, thresholds),
      carriedTurns(one, thresholds) ?? analyse(one, thresholds).turns,
    ];
    const isClean = explains === "masked" && (await redact(one.messages, DEFAULT_REDACTION)).masked === 0;
    digests.push(digest);
    lines.push(JSON.stringify({ conversation: { ...one, analysed: undefined }, turns, isClean } satisfies Explained));
  }
  return { digests, lines };
};
