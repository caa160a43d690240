import type { ReactNode } from "react";
import type { Badge } from "../../stats/compare/badges.ts";

const LOOKS: Record<Badge["kind"], string> = { Worse: "failed", Better: "passed", Changed: "moved" };
const MOST_NAMED = 3;

export function Badges({ badges }: { badges: Badge[] }): ReactNode {
  return badges.map(({ kind, labels }) => (
    <span key={kind} className={`badge ${LOOKS[kind]}`} title={labels.join(", ")}>
      {kind}: {labels.slice(0, MOST_NAMED).join(", ")}
      {labels.length > MOST_NAMED && ` and ${labels.length - MOST_NAMED} more`}
    </span>
  ));
}
