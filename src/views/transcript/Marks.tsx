import { createContext, type ReactNode, use } from "react";
import type { MarksByCall } from "../../analysis/signals/marks.ts";
import { count } from "../../stats/wording.ts";
import type { Message, ToolCall } from "../../transcript/conversation.ts";
import { MARK_KINDS, MARK_NAMES, type MarkKind } from "../../transcript/signals.ts";
import { InFile } from "../in-file.ts";
import { KindIcon } from "../kinds.tsx";

export const MarksContext = createContext<MarksByCall>(new Map());

function MarkBadge({ kind, times = 1 }: { kind: MarkKind; times?: number }): ReactNode {
  return (
    <span className="badge mark-badge" data-mark={kind}>
      <KindIcon kind={kind} size={11} color="currentColor" /> {MARK_NAMES[kind]}
      {times > 1 && ` × ${count(times)}`}
    </span>
  );
}

/** Under a tool call, in sight whether the call is folded or not. */
export function CallMarks({ call }: { call: ToolCall }): ReactNode {
  return use(MarksContext)
    .get(call)
    ?.map(({ kind, reason }) => (
      <p key={kind} className="call-mark muted">
        <MarkBadge kind={kind} /> <span>{reason}</span>
      </p>
    ));
}

function tally(kinds: MarkKind[]): { kind: MarkKind; times: number }[] {
  const all = MARK_KINDS.map((kind) => ({ kind, times: kinds.filter((one) => one === kind).length }));
  return all.filter(({ times }) => times > 0);
}

/** A turn can have hundreds of steps, so each badge leads to the first mark of its kind. */
export function TurnMarks({ kinds }: { kinds: MarkKind[] }): ReactNode {
  const show = (button: HTMLElement, kind: MarkKind): void =>
    button.closest("article")?.querySelector(`.message [data-mark="${kind}"]`)?.scrollIntoView({ block: "center" });
  if (use(InFile)) return <Badges kinds={kinds} />;
  return tally(kinds).map(({ kind, times }) => (
    <button
      key={kind}
      type="button"
      className="mark-link"
      title="Go to the first"
      onClick={(event) => show(event.currentTarget, kind)}
    >
      <MarkBadge kind={kind} times={times} />
    </button>
  ));
}

/** What a folded thread hides. */
export function ThreadMarks({ messages }: { messages: Message[] }): ReactNode {
  const marks = use(MarksContext);
  const kindsIn = ({ thread, toolCalls = [] }: Message): MarkKind[] =>
    thread?.messages.flatMap(kindsIn) ?? toolCalls.flatMap((call) => marks.get(call) ?? []).map(({ kind }) => kind);
  return <Badges kinds={messages.flatMap(kindsIn)} />;
}

function Badges({ kinds }: { kinds: MarkKind[] }): ReactNode {
  return tally(kinds).map(({ kind, times }) => <MarkBadge key={kind} kind={kind} times={times} />);
}
