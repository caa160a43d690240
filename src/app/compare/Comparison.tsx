import type { ReactNode } from "react";
import { labelOf } from "../../query/grammar/vocabulary.ts";
import type { Chosen } from "../../store/compare/choose.ts";
import { BY_QUERY, BY_TIME } from "../../store/compare/cohort.ts";
import { useWorkspace } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { Empty, Loaded } from "../ui/states.tsx";
import { SIDES } from "./address.ts";
import { Gate } from "./Gate.tsx";
import { MovedCauses } from "./MovedCauses.tsx";
import { MovedTasks } from "./MovedTasks.tsx";
import { MovedTools } from "./MovedTools.tsx";
import { Parts } from "./Parts.tsx";
import { SideBySide } from "./runs/SideBySide.tsx";
import { selectorFor } from "./selection.ts";
import { Signals } from "./signals/Signals.tsx";
import { Verdict } from "./Verdict.tsx";

function obstacleIn(chosen: Chosen): { title: string; how: string } | null {
  const { by, origin, baseline, candidate } = chosen;
  if (origin === "none" && by === BY_TIME)
    return {
      title: "These conversations have no times to split by",
      how: "Give each record a started_at, or its messages a timestamp.",
    };
  if (origin === "none") {
    const title =
      by === BY_QUERY
        ? "There is no obvious pair"
        : `All these conversations have the same ${labelOf(by).toLowerCase()}`;
    return { title, how: "Drop a second file on this page, or choose another way to compare." };
  }
  if (SIDES.some((side) => chosen[side].query.problems.length > 0))
    return { title: "A cohort's filter could not be read", how: "The cause is shown under it." };
  const empty = SIDES.find((side) => chosen[side].conversations === 0);
  if (empty) return { title: `The ${empty} has no conversations`, how: "Choose another, or loosen the filter above." };
  if (baseline.text === candidate.text) return { title: "Both sides are the same", how: "Choose another candidate." };
  return null;
}

export function Comparison({ chosen, isStale }: { chosen: Chosen; isStale: boolean }): ReactNode {
  const obstacle = obstacleIn(chosen);
  if (!obstacle) return <Results chosen={chosen} isStale={isStale} />;
  return (
    <div className="card">
      <Empty title={obstacle.title}>
        <p>{obstacle.how}</p>
      </Empty>
    </div>
  );
}

function Results({ chosen: wanted, isStale }: { chosen: Chosen; isStale: boolean }): ReactNode {
  const view = useView();
  const scopes = { baseline: wanted.baseline.scope, candidate: wanted.candidate.scope };
  // The cohorts travel with the result, so that the last figures keep their own links while the next are computed.
  const query = useWorkspace(["comparison", wanted], async (workspace) => ({
    chosen: wanted,
    result: await workspace.comparing.compare(scopes),
    parts: await workspace.comparing.parts(scopes),
  }));
  return (
    <Loaded query={query}>
      {({ chosen, result, parts }) => {
        const synthetic = SIDES.some((side) => result.cohorts[side].synthetic > 0);
        const compared = { chosen, result, synthetic, select: selectorFor(view, chosen, result) };
        return (
          <div className="comparison" aria-busy={isStale || query.isPlaceholderData}>
            <Verdict {...compared} parts={parts} />
            {parts && <Parts {...compared} found={parts} />}
            {result.causes.length > 0 && <MovedCauses {...compared} />}
            <Signals {...compared} />
            {result.tools.length > 0 && <MovedTools {...compared} />}
            {result.tasks.length > 0 && <MovedTasks {...compared} />}
            <SideBySide {...compared} />
            <Gate {...compared} parts={parts} />
          </div>
        );
      }}
    </Loaded>
  );
}
