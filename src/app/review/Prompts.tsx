import { type ReactNode, useState } from "react";
import { counted } from "../../stats/wording.ts";
import type { LabelOf } from "../../transcript/label.ts";
import { say, takeName, useReviewing } from "../state/reviewing.ts";
import { Dialog } from "../ui/Dialog.tsx";

export function Prompt({
  title,
  label,
  about,
  onSave,
  onClose,
}: {
  title: string;
  label: string;
  about?: string;
  onSave(text: string): void;
  onClose(): void;
}): ReactNode {
  const [text, setText] = useState("");
  return (
    <Dialog title={title} onClose={onClose} onSubmit={() => onSave(text.trim())} submit="Save">
      <label>
        {label}
        <input required pattern=".*\S.*" value={text} onChange={({ target }) => setText(target.value)} />
      </label>
      {about && <p className="muted">{about}</p>}
    </Dialog>
  );
}

export function NamePrompt(): ReactNode {
  const { pending, clash } = useReviewing();
  if (clash) {
    const close = (): void => useReviewing.setState({ clash: null });
    const choice = (name: string, label: string, look = ""): ReactNode => (
      <button type="submit" className={`button ${look}`} onClick={() => clash.settle(name)}>
        {label}
      </button>
    );
    return (
      <Dialog
        key="clash"
        title={`Are you the same ${clash.name}?`}
        onClose={close}
        actions={
          <>
            {choice(clash.name, "Yes, they are mine")}
            {choice(clash.free, `No, call me ${clash.free}`, "primary")}
          </>
        }
      >
        <p>
          This workspace has {counted(clash.labels, "label")} by {clash.name}. If they are yours, your labels join them,
          and the later stands where two differ.
        </p>
      </Dialog>
    );
  }
  if (!pending) return null;
  return (
    <Prompt
      title="Who is reviewing?"
      label="Your name"
      about="Your labels carry this name, in links and exports too."
      onClose={() => useReviewing.setState({ pending: null })}
      onSave={(name) => takeName(name, undefined, pending)}
    />
  );
}

export type NoteDraft = Pick<LabelOf<"note">, "key" | "turn" | "id" | "text" | "quote"> & { passages: string[] };

/** What was typed into a note that was then closed. It is there again when the note is. */
const unsaved = new Map<string, string>();

export function NotePrompt({
  draft: { key, turn, id, passages, ...draft },
  onClose,
}: {
  draft: NoteDraft;
  onClose(): void;
}): ReactNode {
  const place = `${key} ${turn} ${draft.text}`;
  const [text, setText] = useState(unsaved.get(place) ?? draft.text);
  const [quote, setQuote] = useState(draft.quote);
  return (
    <Dialog
      title={`Note on turn ${turn}`}
      onClose={onClose}
      onSubmit={() => {
        unsaved.delete(place);
        say(key, [{ kind: "note", turn, id, text: text.trim(), quote }]);
      }}
      submit="Save"
    >
      <label>
        Note (Enter saves, Shift+Enter starts a line)
        <textarea
          rows={3}
          value={text}
          onChange={({ target }) => {
            unsaved.set(place, target.value);
            setText(target.value);
          }}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
            event.preventDefault();
            event.currentTarget.form?.requestSubmit();
          }}
        />
      </label>
      <label>
        Quote a passage, or select one in the transcript first
        <select value={quote} onChange={({ target }) => setQuote(target.value)}>
          {[...new Set(["", draft.quote, ...passages])].map((passage) => (
            <option key={passage} value={passage}>
              {passage.slice(0, 110) || "No quote"}
            </option>
          ))}
        </select>
      </label>
    </Dialog>
  );
}
