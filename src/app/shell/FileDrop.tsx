import { Upload } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { ImportFile } from "../../store/model.ts";
import { WarmUp } from "../importing/WarmUp.tsx";
import { droppedFiles } from "./files.ts";

interface Props {
  /** Completes "Drop to …". */
  purpose: string;
  take(files: Promise<ImportFile[]>): void;
  /** Takes the files ahead of a `FileDrop` without it, which then sees nothing. */
  capture?: boolean;
}

/** Takes files dropped anywhere in the window, and veils it while they are dragged over. */
export function FileDrop({ purpose, take, capture = false }: Props): ReactNode {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const accept = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      setOver(event.type === "dragleave" ? event.relatedTarget !== null : event.type !== "drop");
      if (event.type === "drop") take(droppedFiles(event.dataTransfer));
    };
    // A drop just after the pointer reaches another element is refused unless entering it was accepted.
    for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, accept, { capture, signal: listening.signal });
    }
    return () => listening.abort();
  }, [take, capture]);
  if (!over) return null;
  return (
    <div className="drop-veil">
      <p>
        <Upload size={28} /> Drop to {purpose}
      </p>
      {!capture && <WarmUp afterMs={150} />}
    </div>
  );
}
