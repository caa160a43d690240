import { sort } from "d3-array";
import { isToolAtFault } from "../../query/broken-tools.ts";
import { errorId, turnInCell } from "../../query/clauses.ts";
import type { Filter } from "../../query/filter.ts";
import type { Row } from "../../query/rows.ts";
import type { Opened } from "../../store/workspace.ts";
import type { Occurrence } from "../../transcript/finding.ts";

export type Place = Pick<Occurrence, "turn" | "step">;

export function placeName({ turn, step }: Place, { steps }: Pick<Row, "steps">): string {
  if ((steps[turn - 1] ?? 0) < 2) return `Turn ${turn}`;
  return steps.length > 1 ? `Turn ${turn}, step ${step}` : `Step ${step}`;
}

/** The first failed call or finding that the filter asks for. */
export function placeAskedFor({ row, analysis }: Opened, filter: Filter): Place | undefined {
  const { toolError = [], errorMessage = [], brokenTool, at: [cell] = [] } = filter;
  const failure = analysis.toolErrors.find(({ outcome }, at) => {
    const error = row.callErrors[at];
    return (
      toolError.includes(outcome) ||
      (error && (errorMessage.includes(errorId(error)) || (brokenTool && isToolAtFault(error))))
    );
  });
  const kinds = [filter.mode, filter.kind, filter.mark].flat();
  const isAsked = (finding: Occurrence): boolean =>
    cell ? turnInCell(cell, "flagged")({ ...row, findings: [finding] }) !== null : kinds.includes(finding.kind);
  return (
    failure ??
    sort(
      row.findings,
      ({ turn }) => turn,
      ({ step }) => step,
    ).find(isAsked)
  );
}
