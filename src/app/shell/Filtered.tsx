import type { ReactNode } from "react";
import { Link, Outlet, useMatch } from "react-router";
import { count } from "../../stats/wording.ts";
import { UnfinishedChecks } from "../checks/entries.tsx";
import { WhileImporting } from "../importing/WhileImporting.tsx";
import { useSearchRun } from "../search/run.ts";
import { AwaitingSearch, SearchProgress } from "../search/SearchProgress.tsx";
import { openSample, REAL_RUN } from "../start/samples.ts";
import { useCatalogue, useTotals } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { Empty, Failed, Loading, SyntheticBadge } from "../ui/states.tsx";
import { FilterBar } from "./FilterBar.tsx";

const COUNTED_NOTES = {
  both: "Its findings are counted with the built-in ones.",
  detectors: "Its findings are not counted.",
  judge: "Only its findings are counted.",
};

/** The frame of the screens that show the filtered conversations. */
export function Filtered(): ReactNode {
  const { data: catalogue, error } = useCatalogue();
  const totals = useTotals().data;
  const { scope, update, href } = useView();
  const run = useSearchRun();
  const isList = useMatch("/conversations") !== null;
  const isPartial = totals !== undefined && totals.unsearched > 0;
  if (error) return <Failed error={error} />;
  if (!catalogue || catalogue.analysis === "outdated") return <Loading />;
  if (catalogue.conversations === 0) {
    return (
      <main>
        <Empty title="No conversations yet">
          <p>
            Drop a JSONL file anywhere on this page, or <Link to="/">see the other ways to add data</Link>.
          </p>
          <button type="button" className="button" onClick={() => openSample(REAL_RUN)}>
            Open the sample
          </button>
        </Empty>
      </main>
    );
  }
  return (
    <>
      <FilterBar catalogue={catalogue} />
      <SearchProgress run={run} />
      {totals && totals.synthetic > 0 && (
        <aside className="data-note synthetic" aria-label="Synthetic data">
          <SyntheticBadge />
          {totals.synthetic === totals.conversations
            ? "These conversations"
            : `${count(totals.synthetic)} of these conversations`}{" "}
          were scripted or invented. They show how Turnscope works, and say nothing about real models.
          {totals.synthetic < totals.conversations && (
            <button
              type="button"
              className="link"
              onClick={() => update({ filter: { ...scope.filter, origin: ["real"] } })}
            >
              Leave them out
            </button>
          )}
        </aside>
      )}
      {totals && (totals.judged > 0 || catalogue.settings.counted === "judge") && (
        <aside className="data-note" aria-label="Model judge">
          <span className="badge">Judged</span>
          <span>
            A model judge has read {count(totals.judged)} of these {count(totals.conversations)} conversations
            {totals.judgeScored > 0 && `, and gave ${count(totals.judgeScored)} of the scores`}.{" "}
            {COUNTED_NOTES[catalogue.settings.counted]} <Link to={href("/settings")}>Change</Link>
          </span>
        </aside>
      )}
      <UnfinishedChecks {...catalogue} />
      {isPartial && run.isLong && !isList ? (
        <AwaitingSearch hits={totals.conversations} />
      ) : totals?.conversations === 0 && !isPartial ? (
        <main>
          <Empty title="No conversation passes this filter">
            <button type="button" className="button" onClick={() => update({ filter: {}, pick: {}, phrases: [] })}>
              Clear the filter
            </button>
          </Empty>
        </main>
      ) : (
        <Boundary>
          <WhileImporting>
            <Outlet />
          </WhileImporting>
        </Boundary>
      )}
    </>
  );
}
