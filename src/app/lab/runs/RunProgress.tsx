import type { ReactNode } from "react";
import type { Run } from "../../../store/lab/lab-store.ts";
import { SyntheticBadge } from "../../ui/states.tsx";
import { cancelRun, pauseRun } from "./control.ts";
import { describeProgress, isScriptedRun, STATUSES, useStatus } from "./state.ts";

export function ScriptedBadge({ run }: { run: Run }): ReactNode {
  return (isScriptedRun(run) || run.synthetic > 0) && <SyntheticBadge />;
}

export function RunProgress({ run }: { run: Run }): ReactNode {
  const status = useStatus(run);
  return (
    <>
      <span role="status">{STATUSES[status]}</span>
      {status !== "done" && <progress value={run.finished} max={run.total} aria-label="Run's progress" />}
      <span className="muted">{describeProgress(run, status)}</span>
    </>
  );
}

export function RunButtons({ run }: { run: Run }): ReactNode {
  const status = useStatus(run);
  return (
    <>
      {(status === "running" || status === "pausing") && (
        <button type="button" className="button" disabled={status === "pausing"} onClick={() => pauseRun(run.dataset)}>
          Pause
        </button>
      )}
      {!["done", "cancelled", "elsewhere"].includes(status) && (
        <button
          type="button"
          className="button"
          title="Every finished conversation is kept, and the run can be resumed in the Lab."
          onClick={() => cancelRun(run.dataset)}
        >
          {status === "stopped" ? "Dismiss" : "Cancel"}
        </button>
      )}
    </>
  );
}
