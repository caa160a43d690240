import { group } from "d3-array";
import type { ReactNode } from "react";
import { isFailure } from "../../analysis/kinds/registry.ts";
import { findingsIn } from "../../formats/annotated.ts";
import type { Annotated } from "../../share/annotated.ts";
import type { Finding } from "../../transcript/finding.ts";
import { isFromLabel } from "../../transcript/label.ts";
import { Score } from "../Score.tsx";
import { ReadingContext } from "../transcript/reading.ts";
import { type ShownTurn, shownTurns } from "../transcript/shown-turns.ts";
import { ConversationLabels } from "../transcript/TurnLabels.tsx";
import { TurnView } from "../transcript/TurnView.tsx";

export function failuresOf({ turns }: Annotated): Finding[] {
  return turns.flatMap(findingsIn).filter(({ kind }) => isFailure(kind));
}

/** Labels are shown as labels, so the findings that only repeat one are left out. */
export function shownFindings(line: Annotated): Finding[] {
  return failuresOf(line).filter((one) => !isFromLabel(one));
}

/** The ledger is left out, for its size. */
export function turnsOf(line: Annotated, findings = shownFindings(line)): ShownTurn[] {
  const byTurn = group(findings, ({ turn }) => turn);
  const turns = line.turns.map((turn) => ({ ...turn, findings: byTurn.get(turn.index) ?? [] }));
  return shownTurns({ conversation: line, analysis: { turns, toolErrors: line.toolErrors, ledger: [] } });
}

export function FileTurn({
  turn,
  plain = false,
  note,
}: {
  turn: ShownTurn;
  plain?: boolean;
  note?: ReactNode;
}): ReactNode {
  return (
    <ReadingContext value={{ plain, quotes: turn.quotes, editable: null, sought: null, seek() {} }}>
      <TurnView turn={turn} actions={note && <span className="muted">{note}</span>} />
    </ReadingContext>
  );
}

/** What ran, how it went, and the reviewers' verdicts and tags. */
export function RunFacts({ line }: { line: Annotated }): ReactNode {
  const { model, task, condition, taskId, id, synthetic, labels } = line;
  const score = line.score ?? line.judgement?.score ?? null;
  const names = [model, task, condition, taskId !== null && `task ${taskId}`, `id ${id}`];
  return (
    <p className="row wrapping">
      {synthetic && <span className="badge synthetic">Synthetic</span>}
      {score !== null && <Score row={{ score, scoreJudged: false }} />}
      {score !== line.score && <span className="badge">says a model judge</span>}
      <ConversationLabels labels={labels} />
      <small>{names.filter(Boolean).join(" · ")}</small>
    </p>
  );
}
