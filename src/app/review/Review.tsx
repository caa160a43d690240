import { kindNamed } from "../../analysis/kinds/registry.ts";
import "./review.css";
import type { ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import type { Filter } from "../../query/filter.ts";
import type { Agreement, ReviewFigures } from "../../stats/agreement.ts";
import type { Estimate } from "../../stats/intervals.ts";
import { count, counted, interval, percent } from "../../stats/wording.ts";
import { KindName } from "../../views/kinds.tsx";
import { Chart } from "../charts/Chart.tsx";
import { PickLink } from "../charts/MarkLink.tsx";
import { ColumnNames, ConversationRow, replayHref } from "../conversations/ConversationRow.tsx";
import { useFigure, useWorkspace } from "../state/queries.ts";
import { takeName, useReviewer, useReviewing } from "../state/reviewing.ts";
import { replayPath, useView } from "../state/view.ts";
import { Segmented, TextField } from "../ui/controls.tsx";
import { Folded } from "../ui/Folded.tsx";
import { useCommands } from "../ui/keys.ts";
import { Screen } from "../ui/Screen.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Learned } from "./Learned.tsx";
import { Measured } from "./Measured.tsx";

export function Review(): ReactNode {
  const query = useFigure("review");
  const name = useReviewer((state) => state.name);
  const clash = useReviewing((state) => state.clash);
  const rate = (estimate: Estimate | null): string | null =>
    estimate && `${percent(estimate.value)} (${interval(estimate)})`;
  const ruledOn = query.data?.detectors.filter(({ confirmed, rejected, missed }) => confirmed + rejected + missed > 0);
  const rows = ruledOn?.map(({ kind, flags, confirmed, rejected, missed, precision, recall }) => ({
    cells: [kindNamed(kind).title, flags, confirmed, rejected, missed, rate(precision), rate(recall)],
    pick: { ruledOn: [kind] },
  }));
  const counts = ["Findings", "Confirmed", "Rejected", "Added"].map((column) => ({ name: column, format: count }));
  return (
    <Screen>
      <header className="card-head">
        <h1>Review</h1>
        <div className="row wrapping">
          <span className="select">
            <span className="muted">Reviewing as</span>
            <TextField
              label="Your name"
              placeholder="Your name"
              value={clash?.name ?? name}
              onCommit={(typed) => typed && takeName(typed, name || undefined)}
            />
          </span>
          {name && (
            <button type="button" className="button" onClick={() => useReviewing.setState({ pending: () => {} })}>
              Switch reviewer…
            </button>
          )}
        </div>
      </header>
      <Loaded query={query}>{(figures) => <Queue figures={figures} />}</Loaded>
      {query.data && <Learned detectors={query.data.detectors} />}
      <Chart
        title="The detectors against the reviewers"
        about="Precision is the share of a detector's findings that reviewers confirmed. Recall is the share of what reviewers marked that it had flagged. Only turns that were ruled on count, by majority."
        query={query}
        figures={
          rows && {
            columns: [{ name: "Finding" }, ...counts, { name: "Precision (95%)" }, { name: "Recall (95%)" }],
            rows,
          }
        }
        needs={{ title: "This needs reviewed findings", how: "Start reviewing, and confirm or reject some." }}
        caution="Recall is too high unless unflagged turns are read too. For a fair figure, review the random sample and go through every turn."
      />
      {query.data && <Agreements agreements={query.data.agreements} />}
      <Measured />
    </Screen>
  );
}

function Agreements({ agreements }: { agreements: Agreement[] }): ReactNode {
  if (agreements.length === 0)
    return (
      <Folded title="Agreement between reviewers" lack="This needs two reviewers on the same turns">
        <p>Share a conversation from its replay, and open the link that your colleague sends back.</p>
      </Folded>
    );
  return (
    <section className="card" aria-label="Agreement">
      <h2>Agreement between reviewers</h2>
      <p className="muted about">
        Cohen's kappa, over each finding and each verdict that both ruled on: 1 is full agreement, and 0 no more than
        chance.
      </p>
      {agreements.map((agreement) => (
        <Pair key={agreement.reviewers.join()} {...agreement} />
      ))}
    </section>
  );
}

const QUEUES = [
  ["mixed", "Mixed"],
  ["findings", "Worst first"],
  ["random", "Random sample"],
] as const;
const SHOWN = 5;

function Queue({ figures: { conversations, reviewed, detectors } }: { figures: ReviewFigures }): ReactNode {
  const view = useView();
  const name = useReviewer((state) => state.name);
  const order = QUEUES.find(([name]) => name === view.option("queue"))?.[0] ?? "mixed";
  const pick: Filter = { unreviewedBy: [name] };
  const listed = { pick, options: { sort: order } };
  const queue = useWorkspace(["queue", view.scope, order, name], (workspace) =>
    workspace.list({ ...view.scope, pick, order }, 0, SHOWN),
  ).data;
  const navigate = useNavigate();
  const start = queue?.rows[0] && replayHref(view, queue.rows[0], listed);
  useCommands([{ label: "Start reviewing", key: "n", run: start ? () => navigate(start) : undefined }]);
  const total = (of: (detector: ReviewFigures["detectors"][number]) => number): string =>
    count(detectors.reduce((sum, one) => sum + of(one), 0));
  return (
    <section className="card" aria-label="Queue">
      <header className="card-head">
        <h2>Your queue</h2>
        <div className="row wrapping">
          <Segmented
            label="Queue"
            value={order}
            options={QUEUES}
            onChange={(chosen) => view.update({ options: { queue: chosen } })}
          />
          {start && (
            <Link className="button primary" title="Start reviewing (N)" to={start}>
              Start reviewing
            </Link>
          )}
        </div>
      </header>
      <p className="row wrapping about">
        <progress value={reviewed} max={conversations} aria-label="Conversations reviewed" />
        <PickLink pick={{ review: ["reviewed"] }}>
          {count(reviewed)} of {counted(conversations, "conversation")} reviewed
        </PickLink>
        <span className="muted">
          {total(({ confirmed, rejected }) => confirmed + rejected)} of {total(({ flags }) => flags)} findings ruled on.
          In a replay, <kbd>0</kbd> agrees with a turn, <kbd>R</kbd> rejects its findings, <kbd>N</kbd> goes to the next
          finding, and <kbd>?</kbd> shows every key.
        </span>
      </p>
      {queue?.total === 0 ? (
        <Empty title="You have reviewed every conversation in this filter" />
      ) : (
        <div className="read-first">
          <ColumnNames />
          {queue?.rows.map((row) => (
            <ConversationRow key={row.ref} row={row} listed={listed} />
          ))}
        </div>
      )}
    </section>
  );
}

const FEW_RULINGS = 30;
const MAX_LISTED = 100;

function Pair({ reviewers, shared, kappa, disagreements }: Agreement): ReactNode {
  const { href } = useView();
  return (
    <div className="agreement">
      <p>
        <strong>
          {reviewers.join(" and ")}: kappa{" "}
          {kappa === null ? "is undefined, as both always gave the same one answer" : kappa.toFixed(2)}
        </strong>{" "}
        <span className="muted">
          on {counted(shared, "ruling")}, with {counted(disagreements.length, "disagreement")}
          {shared < FEW_RULINGS && ": too few to rely on"}
        </span>
      </p>
      {disagreements.slice(0, MAX_LISTED).map(({ ref, title, turn, kind, sawIt }) => (
        <Link
          key={`${ref} ${turn} ${kind}`}
          className="row"
          to={href(replayPath(ref), { options: { turn: String(turn) } })}
        >
          {kind === null ? <strong>Verdict</strong> : <KindName kind={kind} />}
          <span className="clip">
            {kind === null
              ? `bad to ${sawIt}, good to ${reviewers.find((name) => name !== sawIt)}`
              : `at turn ${turn}, seen by ${sawIt} alone`}
            : {title}
          </span>
        </Link>
      ))}
    </div>
  );
}
