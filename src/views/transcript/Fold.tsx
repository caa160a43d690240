import { type ReactNode, use, useEffect, useState } from "react";
import type { Hit } from "../../query/match/match.ts";
import { InFile } from "../in-file.ts";
import { ReadingContext } from "./reading.ts";

interface FoldProps {
  summary: ReactNode;
  /** Evidence among these opens the fold. */
  texts: string[];
  /** So do the hits of a search inside it. */
  hits: { hit: Hit }[];
  children: ReactNode;
}

export function Fold({ summary, texts, hits, children }: FoldProps): ReactNode {
  const { quotes, hit, sought } = use(ReadingContext);
  const inFile = use(InFile);
  const holds = (quote: string): boolean => texts.some((text) => text.includes(quote));
  const [open, setOpen] = useState(() => quotes.some(({ text }) => holds(text)) || hits.length > 0);
  const wanted = sought && holds(sought.quote) ? sought : hits.find((own) => own.hit === hit)?.hit;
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
