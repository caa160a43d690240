import "./causes.css";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import type { Causes as Figure } from "../../stats/causes/causes.ts";
import { count, counted } from "../../stats/wording.ts";
import { PickLink } from "../charts/MarkLink.tsx";
import { ShareView } from "../share/ShareView.tsx";
import { useFigure, useTotals } from "../state/queries.ts";
import { useAddress } from "../state/view.ts";
import { Screen } from "../ui/Screen.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Group, GroupColumns } from "./Group.tsx";
import { ToolErrors } from "./ToolErrors.tsx";
import { Unexplained } from "./Unexplained.tsx";

const FIRST_LISTED = 12;
const FAILED = { outcome: ["failed", "partial"] };

export function Causes(): ReactNode {
  const query = useFigure("causes");
  return (
    <Screen>
      <Loaded query={query}>
        {(figure) => (
          <>
            <section className="card causes" aria-label="Why runs failed" aria-busy={query.isPlaceholderData}>
              <header className="card-head">
                <h1>Why runs failed</h1>
                <Totals {...figure} />
                <ShareView />
              </header>
              {figure.groups.length + figure.failed > 0 ? <Groups {...figure} /> : <NoFailure {...figure} />}
            </section>
            {figure.toolErrors.length > 0 && <ToolErrors groups={figure.toolErrors} />}
          </>
        )}
      </Loaded>
    </Screen>
  );
}

function Totals({ failed, passed, explained, unexplained }: Figure): ReactNode {
  if (failed === 0) return null;
  return (
    <p className="totals muted">
      <PickLink pick={FAILED}>
        {count(failed)} of {counted(failed + passed, "scored run")} failed
      </PickLink>
      <PickLink pick={{ ...FAILED, "-cause": unexplained.pick.cause ?? [] }}>{count(explained)} with a cause</PickLink>
      <PickLink pick={unexplained.pick}>{count(unexplained.failed)} unexplained</PickLink>
    </p>
  );
}

function Groups({ groups, passed, failed, unexplained }: Figure): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const isAnalysed = useTotals().data?.waiting === 0;
  const listed = showsAll || groups.length < FIRST_LISTED + 3 ? groups : groups.slice(0, FIRST_LISTED);
  const largest = Math.max(1, ...listed.map((group) => group.failed + group.unscored));
  const rest = unexplained.failed > 0 && isAnalysed && <Unexplained {...unexplained} />;
  // The groups would otherwise pass for the whole story.
  const restLeads = unexplained.failed > largest;
  return (
    <>
      {restLeads && rest}
      {groups.length > 0 && <GroupColumns />}
      <ol className="cause-groups">
        {listed.map((group, rank) => (
          <Group key={group.id} group={group} rank={rank} largest={largest} passing={passed} failing={failed} />
        ))}
      </ol>
      {listed.length < groups.length && (
        <p className="cause-foot">
          <button type="button" className="link" onClick={() => setShowsAll(true)}>
            Show {count(groups.length - listed.length)} smaller groups
          </button>
        </p>
      )}
      {!restLeads && rest}
    </>
  );
}

function NoFailure({ passed }: Figure): ReactNode {
  const { href } = useAddress();
  return (
    <Empty title={passed > 0 ? "No run failed" : "None of these runs has a score"}>
      <p>
        {passed === 0 &&
          "A cause explains a failure, so it needs a score, a reward or expected_actions in each record. "}
        <Link to={href("/overview")}>The Overview</Link> has what was found in the transcripts.
      </p>
    </Empty>
  );
}
