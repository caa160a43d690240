import { Check, Scale, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Row } from "../query/rows.ts";

export function scoreText(score: number | null): string {
  if (score === null) return "Unscored";
  return score === 1 ? "Passed" : score === 0 ? "Failed" : `Score ${score.toFixed(2)}`;
}

export function Score({ row: { score, scoreJudged } }: { row: Pick<Row, "score" | "scoreJudged"> }): ReactNode {
  return (
    <span className={`score ${score === 1 ? "passed" : score === 0 ? "failed" : ""}`}>
      {score === 1 && <Check size={14} />}
      {score === 0 && <X size={14} />}
      {scoreText(score)}
      {scoreJudged && (
        <Scale size={13} role="img" aria-label="Scored by a model judge">
          <title>Scored by a model judge</title>
        </Scale>
      )}
    </span>
  );
}
