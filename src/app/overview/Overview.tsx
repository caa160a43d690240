import { faultIds } from "../../analysis/kinds/registry.ts";
import "./overview.css";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Filter } from "../../query/filter.ts";
import { besideChats, chatSentences } from "../../stats/chats/sentences.ts";
import { describeNotFound } from "../../stats/costs.ts";
import { count, counted, percent } from "../../stats/wording.ts";
import { PickLink } from "../charts/MarkLink.tsx";
import { ColumnNames, ConversationRow } from "../conversations/ConversationRow.tsx";
import { ShareView } from "../share/ShareView.tsx";
import { useFigure, useTotals, useWorkspace } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { Screen } from "../ui/Screen.tsx";
import { Loaded } from "../ui/states.tsx";
import { Topics, Trend, Trust } from "./Chats.tsx";
import { Costs } from "./Costs.tsx";
import { Headlines } from "./Headlines.tsx";
import { Heatmap } from "./Heatmap.tsx";
import { Week } from "./Week.tsx";
import { WhatToTry } from "./WhatToTry.tsx";

const CARDS = { Findings, Week, Heatmap, Topics, Trend, WhatToTry, Costs, ReadFirst, Trust };

export function Overview(): ReactNode {
  return (
    <Screen>
      <h1 className="visually-hidden">Overview</h1>
      {Object.entries(CARDS).map(([name, Card]) => (
        <Boundary key={name}>
          <Card />
        </Boundary>
      ))}
    </Screen>
  );
}

function Findings(): ReactNode {
  const totals = useTotals().data;
  const overview = useFigure("overview");
  const chats = useFigure("chats").data;
  const analysed = totals ? totals.conversations - totals.waiting : 0;
  return (
    <section className="card" aria-label="Main findings">
      <header className="card-head">
        <h2>Main findings</h2>
        {totals && (
          <p className="totals muted">
            <PickLink pick={{}}>{counted(totals.conversations, "conversation")}</PickLink>
            <span>{counted(totals.turns, "turn")}</span>
            {analysed > 0 && (
              <PickLink pick={{ mode: faultIds() }}>
                {count(totals.flagged)} with a finding ({percent(totals.flagged / analysed)}
                {totals.waiting > 0 && " of those analysed"})
              </PickLink>
            )}
            <span>
              {totals.scored === 0
                ? "none scored"
                : totals.scored === totals.conversations
                  ? "all scored"
                  : `${count(totals.scored)} scored`}
            </span>
          </p>
        )}
        <ShareView />
      </header>
      <Loaded query={overview}>
        {({ headlines, notFound }) => (
          <Headlines
            headlines={[...chatSentences(chats), ...besideChats(headlines, chats)]}
            footnote={describeNotFound(notFound)}
            isStale={overview.isPlaceholderData}
          />
        )}
      </Loaded>
    </section>
  );
}

const READ_FIRST = 5;
const CANDIDATES = 100;

function ReadFirst(): ReactNode {
  const totals = useTotals().data;
  // Where there are few findings, risk alone still says what to read.
  return totals && <Riskiest flagged={totals.flagged >= READ_FIRST} />;
}

function Riskiest({ flagged }: { flagged: boolean }): ReactNode {
  const { scope, href } = useView();
  const pick: Filter = flagged ? { mode: faultIds() } : {};
  const worst = useWorkspace(["read-first", scope, pick], (workspace) =>
    workspace.list({ ...scope, pick, order: "risk" }, 0, CANDIDATES, true),
  ).data;
  if (!worst?.total) return null;
  // Five runs of one instruction would teach less than one run each of five.
  const distinct = worst.rows.filter(
    (row, at) => worst.rows.findIndex((other) => other.instruction === row.instruction) === at,
  );
  const listed = { pick, options: { sort: null } };
  return (
    <section className="card" aria-label="Read these first">
      <header className="card-head">
        <h2>Read these first</h2>
        <Link to={href("/conversations", listed)}>
          All {count(worst.total)}
          {flagged && " with a finding"}, worst first
        </Link>
      </header>
      <div className="read-first">
        <ColumnNames />
        {distinct.slice(0, READ_FIRST).map((row) => (
          <ConversationRow key={row.ref} row={row} listed={listed} />
        ))}
      </div>
    </section>
  );
}
