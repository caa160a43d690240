import { greatest } from "d3-array";
import { asCause } from "../analysis/causes/groups.ts";
import type { Cause } from "../transcript/cause.ts";
import { type LabelOf, standing } from "../transcript/label.ts";
import { groupBy } from "./grouping.ts";
import { isFailed, type Row } from "./rows.ts";

/** The kind of a cause that a reviewer has put in their own words, which are its `detail`. */
export const OWN_WORDS = "own_words";

export const NAMED_BY_REVIEWER = "A reviewer named this cause.";

export function causeIn({ mode, tool, detail, turn, step, text }: LabelOf<"cause">, sibling: string | null): Cause {
  const reason = text || NAMED_BY_REVIEWER;
  const cause = asCause({ kind: mode ?? OWN_WORDS, tool, detail, turn, step, reason, basis: "reviewer" }, sibling);
  return cause.kind === OWN_WORDS ? { ...cause, title: detail ?? "" } : cause;
}

/** The cause that most reviewers named, the latest in a tie; else the one that the rules `found`; else the judge's. */
export function settledCause(
  row: Pick<Row, "labels" | "judge" | "score">,
  found: Cause | null,
  countsJudge: boolean,
): Cause | null {
  if (row.labels.length > 0 && row.score !== 1) {
    const latestFirst = standing(row.labels, "cause").sort((a, b) => b.at - a.at);
    const named = latestFirst.map((label) => causeIn(label, found?.sibling ?? null));
    const most = greatest(groupBy(named, ({ group }) => group).values(), (votes) => votes.length);
    if (most) return most[0];
  }
  const judged = countsJudge && isFailed(row) && row.judge?.cause;
  return found ?? (judged ? asCause({ ...judged, basis: "judge" }) : null);
}
