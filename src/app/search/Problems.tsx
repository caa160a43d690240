import type { ReactNode } from "react";
import type { Draft } from "./draft.ts";

interface Props {
  id: string;
  text: string;
  read: Draft["read"];
  onFix(query: string): void;
}

const CONTEXT = 24;

/** The first thing wrong with a query, marked where it stands, or else the notes on how it was taken. */
export function Problems({ id, text, read, onFix }: Props): ReactNode {
  const [problem] = read?.problems ?? [];
  if (!problem) {
    return (
      <div id={id} className="search-remarks muted" aria-live="polite">
        {[...new Set(read?.notes)].join(" ") || null}
      </div>
    );
  }
  const { start, end, message, fixes } = problem;
  return (
    <div id={id} className="search-remarks">
      <span role="alert">
        <strong>Not applied.</strong> {message}{" "}
        <code>
          {start > CONTEXT && "…"}
          {text.slice(Math.max(0, start - CONTEXT), start)}
          <mark>{text.slice(start, end)}</mark>
          {text.slice(end, end + CONTEXT)}
          {end + CONTEXT < text.length && "…"}
        </code>
      </span>
      {fixes.map(({ label, query }) => (
        <button key={label} type="button" className="link" onClick={() => onFix(query)}>
          {label}
        </button>
      ))}
    </div>
  );
}
