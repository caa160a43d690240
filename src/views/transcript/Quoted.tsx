import { type ReactNode, use } from "react";
import type { Evidence } from "../../transcript/finding.ts";
import { InFile } from "../in-file.ts";
import { ReadingContext } from "./reading.ts";

export function Quoted({ evidence, children }: { evidence: Evidence; children?: ReactNode }): ReactNode {
  const { seek } = use(ReadingContext);
  const text = (
    <span className="quote-text">
      <span className="muted">Turn {evidence.turn}</span> <q>{evidence.quote}</q>
    </span>
  );
  if (use(InFile)) return <p className="quote">{text}</p>;
  return (
    <button
      type="button"
      className="quote"
      title="Show in the transcript"
      onClick={() => seek({ turn: evidence.turn, quote: evidence.quote })}
    >
      {children}
      {text}
    </button>
  );
}
