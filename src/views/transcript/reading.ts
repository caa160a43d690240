import { createContext, use, useMemo } from "react";
import type { Hit } from "../../query/match/match.ts";
import type { Message } from "../../transcript/conversation.ts";
import type { Evidence } from "../../transcript/finding.ts";

/** A passage to highlight, in the colour of the mode that it is evidence for. */
export interface Quote {
  text: string;
  kind: string | null;
}

/** How one turn is being read. */
export interface Reading {
  /** Text as it was written, not as Markdown. */
  plain: boolean;
  /** The conversation's key, where it can be labelled. */
  editable: string | null;
  quotes: Quote[];
  /** Those of the search that led here, by the message or call that holds them. */
  hits?: Map<Hit["owner"], Hit[]>;
  /** The hit that the reader has stepped to. */
  hit?: Hit;
  /** The evidence in this turn that the reader asked to see. A new object for each request. */
  sought: Evidence | null;
  seek(evidence: Evidence): void;
  /** The step at which the run's cause lies, where that is in this turn. */
  cause?: Message;
  /** The step that the reader asked to see. A new object for each request. */
  visited?: { message: Message };
}

export const ReadingContext = createContext<Reading>({
  plain: false,
  editable: null,
  quotes: [],
  sought: null,
  seek: () => {},
});

/** For a thread. Findings quote the conversation itself, so the same words in a thread are not their evidence. */
export function useUnquoted(): Reading {
  const reading = use(ReadingContext);
  return useMemo(() => ({ ...reading, quotes: [], sought: null }), [reading]);
}
