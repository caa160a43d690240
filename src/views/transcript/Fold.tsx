import { type ReactNode, use, useEffect, useState } from "react";
import { holdsSought } from "../../query/text.ts";
import { InFile } from "../in-file.ts";
import { ReadingContext } from "./reading.ts";

interface FoldProps {
  summary: ReactNode;
  /** Evidence among these opens the fold. */
  texts: string[];
  /** Where it holds more for a search than for evidence. */
  searched?: string[];
  children: ReactNode;
}

export function Fold({ summary, texts, searched = texts, children }: FoldProps): ReactNode {
  const { quotes, search = "", sought } = use(ReadingContext);
  const inFile = use(InFile);
  const holds = (quote: string): boolean => texts.some((text) => text.includes(quote));
  const [open, setOpen] = useState(() => quotes.some(({ text }) => holds(text)) || holdsSought(searched, search));
  const wanted = sought && holds(sought.quote) ? sought : null;
  useEffect(() => {
    if (wanted) setOpen(true);
  }, [wanted]);
  return (
    <details className="fold" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {(open || inFile) && children}
    </details>
  );
}

const PREVIEW = 200;

export function Preview({ text }: { text: string }): ReactNode {
  return <span className="clip muted">{text.slice(0, PREVIEW)}</span>;
}
