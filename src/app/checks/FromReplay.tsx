import "./checks.css";
import { BookmarkCheck, ScanSearch } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useNavigate } from "react-router";
import { queryForText } from "../../query/checks/from-text.ts";
import type { Conversation } from "../../transcript/conversation.ts";
import { useCurrentTurn } from "../replay/current-turn.ts";
import { useView } from "../state/view.ts";
import { useCommands } from "../ui/keys.ts";
import { addAlike } from "./marks.ts";
import { SIMILAR, useStartCheck } from "./paths.ts";

interface Selected {
  text: string;
  role: "user" | "assistant" | undefined;
  box: DOMRect;
}

function selected(): Selected | null {
  const selection = getSelection();
  const message = selection?.anchorNode?.parentElement?.closest(".transcript .message");
  const text = selection?.toString().trim();
  if (!selection || !message || !text) return null;
  const role = (["user", "assistant"] as const).find((name) => message.classList.contains(name));
  return { text, role, box: selection.getRangeAt(0).getBoundingClientRect() };
}

/** Starts a check from the current turn, or from the text that is selected. */
export function FromReplay({ conversation: { key, messages } }: { conversation: Conversation }): ReactNode {
  const { turn } = useCurrentTurn();
  const { href } = useView();
  const navigate = useNavigate();
  const start = useStartCheck();
  const [selection, setSelection] = useState<Selected | null>(null);
  useEffect(() => {
    const controller = new AbortController();
    for (const event of ["selectionchange", "scroll"])
      document.addEventListener(event, () => setSelection(selected()), { capture: true, signal: controller.signal });
    return () => controller.abort();
  }, []);
  const findMore = (): void => {
    addAlike([{ key, turn }]);
    navigate(href(SIMILAR));
  };
  const checkText = selection ? () => start(queryForText(selection.text, messages, selection.role)) : undefined;
  useCommands([
    { label: "Find more turns like this one", key: "m", run: findMore },
    { label: "Make a check of the selected text", run: checkText },
  ]);
  return (
    <>
      <button
        type="button"
        className="button"
        title={`Rank other turns by their likeness to turn ${turn} (M)`}
        onClick={findMore}
      >
        <ScanSearch size={14} /> More like this
      </button>
      {selection && (
        <button
          type="button"
          className="button selection-check"
          style={{ top: selection.box.bottom + 6, left: selection.box.left }}
          // The press would otherwise end the selection, and take the button away before the click.
          onMouseDown={(event) => event.preventDefault()}
          onClick={checkText}
        >
          <BookmarkCheck size={14} /> Check for this
        </button>
      )}
    </>
  );
}
