import { proxy } from "comlink";
import { type ReactNode, useEffect, useState } from "react";
import { runJob } from "../../store/client.ts";
import { giveWayToNewer } from "../../store/connection.ts";
import type { Progress } from "../../store/model.ts";
import { describeFailure } from "../state/notices.ts";
import { announceChange, redrawingNowAndThen, useCatalogue } from "../state/queries.ts";

/** Brings findings up to date in the background, after a change of thresholds or an upgrade. */
export function Reanalysis(): ReactNode {
  const catalogue = useCatalogue().data;
  const [done, setDone] = useState<number | null>(null);
  const [failure, setFailure] = useState<string | null>(null);
  const [attempt, setAttempt] = useState(0);
  const isOvertaken = catalogue?.analysis === "newer";
  useEffect(() => {
    if (isOvertaken) giveWayToNewer();
  }, [isOvertaken]);
  // Changes whenever the job must start over.
  const ready = catalogue?.datasets.filter(({ state }) => state === "ready").map(({ id }) => id);
  const job =
    catalogue && catalogue.analysis !== "current" && !isOvertaken
      ? JSON.stringify([catalogue.thresholds, ready, attempt])
      : null;
  useEffect(() => {
    if (job === null) return;
    const controller = new AbortController();
    const follow = redrawingNowAndThen();
    const report = ({ done }: Progress): void => {
      if (controller.signal.aborted) return;
      setDone(Math.floor(done * 100) / 100);
      follow();
    };
    setDone(0);
    runJob((jobs) => jobs.reanalyse(proxy(report)), controller.signal).then(announceChange, (error) => {
      if (controller.signal.aborted) return;
      setDone(null);
      setFailure(describeFailure(error));
    });
    return () => {
      controller.abort();
      setDone(null);
      setFailure(null);
    };
  }, [job]);
  // It stays in view, because the figures are out of date until the job has run.
  if (failure !== null) {
    return (
      <section className="notice failed" aria-label="Analysis">
        <p className="notice-line" role="alert">
          The findings could not be brought up to date. {failure}
          <button type="button" className="link" onClick={() => setAttempt(attempt + 1)}>
            Try again
          </button>
        </p>
      </section>
    );
  }
  if (done === null) return null;
  return (
    <section className="notice" aria-label="Analysis">
      <div className="notice-line">
        <span role="status">Analysing. The figures update as it goes.</span>
        <progress value={done} aria-label="Analysis progress" />
      </div>
    </section>
  );
}
