import { group } from "d3-array";
import { Pencil, Trash2 } from "lucide-react";
import { type ReactNode, use } from "react";
import { failureModes, kindNamed } from "../../analysis/kinds/registry.ts";
import type { Ruling } from "../../stats/reviews.ts";
import type { Message } from "../../transcript/conversation.ts";
import { cleared, type Label, type LabelOf, standing } from "../../transcript/label.ts";
import { Quoted } from "../replay/Quoted.tsx";
import { ReadingContext } from "../replay/reading.ts";
import { say, useReviewer } from "../state/reviewing.ts";
import { IconButton } from "../ui/controls.tsx";
import { KindName, kindColour } from "../ui/kinds.tsx";
import { writeNote } from "./notes.ts";

const names = (labels: Label[]): string => labels.map(({ reviewer }) => reviewer).join(", ");

/** Who confirmed and who rejected one kind at one turn or step, with the buttons to do so. */
export function Votes({ labels, kind, turn, step }: { labels: Label[] } & Omit<Ruling, "present">): ReactNode {
  const { editable } = use(ReadingContext);
  const me = useReviewer(({ name }) => name);
  const votes = standing(labels, "mode").filter(
    (label) => label.mode === kind && (!label.step || !step || label.step === step),
  );
  return (
    <div className="row wrapping votes">
      {([true, false] as const).map((present) => {
        const side = votes.filter((vote) => vote.present === present);
        return (
          <span key={String(present)} className="row">
            {editable && (
              <button
                type="button"
                className="button"
                aria-pressed={side.some(({ reviewer }) => reviewer === me)}
                onClick={() =>
                  say(editable, [{ kind: "mode", turn, ...(step && { step }), mode: kind, present }], "toggle")
                }
              >
                {present ? "Confirm" : "Reject"}
              </button>
            )}
            {side.length > 0 && (
              <span className={present ? "badge passed" : "badge failed"}>
                {present ? "Confirmed" : "Rejected"} by {names(side)}
              </span>
            )}
          </span>
        );
      })}
    </div>
  );
}

/** What reviewers said of a turn, apart from their votes on its findings. */
export function TurnLabels({
  labels,
  turn,
  found,
  messages,
}: {
  labels: Label[];
  turn: number;
  found: string[];
  messages: Message[];
}): ReactNode {
  const votes = standing(labels, "mode").filter(({ mode }) => !found.includes(mode));
  const added = [...new Set(votes.flatMap(({ mode, present }) => (present ? mode : [])))];
  const absent = [
    ...group(
      votes.filter(({ mode }) => !added.includes(mode)),
      ({ reviewer }) => reviewer,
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
          <Votes labels={labels} turn={turn} kind={mode} />
        </div>
      ))}
      {standing(labels, "note")
        .toSorted((a, b) => a.at - b.at)
        .map((note) => (
          <ReviewNote key={note.reviewer + note.id} note={note} messages={messages} />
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

function ReviewNote({ note, messages }: { note: LabelOf<"note">; messages: Message[] }): ReactNode {
  const { editable } = use(ReadingContext);
  const isMine = useReviewer(({ name }) => name) === note.reviewer;
  const { kind, turn, id, text, quote } = note;
  return (
    <div className="finding review-note">
      <h3 className="row">
        <span className="clip">{note.reviewer}</span>
        {editable && isMine && (
          <>
            <IconButton
              label="Edit the note"
              icon={Pencil}
              look="quiet"
              onClick={() => writeNote(editable, turn, messages, note)}
            />
            <IconButton
              label="Delete the note"
              icon={Trash2}
              look="quiet"
              onClick={() => say(editable, [cleared({ kind, turn, id, text, quote })])}
            />
          </>
        )}
      </h3>
      {quote && <Quoted evidence={note} />}
      {text && <p>{text}</p>}
    </div>
  );
}

/** Everyone's verdicts and tags. */
export function ConversationLabels({ labels }: { labels: Label[] }): ReactNode {
  return (
    <>
      {standing(labels, "verdict").map(({ reviewer, passed }) => (
        <span key={reviewer} className={passed ? "badge passed" : "badge failed"}>
          {reviewer}: {passed ? "good" : "bad"}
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
