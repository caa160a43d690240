import { ArrowLeft, ChevronDown, ChevronUp } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import type { Row } from "../../query/rows.ts";
import { count, counted } from "../../stats/wording.ts";
import type { Opened } from "../../store/workspace.ts";
import { Score, scoreText } from "../../views/Score.tsx";
import { ConversationLabels } from "../../views/transcript/TurnLabels.tsx";
import { FromReplay } from "../checks/FromReplay.tsx";
import type { Returning } from "../conversations/returning.ts";
import { JudgeButton } from "../judge/JudgeButton.tsx";
import { JudgementNote } from "../judge/JudgementNote.tsx";
import { ShareButton } from "../share/ShareButton.tsx";
import { useWorkspace } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { IconButton, Select } from "../ui/controls.tsx";
import { Explained } from "../ui/Explained.tsx";
import { useCommands } from "../ui/keys.ts";
import { SyntheticBadge } from "../ui/states.tsx";
import { useCurrentTurn } from "./current-turn.ts";
import { useNeighbours } from "./neighbours.ts";
import { RunSignals } from "./RunSignals.tsx";

export function ReplayHead({ opened, children }: { opened: Opened; children: ReactNode }): ReactNode {
  const { row, analysis } = opened;
  const { turn } = useCurrentTurn();
  const { href } = useView();
  const { place, before, after } = useNeighbours(row.ref);
  const navigate = useNavigate();
  const list = href("/conversations");
  const state: Returning = { ref: row.ref, at: place?.at ?? -1 };
  useCommands([
    { label: "Back to the list", key: "Escape", run: () => navigate(list, { state }) },
    { label: "Previous conversation", key: "k", run: before },
    { label: "Next conversation", key: "j", run: after },
  ]);
  return (
    <header className="replay-head">
      <div className="row">
        <Link className="button" title="Back to the list (Esc)" to={list} state={state}>
          <ArrowLeft size={15} /> List
        </Link>
        <h1 className="clip" title={row.title}>
          {row.title || row.id}
        </h1>
        <FromReplay conversation={opened.conversation} />
        <JudgeButton subject={row.ref} />
        <ShareButton label="Share" subject={{ ref: row.ref, turn }} />
        {place && (
          <span className="row neighbours">
            <span className="muted">
              {place.at < 0 ? `${count(place.total)} in the list` : `${count(place.at + 1)} of ${count(place.total)}`}
            </span>
            <IconButton label="Previous conversation" icon={ChevronUp} shortcut="K" onClick={before} />
            <IconButton label="Next conversation" icon={ChevronDown} shortcut="J" onClick={after} />
          </span>
        )}
      </div>
      <div className="row wrapping">
        <RunFacts row={row}>
          <RunSignals row={row} />
        </RunFacts>
        {children}
      </div>
      {row.riskReasons.length > 0 && (
        <p className="muted small">
          <Explained>Risk</Explained> {row.risk.toFixed(2)}: {row.riskReasons.join(" · ")}
        </p>
      )}
      {analysis.limitation && <p className="caution">{analysis.limitation}</p>}
      <JudgementNote opened={opened} />
    </header>
  );
}

export function RunFacts({ row, children }: { row: Row; children?: ReactNode }): ReactNode {
  const facts = {
    Model: row.model,
    Task: row.task ?? (row.taskId === row.id ? null : row.taskId),
    [row.condition === null ? "File" : "Condition"]: row.cohort,
    Id: row.id,
  };
  return (
    <p className="run-facts">
      <Score row={row} />
      {row.synthetic && <SyntheticBadge />}
      <ConversationLabels labels={row.labels} />
      {Object.entries(facts).map(
        ([name, value]) =>
          value !== null && (
            <span key={name} className={name === "Id" ? "clip run-id" : "clip"} title={value}>
              <span className="muted">
                <Explained>{name}</Explained>
              </span>{" "}
              {value}
            </span>
          ),
      )}
      {children}
    </p>
  );
}

/** Offers the other runs of the same instruction. */
export function BesidePicker({ opened: { row } }: { opened: Opened }): ReactNode {
  const { option, update } = useView();
  const runs = useWorkspace(["other-runs", row.ref], (workspace) => workspace.otherRuns(row.ref)).data ?? [];
  const name = (run: Row): string =>
    [scoreText(run.score), counted(run.applies.length, "turn"), run.model, run.cohort].filter(Boolean).join(" · ");
  if (runs.length === 0) return null;
  return (
    <Select
      label="Side by side"
      value={option("beside") ?? ""}
      options={[
        ["", `Choose from ${counted(runs.length, "other run")}`],
        ...runs.map((run) => [run.ref, name(run)] as const),
      ]}
      onChange={(ref) => update({ options: { beside: ref || null } })}
    />
  );
}
