import { lazy, type ReactNode, Suspense, useEffect, useState } from "react";
import { redrawingNowAndThen, useCatalogue } from "../../state/queries.ts";
import { useActiveRuns, useRuns } from "./state.ts";

const RunNotice = lazy(async () => ({ default: (await import("./RunNotice.tsx")).RunNotice }));

const TRY_MS = 100;

/** Under the header of every screen: each run that is under way, or waits to go on. */
export function RunNotices(): ReactNode {
  const { data: runs = [] } = useRuns();
  const activeRuns = useActiveRuns();
  const [redraw] = useState(redrawingNowAndThen);
  const growing = runs.some(({ dataset, live }) => live || activeRuns[dataset]);
  const inView = useCatalogue().data?.datasets ?? [];
  const behind = runs.some((run) => inView.find(({ id }) => id === run.dataset)?.conversations !== run.finished);
  useEffect(() => {
    if (!growing || !behind) return;
    const timer = setInterval(redraw, TRY_MS);
    return () => clearInterval(timer);
  }, [growing, behind, redraw]);
  return runs
    .filter(({ dataset, state }) => activeRuns[dataset] || (state !== "done" && state !== "cancelled"))
    .map((run) => (
      <Suspense key={run.dataset}>
        <RunNotice run={run} />
      </Suspense>
    ));
}
