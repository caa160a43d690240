import { Scale } from "lucide-react";
import type { ReactNode } from "react";
import { kindNamed } from "../../analysis/kinds/registry.ts";
import { counted } from "../../stats/wording.ts";
import type { Opened } from "../../store/workspace.ts";
import { verdictOf } from "../../transcript/conversation.ts";
import { type Verdict, verdictsIn } from "../../transcript/judgement.ts";

export function JudgementNote({ opened: { conversation, analysis } }: { opened: Opened }): ReactNode {
  const verdict = verdictOf(conversation);
  if (!verdict) return null;
  const [latest, ...earlier] = verdictsIn(verdict).reverse();
  const turns = analysis.turns.length;
  const { scoredBy } = verdict.judgement;
  return (
    <>
      <p className="caution row">
        <Scale size={14} />
        <span>
          Judged by {describe(latest ?? verdict, turns)}
          {scoredBy !== undefined && ` The score is the earlier one of ${scoredBy}.`}
        </span>
      </p>
      {earlier.map((one) => (
        <details key={JSON.stringify(one.judgement)} className="muted small">
          <summary>Judged earlier by {describe(one, turns)}</summary>
          {one.judgement.rubric && <p>Rubric: {one.judgement.rubric}</p>}
          {one.findings.map((finding) => (
            <p key={JSON.stringify(finding)}>
              {kindNamed(finding.mode).title} at turn {finding.turn}: {finding.reason}{" "}
              {finding.evidence.map(({ quote }) => `“${quote}”`).join(" ")}
            </p>
          ))}
          {one.findings.length === 0 && <p>It found no failure.</p>}
        </details>
      ))}
    </>
  );
}

function describe({ judgement, findings }: Verdict, turns: number): string {
  const { model, answeredBy, turnsRead, droppedQuotes, score, scoreReason } = judgement;
  const parts = [
    `${model}${answeredBy && answeredBy !== model ? ` (answered as ${answeredBy})` : ""}: ${counted(findings.length, "finding")}.`,
    turnsRead < turns && `It read the first ${counted(turnsRead, "turn")} only.`,
    droppedQuotes > 0 && `Dropped ${counted(droppedQuotes, "quote")} that the transcript does not hold.`,
    score !== null && `Score ${score.toFixed(2)} against the rubric: ${scoreReason}`,
  ];
  return parts.filter(Boolean).join(" ");
}
