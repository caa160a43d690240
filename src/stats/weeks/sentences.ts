import { faultIds, kindNamed } from "../../analysis/kinds/registry.ts";
import type { Filter } from "../../query/filter.ts";
import { rateOf } from "../chats/figures.ts";
import { outOf } from "../chats/sentences.ts";
import type { Headline } from "../headlines/headline.ts";
import { count, percent } from "../wording.ts";
import type { Aspect, WeekChange, WeekFigures } from "./figures.ts";

const LISTED = 5;

interface Wording {
  topic: string;
  /** What the share is, as the subject of a sentence. */
  subject: string;
  pick: Filter;
}

const WORDINGS: Record<Aspect, (change: WeekChange) => Wording> = {
  failed: () => ({ topic: "accuracy", subject: "The share that fails", pick: { outcome: ["failed", "partial"] } }),
  wrong: () => ({
    topic: "spread",
    subject: "The share with a finding",
    pick: { mode: faultIds(), "-limited": ["yes"] },
  }),
  kind: ({ id }) => ({ topic: id, subject: `“${kindNamed(id).title}”`, pick: { mode: [id], "-limited": ["yes"] } }),
  cause: ({ id, title }) => ({ topic: "causes", subject: `The cause “${title}”`, pick: { cause: [id] } }),
  topic: ({ id }) => ({ topic: "model", subject: `The topic “${id}”`, pick: { topic: [id], outcome: ["unscored"] } }),
};

/** What is new or rising, and then how the whole has moved. Each leads to this week's conversations. */
export function weekSentences({ dates: [, since, , before], overall, rising }: WeekFigures): Headline[] {
  return [...rising.slice(0, LISTED), ...overall].map((change) => {
    const { aspect, last, now, verdict } = change;
    const { topic, subject, pick } = WORDINGS[aspect](change);
    const earlier =
      verdict === "new"
        ? `none of ${count(last[1])} last week, or before`
        : `${percent(rateOf(last))} last week (${outOf(last)})`;
    return {
      topic,
      claim: `${subject} ${verdict ? `is ${verdict}` : "has not clearly changed"}.`,
      detail: `${percent(rateOf(now))} this week (${outOf(now)}), against ${earlier}.`,
      pick: { ...pick, since: [since], before: [before] },
    };
  });
}

/** What the sentences leave out. */
export function weekFootnote({ rising, tested }: WeekFigures): string | null {
  if (rising.length > LISTED) return `${count(rising.length - LISTED)} more are rising, by fewer conversations.`;
  if (rising.length > 0) return null;
  return tested === 0
    ? "No kind of finding, cause or topic is common enough to tell whether it is rising."
    : `No kind of finding, cause or topic is clearly new or rising (${count(tested)} tested).`;
}
