import "./fork.css";
import { useQuery } from "@tanstack/react-query";
import { sum } from "d3-array";
import { GitFork } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Row } from "../../query/rows.ts";
import { FORK_OF, FORK_PREFIX, FORK_TASK } from "../../stats/remedies/forks.ts";
import { counted } from "../../stats/wording.ts";
import { askFigure } from "../../store/client.ts";
import { useCatalogue } from "../state/queries.ts";
import { replayPath, useView } from "../state/view.ts";
import { ForkSetView } from "./ForkSetView.tsx";

const EVERYTHING = { filter: {}, search: "" };

/** On a fork: the way back to its original. */
export function ForkOrigin({ row }: { row: Row }): ReactNode {
  const { href } = useView();
  const { [FORK_OF]: original, fork_from: from } = row.metadata;
  if (row.task !== FORK_TASK || typeof original !== "string") return null;
  return (
    <p className="row fork-origin">
      <GitFork size={14} /> This is a fork, run again in Turnscope, and not a recorded conversation.
      <Link to={href(replayPath(original), { options: { beside: row.ref, turn: String(from ?? 1) } })}>
        Show it beside the original
      </Link>
    </p>
  );
}

/** On an original: its forks, whatever the filter. */
export function Forks({ row }: { row: Row }): ReactNode {
  const enabled = useCatalogue().data?.conditions.some(({ name }) => name.startsWith(FORK_PREFIX)) ?? false;
  const { data: sets } = useQuery({
    queryKey: ["forks", row.key],
    queryFn: () => askFigure("forks", EVERYTHING, [row.key]),
    enabled,
  });
  if (!enabled || !sets?.length) return null;
  const forks = sum(sets, ({ branches }) => sum(branches, ({ runs }) => runs.length));
  return (
    <section className="forks" aria-label="Forks">
      <details open>
        <summary>{counted(forks, "fork")} of this conversation</summary>
        <div className="fork-sets">
          {sets.map((set) => (
            <ForkSetView key={JSON.stringify([set.taskId, set.model])} set={set} />
          ))}
        </div>
      </details>
    </section>
  );
}
