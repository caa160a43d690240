import { group } from "d3-array";
import type { ReactNode } from "react";
import { failureModes, kindNamed } from "../../analysis/kinds/registry.ts";
import { type Label, type LabelOf, standing } from "../../transcript/label.ts";
import { KindName, kindColour } from "../kinds.tsx";
import { Quoted } from "./Quoted.tsx";

const nameOf = ({ reviewer }: Pick<Label, "reviewer">): string => reviewer || "an unnamed reviewer";

/** The buttons of a screen on which labels can be changed. */
export interface LabelButtons {
  vote(vote: Pick<LabelOf<"mode">, "mode" | "step" | "present">, voters: Label[]): ReactNode;
  note(note: LabelOf<"note">): ReactNode;
}

interface Props {
  /** The turn's. */
  labels: Label[];
  buttons?: LabelButtons;
}

/** Who confirmed and who rejected one kind at one turn or step. */
export function Votes({ labels, kind, step, buttons }: Props & { kind: string; step?: number }): ReactNode {
  const votes = standing(labels, "mode").filter(
    (label) => label.mode === kind && (!label.step || !step || label.step === step),
  );
  return (
    <div className="row wrapping votes">
      {([true, false] as const).map((present) => {
        const side = votes.filter((vote) => vote.present === present);
        return (
          <span key={String(present)} className="row">
            {buttons?.vote({ mode: kind, ...(step && { step }), present }, side)}
            {side.length > 0 && (
              <span className={present ? "badge passed" : "badge failed"}>
                {present ? "Confirmed" : "Rejected"} by {side.map(nameOf).join(", ")}
              </span>
            )}
          </span>
        );
      })}
    </div>
  );
}

/** What reviewers said of a turn, apart from their votes on its findings. */
export function TurnLabels({ labels, found, buttons }: Props & { found: string[] }): ReactNode {
  const votes = standing(labels, "mode").filter(({ mode }) => !found.includes(mode));
  const added = [...new Set(votes.flatMap(({ mode, present }) => (present ? mode : [])))];
  const absent = [
    ...group(
      votes.filter(({ mode }) => !added.includes(mode)),
      nameOf,
    ),
  ];
  return (
    <>
      {added.map((mode) => (
        <div key={mode} className="finding" style={{ borderLeftColor: kindColour(mode) }}>
          <h3>
            <KindName kind={mode} />
          </h3>
          <p className="muted small">Added by a reviewer</p>
          <Votes labels={labels} kind={mode} buttons={buttons} />
        </div>
      ))}
      {standing(labels, "note")
        .toSorted((a, b) => a.at - b.at)
        .map((note) => (
          <div key={note.reviewer + note.id} className="finding review-note">
            <h3 className="row">
              <span className="clip">Note by {nameOf(note)}</span>
              {note.redacted && <span className="badge">redacted</span>}
              {buttons?.note(note)}
            </h3>
            {note.quote && <Quoted evidence={note} />}
            {note.text && <p>{note.text}</p>}
          </div>
        ))}
      {absent.map(([reviewer, own]) => (
        <p key={reviewer} className="note muted">
          {reviewer} saw no{" "}
          {failureModes().every(({ id }) => found.includes(id) || own.some(({ mode }) => mode === id))
            ? `${found.length > 0 ? "other " : ""}failure`
            : own.map(({ mode }) => kindNamed(mode).title.toLowerCase()).join(" or ")}{" "}
          here.
        </p>
      ))}
    </>
  );
}

/** Everyone's verdicts and tags. */
export function ConversationLabels({ labels }: { labels: Label[] }): ReactNode {
  return (
    <>
      {standing(labels, "verdict").map(({ reviewer, passed }) => (
        <span key={reviewer} className={passed ? "badge passed" : "badge failed"}>
          {nameOf({ reviewer })}: {passed ? "good" : "bad"}
        </span>
      ))}
      {[...new Set(standing(labels, "tag").map(({ tag }) => tag))].map((tag) => (
        <span key={tag} className="badge">
          #{tag}
        </span>
      ))}
    </>
  );
}
