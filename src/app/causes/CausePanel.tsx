import { groupAdvice } from "../../analysis/causes/groups.ts";
import "./panel.css";
import { ArrowDownToLine, Columns2, Crosshair, PanelRightClose, PanelRightOpen } from "lucide-react";
import type { ReactNode } from "react";
import { create } from "zustand";
import type { Filter } from "../../query/filter.ts";
import { isFailed } from "../../query/rows.ts";
import { describeBases } from "../../stats/causes/wording.ts";
import type { Opened } from "../../store/workspace.ts";
import { PickLink } from "../charts/MarkLink.tsx";
import { type Place, placeName } from "../replay/place.ts";
import { useWorkspace } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { IconButton } from "../ui/controls.tsx";
import { useCommands } from "../ui/keys.ts";
import { CauseReview } from "./CauseReview.tsx";
import { ExpectedCalls, GraderChecks } from "./Expected.tsx";

const useFolded = create(() => false);

/** A chat's cause is one of the findings beside its turns, so it is set apart only where the reader came for it. */
export function showsCause({ row, conversation }: Opened, filter: Filter): boolean {
  if (filter.cause || filter.departure) return true;
  if (row.cause?.basis === "judge" || row.cause?.basis === "reviewer") return true;
  return (isFailed(row) || row.cause !== null) && (row.toolCalls > 0 || Boolean(conversation.expectation));
}

interface Props {
  opened: Opened;
  /** The turn that the reader is at. */
  turn: number;
  visit(place: Place): void;
}

/** Why a run failed, and what it should have done. */
export function CausePanel({ opened, turn, visit }: Props): ReactNode {
  const { row, conversation } = opened;
  const { cause } = row;
  const lastStep = row.steps.at(-1) ?? 0;
  const isFolded = useFolded();
  useCommands([{ label: "Go to the cause", key: "f", run: cause ? () => visit(cause) : undefined }]);
  return (
    <aside className={isFolded ? "cause-panel folded" : "cause-panel"} aria-label="Cause">
      <header className="row">
        {!isFolded && (
          <span className="muted small">{isFailed(row) ? "Why it failed" : "Against its expectation"}</span>
        )}
        <IconButton
          label={isFolded ? "Show the cause" : "Hide the cause"}
          icon={isFolded ? PanelRightOpen : PanelRightClose}
          look="quiet"
          onClick={() => useFolded.setState(!isFolded)}
        />
      </header>
      {!isFolded && (
        <>
          <section>
            <h2>
              {cause ? (
                <PickLink pick={{ cause: [cause.group] }}>{cause.title}</PickLink>
              ) : row.score === 1 ? (
                "This run passed"
              ) : (
                "Unexplained"
              )}
            </h2>
            {row.score !== 1 && <p>{cause?.reason ?? "Nothing in this run's record shows why it failed."}</p>}
            {cause?.how && row.score !== 1 && (
              <p>
                <strong>Try:</strong> {groupAdvice(cause)}
              </p>
            )}
            {cause && <p className="muted small">{describeBases([cause.basis])}.</p>}
            <div className="row wrapping">
              {cause && (
                <button type="button" className="button" title="Go to the cause (F)" onClick={() => visit(cause)}>
                  <Crosshair size={14} /> {placeName(cause, row)}
                </button>
              )}
              {!cause && isFailed(row) && lastStep > 1 && (
                <button
                  type="button"
                  className="button"
                  onClick={() => visit({ turn: row.steps.length, step: lastStep })}
                >
                  <ArrowDownToLine size={14} /> Read how it ended
                </button>
              )}
              {row.score !== 1 && <PassingRun opened={opened} />}
            </div>
            {row.score !== 1 && row.turnCount > 0 && <CauseReview row={row} turn={turn} />}
          </section>
          <ExpectedCalls opened={opened} visit={visit} />
          <GraderChecks checks={conversation.expectation?.checks ?? []} />
        </>
      )}
    </aside>
  );
}

function PassingRun({ opened: { row } }: { opened: Opened }): ReactNode {
  const { option, update } = useView();
  const others = useWorkspace(["other-runs", row.ref], (workspace) => workspace.otherRuns(row.ref)).data ?? [];
  const passing = row.cause?.sibling ?? others.find(({ score }) => score === 1)?.ref;
  const isBeside = option("beside") === passing;
  const toggle = passing ? () => update({ options: { beside: isBeside ? null : passing } }) : undefined;
  useCommands([{ label: "Show or hide a passing run alongside", key: "a", run: toggle }]);
  if (!toggle) return others.length > 0 && <span className="muted small">No run of this task passed.</span>;
  return (
    <button
      type="button"
      className="button"
      title="A passing run alongside (A)"
      aria-pressed={isBeside}
      onClick={toggle}
    >
      <Columns2 size={14} /> A passing run alongside
    </button>
  );
}
