import "../../accuracy/accuracy.css";
import type { ReactNode } from "react";
import type { Experiment } from "../../../lab/sharded/experiment.ts";
import { counted } from "../../../stats/wording.ts";
import { ByCondition, Retained } from "../../accuracy/Conditions.tsx";
import { Paired } from "../../accuracy/Paired.tsx";
import { Spread } from "../../accuracy/Reliability.tsx";
import { PickLink } from "../../charts/MarkLink.tsx";
import { useFigure, useWorkspace } from "../../state/queries.ts";
import { useView } from "../../state/view.ts";
import { Finding } from "../runs/Finding.tsx";

const APPROXIMATE = { "meta.approximate": ["true"] };

/** The Accuracy screen's charts. */
export function Results({ experiment }: { experiment?: Experiment }): ReactNode {
  const results = useFigure("shardedResult").data ?? [];
  return (
    <>
      {results.length > 0 && (
        <Finding
          lead={results.map(({ sentence }) => sentence).join(" ")}
          synthetic={results.some((one) => one.synthetic)}
        />
      )}
      <Approximate />
      <div className="pair">
        <ByCondition />
        <Paired />
      </div>
      <Retained />
      {experiment?.runs !== 1 && <Spread />}
    </>
  );
}

function Approximate(): ReactNode {
  const { scope } = useView();
  const narrowed = { ...scope, filter: { ...scope.filter, ...APPROXIMATE } };
  const scored = useWorkspace(["totals", narrowed], (workspace) => workspace.totals(narrowed)).data?.scored;
  if (!scored) return null;
  return (
    <aside className="lab-note synthetic" aria-label="Approximate scores">
      <span>
        These charts include <PickLink pick={APPROXIMATE}>{counted(scored, "approximate score")}</PickLink>. With no
        database supplied, each query was compared with the reference on made-up rows, where a wrong one can pass.
      </span>
    </aside>
  );
}
