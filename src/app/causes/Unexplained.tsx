import type { ReactNode } from "react";
import type { Causes } from "../../stats/causes/causes.ts";
import { counted } from "../../stats/wording.ts";
import type { Listing } from "../../store/workspace.ts";
import { PickLink } from "../charts/MarkLink.tsx";
import { JudgeButton } from "../judge/JudgeButton.tsx";
import { useWorkspace } from "../state/queries.ts";
import { useAddress } from "../state/view.ts";
import { EXAMPLES, Examples } from "./Examples.tsx";

/** The failed runs that have no cause: which to read first, and what would explain more of them. */
export function Unexplained({ failed, pick }: Causes["unexplained"]): ReactNode {
  const listing: Listing = { ...useAddress().scope, pick, order: "risk" };
  const riskiest = useWorkspace(["unexplained", listing], (workspace) => workspace.list(listing, 0, EXAMPLES)).data;
  return (
    <section className="cause-rest" aria-label="Unexplained">
      <p>
        <PickLink pick={pick}>{counted(failed, "failed run")}</PickLink> {failed === 1 ? "shows" : "show"} no evidence
        of a cause. {failed > EXAMPLES && <span className="muted">These are the riskiest.</span>}
      </p>
      <div className="cause-details">
        <Examples runs={riskiest?.rows.map((row) => ({ ...row, about: row.title })) ?? []} pick={pick} />
        <div className="cause-advice">
          <p>
            <strong>Try:</strong> Drop the runs again with more evidence: the grader's reports, the expected actions, or
            a passing run of the same task. Or name a cause in the replay, or ask a model to.
          </p>
          <div className="row">
            <JudgeButton subject={listing} />
          </div>
        </div>
      </div>
    </section>
  );
}
