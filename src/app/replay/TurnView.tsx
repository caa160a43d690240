import { GitCompare } from "lucide-react";
import { type ReactNode, useState } from "react";
import { kindNamed } from "../../analysis/kinds/registry.ts";
import type { ResponseType } from "../../transcript/analysis.ts";
import { ForkButton } from "../fork/ForkButton.tsx";
import { PlanLink } from "../plan/entries.tsx";
import { TurnLabels, Votes } from "../review/TurnLabels.tsx";
import { Boundary } from "../ui/Boundary.tsx";
import { Explained } from "../ui/Explained.tsx";
import { AttemptDiff } from "./AttemptDiff.tsx";
import { FactsUsed, FindingCard, Notes } from "./Findings.tsx";
import { MarksContext, TurnMarks } from "./Marks.tsx";
import { Messages } from "./Messages.tsx";
import type { ShownTurn } from "./shown-turns.ts";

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

export function TurnView({ turn }: { turn: ShownTurn }): ReactNode {
  const { messages, steps, analysis, log, previous, startsTopic } = turn;
  const [diffed, setDiffed] = useState(false);
  return (
    <article className="turn" aria-label={analysis ? `Turn ${analysis.index}` : "Not answered"}>
      <Boundary>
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
            {log.shards && (
              <span className="muted">
                <Explained>Reveals shard {log.shards.join(", ")}</Explained>
              </span>
            )}
            {previous && (
              <button type="button" className="link row" aria-expanded={diffed} onClick={() => setDiffed(!diffed)}>
                <GitCompare size={13} /> Changes since turn {previous.turn}
              </button>
            )}
            {analysis && <ForkButton turn={analysis.index} />}
            <PlanLink turn={analysis?.index} />
          </header>
          {diffed && previous && <AttemptDiff before={previous.before} after={previous.after} />}
          <MarksContext value={turn.marks}>
            <Messages messages={messages} steps={steps} />
          </MarksContext>
        </div>
        <div className="turn-side">
          {analysis?.findings.map((finding) => (
            <FindingCard key={JSON.stringify(finding)} finding={finding} showStep={steps.size > 0}>
              <Votes
                labels={turn.labels}
                turn={analysis.index}
                kind={finding.kind}
                step={steps.size > 0 && !kindNamed(finding.kind).oncePerTurn ? finding.step : undefined}
              />
            </FindingCard>
          ))}
          {analysis && (
            <TurnLabels
              labels={turn.labels}
              turn={analysis.index}
              found={analysis.findings.map(({ kind }) => kind)}
              messages={messages}
            />
          )}
          <Notes notes={analysis?.notes ?? []} />
          <FactsUsed used={turn.used} dropped={turn.dropped} />
        </div>
      </Boundary>
    </article>
  );
}
