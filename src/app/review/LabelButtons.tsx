import { Pencil, Trash2 } from "lucide-react";
import { cleared } from "../../transcript/label.ts";
import type { ShownTurn } from "../../views/transcript/shown-turns.ts";
import type { LabelButtons } from "../../views/transcript/TurnLabels.tsx";
import { say, useReviewer } from "../state/reviewing.ts";
import { IconButton } from "../ui/controls.tsx";
import { writeNote } from "./notes.ts";

/** `key` is the conversation's, where it can be labelled. */
export function useLabelButtons(key: string | null, { analysis, messages }: ShownTurn): LabelButtons | undefined {
  const me = useReviewer(({ name }) => name);
  if (!key || !analysis) return undefined;
  const turn = analysis.index;
  return {
    vote: (vote, voters) => (
      <button
        type="button"
        className="button"
        aria-pressed={voters.some(({ reviewer }) => reviewer === me)}
        onClick={() => say(key, [{ kind: "mode", turn, ...vote }], "toggle")}
      >
        {vote.present ? "Confirm" : "Reject"}
      </button>
    ),
    note(note) {
      const { kind, id, text, quote, reviewer } = note;
      if (reviewer !== me) return null;
      return (
        <>
          <IconButton
            label="Edit the note"
            icon={Pencil}
            look="quiet"
            onClick={() => writeNote(key, turn, messages, note)}
          />
          <IconButton
            label="Delete the note"
            icon={Trash2}
            look="quiet"
            onClick={() => say(key, [cleared({ kind, turn, id, text, quote })])}
          />
        </>
      );
    },
  };
}
