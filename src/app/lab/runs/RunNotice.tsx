import type { ReactNode } from "react";
import { Link, useLocation } from "react-router";
import type { Run } from "../../../store/lab/lab-store.ts";
import { useView } from "../../state/view.ts";
import { RunButtons, RunProgress, ScriptedBadge } from "./RunProgress.tsx";
import { runPath, useStatus } from "./state.ts";

export function RunNotice({ run }: { run: Run }): ReactNode {
  const status = useStatus(run);
  const { scope, option } = useView();
  const onLab = useLocation().pathname === "/lab" && !option("tab");
  if (onLab && scope.filter.dataset?.join() === run.dataset) return null;
  return (
    <section className={status === "stopped" ? "notice failed" : "notice"} aria-label="Experiment">
      <div className="notice-line">
        <Link to={runPath(run.dataset)}>{run.name}</Link>
        <ScriptedBadge run={run} />
        <RunProgress run={run} />
        {["interrupted", "paused", "stopped"].includes(status) && (
          <Link className="button" to={runPath(run.dataset)}>
            {status === "stopped" ? "See why" : "Resume…"}
          </Link>
        )}
        <RunButtons run={run} />
      </div>
    </section>
  );
}
