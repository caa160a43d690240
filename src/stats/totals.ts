import type { TableRow } from "../query/table/table-row.ts";

export interface Totals {
  conversations: number;
  /** Listed but not yet analysed. A share of flagged conversations is a share of the others. */
  waiting: number;
  turns: number;
  flagged: number;
  scored: number;
  synthetic: number;
  judged: number;
  judgeScored: number;
}

export function totalsOf(rows: TableRow[]): Totals {
  const totals = {
    conversations: rows.length,
    waiting: 0,
    turns: 0,
    flagged: 0,
    scored: 0,
    synthetic: 0,
    judged: 0,
    judgeScored: 0,
  };
  for (const row of rows) {
    totals.turns += row.turnCount;
    if (row.waiting) totals.waiting++;
    if (row.flagged) totals.flagged++;
    if (row.score !== null) totals.scored++;
    if (row.synthetic) totals.synthetic++;
    if (row.judge) totals.judged++;
    if (row.scoreJudged) totals.judgeScored++;
  }
  return totals;
}
