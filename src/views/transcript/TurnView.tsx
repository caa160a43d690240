import type { ReactNode } from "react";
import { kindNamed } from "../../analysis/kinds/registry.ts";
import type { ResponseType } from "../../transcript/analysis.ts";
import { FactsUsed, FindingCard, Notes } from "./Findings.tsx";
import { MarksContext, TurnMarks } from "./Marks.tsx";
import { Messages } from "./Messages.tsx";
import type { ShownTurn } from "./shown-turns.ts";
import { type LabelButtons, TurnLabels, Votes } from "./TurnLabels.tsx";

const RESPONSE_NAMES: Record<ResponseType, string> = {
  answer_attempt: "Answer attempt",
  clarification: "Clarifying question",
  interrogation: "Several questions",
  discussion: "Discussion",
  hedge: "Hedged answer",
  refuse: "Refusal",
  missing: "No reply",
};

const TOOL_ERROR_NAMES = {
  recovered: "Tool error, recovered",
  unrecovered: "Tool error, unrecovered",
  silent: "Tool error, reported as success",
};

function markText(score: number): string {
  return score === 1 ? "Marked right" : score === 0 ? "Marked wrong" : `Marked ${score.toFixed(2)}`;
}

interface Props {
  turn: ShownTurn;
  /** The end of its header. */
  actions?: ReactNode;
  /** Stands above its messages. */
  children?: ReactNode;
  buttons?: LabelButtons;
}

export function TurnView({ turn, actions, children, buttons }: Props): ReactNode {
  const { messages, steps, analysis, log, labels, startsTopic } = turn;
  return (
    <article
      className="turn"
      data-turn={analysis?.index}
      aria-label={analysis ? `Turn ${analysis.index}` : "Not answered"}
    >
      <div className="turn-main">
        <header className="row wrapping">
          <h2>{analysis ? `Turn ${analysis.index}` : "Not answered, so not counted"}</h2>
          {startsTopic && <span className="badge">New task</span>}
          {analysis && <span className="badge">{RESPONSE_NAMES[analysis.responseType]}</span>}
          {log.score !== undefined && (
            <span className={log.score === 1 ? "badge passed" : "badge"}>{markText(log.score)}</span>
          )}
          {[...new Set(turn.toolErrors.map(({ outcome }) => outcome))].map((outcome) => (
            <span key={outcome} className={outcome === "recovered" ? "badge" : "badge failed"}>
              {TOOL_ERROR_NAMES[outcome]}
            </span>
          ))}
          <TurnMarks kinds={turn.markKinds} />
          {actions}
        </header>
        {children}
        <MarksContext value={turn.marks}>
          <Messages messages={messages} steps={steps} />
        </MarksContext>
      </div>
      <div className="turn-side">
        {analysis?.findings.map((finding) => (
          <FindingCard key={JSON.stringify(finding)} finding={finding} showStep={steps.size > 0}>
            <Votes
              labels={labels}
              kind={finding.kind}
              step={steps.size > 0 && !kindNamed(finding.kind).oncePerTurn ? finding.step : undefined}
              buttons={buttons}
            />
          </FindingCard>
        ))}
        {analysis && <TurnLabels labels={labels} found={analysis.findings.map(({ kind }) => kind)} buttons={buttons} />}
        <Notes notes={analysis?.notes ?? []} />
        <FactsUsed used={turn.used} dropped={turn.dropped} />
      </div>
    </article>
  );
}
