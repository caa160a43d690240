import { checkKinds, failureModes, idsOf } from "../analysis/kinds/registry.ts";
import { countOf } from "../query/grouping.ts";
import type { ScoreRule, Settings } from "../query/settings.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { chatFigures } from "./chats/figures.ts";
import { besideChats, chatSentences } from "./chats/sentences.ts";
import { kindFigures } from "./costs.ts";
import { type Group, groupsOf } from "./groups.ts";
import { headlines } from "./headlines/headlines.ts";
import { heatmap } from "./heatmap.ts";
import type { Estimate } from "./intervals.ts";
import { type RemedySummary, remedySummary } from "./remedies/summary.ts";
import { type Retained, retainedIn } from "./retained.ts";

/** The output of `summary --json`. Scripts rely on these names: add, never rename. */
export interface Summary {
  conversations: number;
  /** Records that could not be read. */
  skipped: number;
  /** Files left out whole: unreadable, in an unknown format, or a copy of another. */
  skippedFiles: number;
  /** Conversations made by a script and not by a model. */
  synthetic: number;
  /** Conversations that a model judge has read, and the ones whose score it gave. */
  judged: number;
  judgeScored: number;
  scoreRule: ScoreRule;
  scoreField: string | null;
  headlines: string[];
  groups: Group[];
  retained: Omit<Retained, "conversations" | "pick">[];
  remedies: RemedySummary;
  /** The four modes. */
  modes: ({ mode: string } & KindSummary)[];
  /** Each check, and each other kind that was found. */
  kinds: ({ kind: string } & KindSummary)[];
  /** The checks that were run on no conversation, such as a question that was never asked. */
  notChecked: string[];
}

interface KindSummary {
  flagged: number;
  applicable: number;
  cost: { with: number; without: number; difference: Estimate } | null;
  byTurn: { turn: string; flagged: number; applicable: number }[];
}

export function summaryOf(
  rows: TableRow[],
  settings: Settings,
  { skipped, skippedFiles }: { skipped: number; skippedFiles: number },
): Summary {
  const figures = kindFigures(rows);
  const byTurn = heatmap(rows, "turn").kinds;
  const kinds = figures.map(({ kind, share, cost }, at) => ({
    kind,
    flagged: share.flagged,
    applicable: share.applicable,
    cost: cost && { with: cost.with.accuracy, without: cost.without.accuracy, difference: cost.difference },
    byTurn: (byTurn[at]?.cells ?? []).map(({ column, flagged, applicable }) => ({ turn: column, flagged, applicable })),
  }));
  // Topics take seconds to find, and have a command of their own.
  const chats = chatFigures(rows, false);
  const comparisons = retainedIn(rows);
  const modeCount = failureModes().length;
  return {
    conversations: rows.length,
    skipped,
    skippedFiles,
    synthetic: countOf(rows, (row) => row.synthetic),
    judged: countOf(rows, (row) => row.judge),
    judgeScored: countOf(rows, (row) => row.scoreJudged),
    scoreRule: settings.score,
    scoreField: settings.scoreField,
    headlines: [...chatSentences(chats), ...besideChats(headlines(rows, figures, undefined, comparisons), chats)].map(
      ({ claim, detail }) => `${claim} ${detail}`,
    ),
    groups: groupsOf(rows),
    retained: comparisons.map(({ model, condition, family, baseline, retained, tasks, instructions }) => ({
      model,
      condition,
      family,
      baseline,
      instructions,
      retained,
      tasks,
    })),
    remedies: remedySummary(rows),
    modes: kinds.slice(0, modeCount).map(({ kind, ...rest }) => ({ mode: kind, ...rest })),
    kinds: kinds.slice(modeCount),
    notChecked: idsOf(checkKinds()).filter((id) => !kinds.some(({ kind }) => kind === id)),
  };
}
