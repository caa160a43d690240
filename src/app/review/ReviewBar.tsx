import { failureKinds, failureModes, idsOf, kindNamed } from "../../analysis/kinds/registry.ts";
import { Select } from "../ui/controls.tsx";
import "./review.css";
import { Check, MessageSquarePlus, Tag, Undo2, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Conversation, Message } from "../../transcript/conversation.ts";
import { standing } from "../../transcript/label.ts";
import { KindIcon } from "../../views/kinds.tsx";
import { asReviewer, say, undo, useReviewer, useReviewing } from "../state/reviewing.ts";
import { Chip, IconButton } from "../ui/controls.tsx";
import { useCommands } from "../ui/keys.ts";
import { useNoteDraft, writeNote } from "./notes.ts";
import { NotePrompt, Prompt } from "./Prompts.tsx";

interface Props {
  conversation: Conversation;
  turn: number;
  messages: Message[];
  /** The kinds that the detectors or a judge found at this turn. */
  found: string[];
}

/** Labels the current turn and the conversation, by key or by pointer. */
export function ReviewBar({ conversation: { key, labels }, turn, messages, found }: Props): ReactNode {
  const me = useReviewer(({ name }) => name);
  const canUndo = useReviewing(({ undos }) => undos.some((one) => one.key === key));
  const draft = useNoteDraft((state) => state.draft);
  const [tagging, setTagging] = useState(false);
  const modes = idsOf(failureModes());
  const others = failureKinds().filter(({ id }) => !modes.includes(id));
  const mine = labels.filter(({ reviewer }) => reviewer === me);
  const mark = (mode: string, present: boolean) => (): void =>
    say(key, [{ kind: "mode", turn, mode, present }], "toggle");
  const decide = (passed: boolean) => (): void => say(key, [{ kind: "verdict", passed }], "toggle");
  const agree = (): void =>
    say(
      key,
      [...new Set([...modes, ...found])].map((mode) => ({ kind: "mode", turn, mode, present: found.includes(mode) })),
      "fill",
    );
  const disagree = (): void =>
    say(
      key,
      [...new Set(found)].map((mode) => ({ kind: "mode", turn, mode, present: false })),
      "fill",
    );
  const note = (): void => writeNote(key, turn, messages);
  const tag = (): void => asReviewer(() => setTagging(true));
  const undoLast = canUndo ? () => undo(key) : undefined;
  useCommands([
    ...modes.map((mode, at) => ({
      label: `Confirm or add ${kindNamed(mode).title.toLowerCase()}`,
      key: String(at + 1),
      run: mark(mode, true),
    })),
    ...modes.map((mode, at) => ({
      label: `Reject ${kindNamed(mode).title.toLowerCase()}`,
      key: `Shift+${at + 1}`,
      run: mark(mode, false),
    })),
    { label: "Agree with the rest of this turn", key: "0", run: agree },
    { label: "Reject the rest of this turn's findings", key: "r", run: found.length > 0 ? disagree : undefined },
    { label: "Write a note, or quote a passage", key: "c", run: note },
    { label: "Verdict: good conversation", key: "g", run: decide(true) },
    { label: "Verdict: bad conversation", key: "b", run: decide(false) },
    { label: "Tag the conversation", key: "t", run: tag },
    { label: "Undo", key: "u", run: undoLast },
  ]);
  const passed = standing(mine, "verdict")[0]?.passed;
  return (
    <section className="review-bar" aria-label="Review">
      <span className="muted">Turn {turn} has</span>
      {modes.map((mode, at) => (
        <button
          key={mode}
          type="button"
          className="button"
          aria-label={`Mark ${kindNamed(mode).title.toLowerCase()}`}
          title={`${kindNamed(mode).title} (${at + 1}; Shift+${at + 1} rejects)`}
          aria-pressed={standing(mine, "mode").some(
            (label) => label.turn === turn && label.mode === mode && label.present,
          )}
          onClick={mark(mode, true)}
        >
          <KindIcon kind={mode} /> <kbd>{at + 1}</kbd>
        </button>
      ))}
      {others.length > 0 && (
        <Select
          label="or"
          value=""
          options={[["", "another kind…"], ...others.map(({ id, title }): [string, string] => [id, title])]}
          onChange={(kind) => kind && mark(kind, true)()}
        />
      )}
      <button
        type="button"
        className="button"
        title="Confirms the findings that you have not ruled on, and marks the other modes absent"
        onClick={agree}
      >
        Agree with the rest <kbd>0</kbd>
      </button>
      <button type="button" className="button" onClick={note}>
        <MessageSquarePlus size={14} /> Note <kbd>C</kbd>
      </button>
      <span className="muted review-whole">The conversation is</span>
      <button type="button" className="button" aria-pressed={passed === true} onClick={decide(true)}>
        <Check size={14} /> Good <kbd>G</kbd>
      </button>
      <button type="button" className="button" aria-pressed={passed === false} onClick={decide(false)}>
        <X size={14} /> Bad <kbd>B</kbd>
      </button>
      {standing(mine, "tag").map((label) => (
        <Chip key={label.tag} onRemove={() => say(key, [{ kind: "tag", tag: label.tag, present: false }])}>
          {label.tag}
        </Chip>
      ))}
      <IconButton label="Add a tag" icon={Tag} shortcut="T" onClick={tag} />
      <IconButton label="Undo" icon={Undo2} shortcut="U" onClick={undoLast} />
      {draft && <NotePrompt draft={draft} onClose={() => useNoteDraft.setState({ draft: null })} />}
      {tagging && (
        <Prompt
          title="Tag the conversation"
          label="Tag"
          onSave={(text) => say(key, [{ kind: "tag", tag: text, present: true }])}
          onClose={() => setTagging(false)}
        />
      )}
    </section>
  );
}
