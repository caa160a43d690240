import { type ReactNode, useEffect } from "react";
import { chatIn } from "../../formats/text/labels.ts";
import { sharePath } from "../share/files.ts";
import { importText, startImport } from "../state/importing.ts";
import { isTyping } from "../ui/keys.ts";
import { FileDrop } from "./FileDrop.tsx";
import { chosenFiles } from "./files.ts";

/** Takes files dropped, and files, JSON or a chat pasted, anywhere in the window. */
export function DropTarget(): ReactNode {
  useEffect(() => {
    window.addEventListener("paste", takePaste);
    return () => window.removeEventListener("paste", takePaste);
  }, []);
  return <FileDrop purpose="import" take={(files) => startImport({ files: () => files })} />;
}

function takePaste(event: ClipboardEvent): void {
  if (isTyping(event) || !event.clipboardData) return;
  const files = chosenFiles(event.clipboardData.files);
  const text = event.clipboardData.getData("text/plain");
  const link = sharePath(text);
  if (files.length > 0) startImport({ files: () => files });
  else if (link) location.hash = link;
  else if (/^\s*[[{]/.test(text) || chatIn(text.split(/\r?\n/))) importText(text);
}
