import "./estimate.css";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { shownValue } from "../../query/fields.ts";
import type { EstimatedOverview as Figures } from "../../stats/estimate/overview.ts";
import type { Estimate } from "../../stats/intervals.ts";
import { count, counted } from "../../stats/wording.ts";
import type { ImportEstimate } from "../../store/model.ts";
import { HeatGrid } from "../../views/charts/HeatGrid.tsx";
import { KindName } from "../../views/kinds.tsx";
import { ColumnNames, ConversationRow } from "../conversations/ConversationRow.tsx";
import { useWorkspace } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { Screen } from "../ui/Screen.tsx";
import { Loading } from "../ui/states.tsx";

const READ_FIRST = 5;

/** It has no export and no link to conversations, since it stands for some that are not yet read. */
export function EstimatedOverview({ estimate }: { estimate: ImportEstimate | "pending" }): ReactNode {
  return (
    <Screen>
      <h1 className="visually-hidden">Overview, estimated</h1>
      {estimate === "pending" ? <Loading /> : <Estimates {...estimate} />}
      <WorstSoFar />
    </Screen>
  );
}

function Estimates({ read, sampled, overview }: ImportEstimate): ReactNode {
  const { conversations, turns, flagged, score, heatmap } = overview;
  return (
    <>
      <section className="card estimate" aria-label="Estimate">
        <Head>The whole import</Head>
        <p className="muted about">
          From the {counted(read, "conversation")} read so far and a random sample of {count(sampled)} from all the
          rest. Each range is a 95% interval for the final figure, and narrows as the import goes on. It leaves out your
          checks, labels and files of scores, and counts conversations that came twice.
        </p>
        <dl className="estimated">
          <Figure name="Conversations" shown={asCount(conversations)} />
          <Figure name="Turns" shown={asCount(turns)} />
          {flagged && <Figure name="With a finding" shown={asShare(flagged)} />}
          {score && <Figure name="Mean score" shown={asShare(score)} />}
        </dl>
      </section>
      {heatmap.kinds.length > 0 && (
        <section className="card estimate" aria-label="Estimated heatmap">
          <Head>Failure heatmap</Head>
          <p className="muted about">
            Each cell is the share of {heatmap.unit} with a finding, among those where that kind could occur. A rare
            kind may not have been seen yet.
          </p>
          <div className="chart-body">
            <HeatGrid data={heatmap} isEstimate />
          </div>
        </section>
      )}
      <Tables {...overview} />
    </>
  );
}

function Tables({ kinds, models, score }: Figures): ReactNode {
  return (
    <div className="estimate-tables">
      {kinds.length > 0 && (
        <Table title="Findings" columns={["Kind", "Conversations where it could occur"]}>
          {kinds.map(({ kind, rate }) => (
            <tr key={kind}>
              <td>
                <KindName kind={kind} />
              </td>
              <Cell shown={asShare(rate)} />
            </tr>
          ))}
        </Table>
      )}
      {models.length > 1 && (
        <Table title="Models" columns={["Model", "With a finding", ...(score ? ["Mean score"] : [])]}>
          {models.map((own) => (
            <tr key={own.model}>
              <td className="wrap">{shownValue(own.model)}</td>
              <Cell shown={own.flagged && asShare(own.flagged)} />
              {score && <Cell shown={own.score && asShare(own.score)} />}
            </tr>
          ))}
        </Table>
      )}
    </div>
  );
}

function WorstSoFar(): ReactNode {
  const { scope, href } = useView();
  const worst = useWorkspace(["worst-so-far", scope], (workspace) =>
    workspace.list({ ...scope, pick: {}, order: "risk" }, 0, READ_FIRST),
  ).data;
  const listed = { pick: {}, options: { sort: null } };
  if (!worst?.total) return null;
  return (
    <section className="card" aria-label="Worst so far">
      <header className="card-head">
        <h2>Worst so far</h2>
        <Link to={href("/conversations", listed)}>All {count(worst.total)} read so far</Link>
      </header>
      <div className="read-first">
        <ColumnNames />
        {worst.rows.map((row) => (
          <ConversationRow key={row.ref} row={row} listed={listed} />
        ))}
      </div>
    </section>
  );
}

function Head({ children }: { children: string }): ReactNode {
  return (
    <header className="row">
      <h2>{children}</h2>
      <span className="badge">Estimate</span>
    </header>
  );
}

function Table({ title, columns, children }: { title: string; columns: string[]; children: ReactNode }): ReactNode {
  return (
    <section className="card estimate" aria-label={`${title}, estimated`}>
      <Head>{title}</Head>
      <table className="table">
        <thead>
          <tr>
            {columns.map((name, at) => (
              <th key={name} className={at > 0 ? "number" : undefined}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </section>
  );
}

type Shown = [value: string, range: string];

function Figure({ name, shown: [value, range] }: { name: string; shown: Shown }): ReactNode {
  return (
    <div>
      <dt className="muted">{name}</dt>
      <dd>
        <strong>≈ {value}</strong> <span className="muted">{range}</span>
      </dd>
    </div>
  );
}

function Cell({ shown }: { shown: Shown | null }): ReactNode {
  return (
    <td className="number">
      {shown ? `≈ ${shown[0]}` : "–"} <span className="muted range">{shown?.[1]}</span>
    </td>
  );
}

/** Rounds to the digits that the interval supports, and its ends outwards, so that it holds what it held. */
function rounded({ value, low, high }: Estimate, step: number, format: (value: number) => string): Shown {
  const [from, to] = [low ?? value, high ?? value];

  const text = (round: (value: number) => number, exact: number): string => format(round(exact / step) * step);
  return [text(Math.round, value), `${text(Math.floor, from)} to ${text(Math.ceil, to)}`];
}

function asCount(estimate: Estimate): Shown {
  const width = (estimate.high ?? 0) - (estimate.low ?? 0);
  return rounded(estimate, Math.max(1, 10 ** Math.floor(Math.log10(width / 4))), count);
}

function asShare(estimate: Estimate): Shown {
  const digits = (estimate.high ?? 1) - (estimate.low ?? 0) < 0.04 ? 1 : 0;
  return rounded(estimate, 0.01 / 10 ** digits, (share) => `${(100 * share).toFixed(digits)}%`);
}
