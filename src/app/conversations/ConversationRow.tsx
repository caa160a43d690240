import { min } from "d3-array";
import { failureModes, idsOf, isFailure, isFault, kindNamed } from "../../analysis/kinds/registry.ts";
import { flaggedByTurn } from "../ui/TurnStrip.tsx";
import "./conversations.css";
import type { CSSProperties, ReactNode, Ref } from "react";
import { Link } from "react-router";
import { turnInCell } from "../../query/clauses.ts";
import type { Filter } from "../../query/filter.ts";
import { isReviewed } from "../../query/reviews.ts";
import type { Row } from "../../query/rows.ts";
import { count } from "../../stats/wording.ts";
import { KindIcon } from "../../views/kinds.tsx";
import { Score } from "../../views/Score.tsx";
import { openedQuery, queryClient } from "../state/queries.ts";
import { replayPath, useView, type View, type ViewChange } from "../state/view.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { Explained } from "../ui/Explained.tsx";
import { SyntheticBadge } from "../ui/states.tsx";
import { TurnStrip } from "../ui/TurnStrip.tsx";

/** The turn that put the conversation in the list: its heatmap cell, or its first finding of the kinds asked for. A review queue asks for all. */
function turnOfInterest(row: Row, filter: Filter): number | null {
  const [cell] = filter.at ?? [];
  if (cell) return turnInCell(cell, "flagged")(row);
  const asked = [filter.mode, filter.kind].flat();
  const wanted = row.findings.filter(({ kind }) => (filter.unreviewedBy ? isFailure(kind) : asked.includes(kind)));
  return min(wanted, ({ turn }) => turn) ?? null;
}

export function replayHref({ href, listing }: View, row: Row, listed: ViewChange = {}): string {
  const turn = turnOfInterest(row, { ...listing.filter, ...(listed.pick ?? listing.pick) });
  return href(replayPath(row.ref), {
    ...listed,
    options: { ...listed.options, turn: turn === null ? null : String(turn) },
  });
}

interface RowProps {
  row: Row;
  listed?: ViewChange;
  style?: CSSProperties;
  ref?: Ref<HTMLAnchorElement>;
}

export function ConversationRow(props: RowProps): ReactNode {
  const fallback = (
    <Link className="conversation-row" style={props.style} to={`${replayPath(props.row.ref)}?tab=record`}>
      This conversation could not be shown. Open its record.
    </Link>
  );
  return (
    <Boundary fallback={fallback}>
      <RowLink {...props} />
    </Boundary>
  );
}

const KINDS_NAMED = 2;

function RowLink({ row, listed, style, ref }: RowProps): ReactNode {
  const about = [row.model, row.task, row.cohort, row.taskId === null ? row.id : `task ${row.taskId}`]
    .filter(Boolean)
    .join(" · ");
  // Each mode has a place of its own, and the other failures share the last.
  const modes = idsOf(failureModes());
  const others = row.kindsFound.filter((kind) => isFailure(kind) && !modes.includes(kind));
  const what =
    row.cause?.title ??
    row.kindsFound
      .filter(isFault)
      .slice(0, KINDS_NAMED)
      .map((kind) => kindNamed(kind).title)
      .join(", ");
  return (
    <Link
      ref={ref}
      className="conversation-row"
      style={style}
      to={replayHref(useView(), row, listed)}
      // The conversation is read while the button is still down.
      onPointerDown={() => queryClient.prefetchQuery(openedQuery(row.ref))}
    >
      <span className="conversation-text">
        <span className="clip">{row.title || "(no text)"}</span>
        <span className="clip muted">
          {row.synthetic && <SyntheticBadge />} {isReviewed(row) && <span className="badge">Reviewed</span>}{" "}
          {what && (
            <span className="row-cause" title={row.cause?.reason}>
              {what}
            </span>
          )}{" "}
          {about}
        </span>
      </span>
      {row.waiting ? (
        <span className="muted">Waiting for analysis</span>
      ) : (
        <TurnStrip flagged={flaggedByTurn(row.findings, row.turnCount)} />
      )}
      <span className="number muted">{count(row.turnCount)}</span>
      <span className="row-modes">
        {[...modes.map((kind) => row.kindsFound.filter((one) => one === kind)), others].map((kinds, at) => {
          const title = kinds.map((kind) => kindNamed(kind).title).join(", ");
          return (
            <span key={at} title={title || undefined}>
              {kinds[0] && <KindIcon kind={kinds[0]} aria-hidden={false} role="img" aria-label={title} />}
            </span>
          );
        })}
      </span>
      <Score row={row} />
      <span className="number muted" title={row.riskReasons.join("\n") || undefined}>
        {row.waiting ? "–" : row.risk.toFixed(2)}
      </span>
    </Link>
  );
}

export function ColumnNames(): ReactNode {
  return (
    <div className="conversation-row columns" aria-hidden="true">
      <span>First message</span>
      <span>
        <Explained>Findings by turn</Explained>
      </span>
      <span className="number">Turns</span>
      <span>
        <Explained>Modes</Explained>
      </span>
      <span>Outcome</span>
      <span className="number">
        <Explained>Risk</Explained>
      </span>
    </div>
  );
}
