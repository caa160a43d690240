import type { ReactNode } from "react";
import { Link } from "react-router";
import { count, counted } from "../../../stats/wording.ts";
import { useFigure, useTotals } from "../../state/queries.ts";
import { useView } from "../../state/view.ts";
import { SyntheticBadge } from "../../ui/states.tsx";
import { KINDS, OwnResults } from "../kinds.tsx";
import type { Entry } from "./entries.ts";
import { runPath } from "./state.ts";

/** An experiment's own results, under what a reader of any should know first. */
export function Results({ entry: { dataset, kind, finished, synthetic, run } }: { entry: Entry }): ReactNode {
  const { scope, href } = useView();
  const { filter, search } = scope;
  const totals = useTotals().data;
  const mishaps = useFigure("mishaps").data ?? [];
  const unscored = totals ? totals.conversations - totals.scored : 0;
  return (
    <>
      {synthetic > 0 && (
        <aside className="lab-note synthetic" aria-label="Synthetic data">
          <SyntheticBadge />
          {synthetic === finished ? "These conversations" : `${count(synthetic)} of these conversations`}{" "}
          {KINDS[kind].caveat}
        </aside>
      )}
      {run && finished < run.total && (
        <aside className="lab-note">
          These results rest on {count(finished)} of {counted(run.total, "conversation")}, and may change with the rest.
        </aside>
      )}
      {(search !== "" || Object.keys(filter).length > 1) && (
        <aside className="lab-note">
          The workbench's filter narrows these charts. <Link to={runPath(dataset)}>Show the whole run</Link>
        </aside>
      )}
      {unscored > 0 && (
        <aside className="lab-note">
          <span>
            <Link to={href("/conversations", { filter: { ...filter, outcome: ["unscored"] } })}>
              {counted(unscored, "unscored conversation")}
            </Link>
            , left out of the scores. A conversation's replay says why it has none.
          </span>
        </aside>
      )}
      {mishaps.length > 0 && (
        <aside className="lab-note" aria-label="Replies that could not be used">
          <ul>
            {mishaps.map((sentence) => (
              <li key={sentence}>{sentence}</li>
            ))}
          </ul>
        </aside>
      )}
      <OwnResults kind={kind} experiment={run?.experiment} />
    </>
  );
}
