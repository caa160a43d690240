import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Filter } from "../../query/filter.ts";
import type { Row } from "../../query/rows.ts";
import { replayPath, useAddress } from "../state/view.ts";

export const EXAMPLES = 3;

interface Props {
  runs: (Pick<Row, "ref" | "id" | "taskId"> & { about: string })[];
  /** The runs that Replay then steps through. */
  pick: Filter;
}

export function Examples({ runs, pick }: Props): ReactNode {
  const { href } = useAddress();
  return (
    <ul className="cause-examples" aria-label="Examples">
      {runs.slice(0, EXAMPLES).map(({ ref, id, taskId, about }) => (
        <li key={ref}>
          <Link to={href(replayPath(ref), { pick })} title={about}>
            <span className="clip">{/^\d+$/.test(taskId ?? "") ? `Task ${taskId}` : (taskId ?? id)}</span>
            <span>{about}</span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
