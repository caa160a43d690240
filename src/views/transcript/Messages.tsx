import { range } from "d3-array";
import { Bot, GitBranch } from "lucide-react";
import { type ReactNode, startTransition, use, useEffect, useMemo, useState } from "react";
import { type Passage, passagesOf } from "../../query/match/passages.ts";
import type { Message, Thread, ToolCall } from "../../transcript/conversation.ts";
import { pairResults } from "../../transcript/turns.ts";
import { InFile } from "../in-file.ts";
import { Fold, Preview } from "./Fold.tsx";
import { ThreadMarks } from "./Marks.tsx";
import { MessageView } from "./MessageView.tsx";
import { ReadingContext, useUnquoted } from "./reading.ts";
import { Stretch } from "./Stretch.tsx";
import { THREAD_NAMES, THREAD_NOTES, threadSize, threadTitle } from "./thread-wording.ts";

/** More than fill a screen. The rest are drawn in the background, so that a long turn does not hold up the page. */
const AT_ONCE = 40;
/** A longer turn is drawn in stretches. A shorter one is whole, for the browser's own search. */
const MOST_DRAWN = 500;
const STRETCH = 30;

interface MessagesProps {
  messages: Message[];
  steps?: Map<Message, number>;
  within?: Thread["kind"];
}

/** A turn's messages or a thread's, with each tool result under its call. */
export function Messages({ messages, steps, within }: MessagesProps): ReactNode {
  const results = useMemo(() => pairResults(messages), [messages]);
  const shown = useMemo(() => {
    const paired = new Set(results.values());
    return messages.filter((message) => !paired.has(message));
  }, [messages, results]);
  const inFile = use(InFile);
  const isVeryLong = !inFile && shown.length > MOST_DRAWN;
  const [drawn, setDrawn] = useState(inFile ? shown.length : AT_ONCE);
  useEffect(() => {
    if (drawn < shown.length && !isVeryLong) startTransition(() => setDrawn(drawn * 2));
  }, [drawn, shown, isVeryLong]);
  const view = (message: Message, at: number): ReactNode =>
    message.thread ? (
      <ThreadView key={at} title={message.text} thread={message.thread} />
    ) : (
      <MessageView key={at} message={message} step={steps?.get(message)} results={results} within={within} />
    );
  if (isVeryLong) return <Stretches shown={shown} results={results} view={view} />;
  return shown.slice(0, drawn).map(view);
}

interface StretchesProps {
  shown: Message[];
  results: Map<ToolCall, Message>;
  view(message: Message, at: number): ReactNode;
}

function Stretches({ shown, results, view }: StretchesProps): ReactNode {
  const { hit, sought, visited } = use(ReadingContext);
  const asked = useMemo(() => {
    const firstWith = (holds: (passage: Passage) => boolean): number =>
      shown.findIndex((message) =>
        passagesOf([message, ...(message.toolCalls ?? []).flatMap((call) => results.get(call) ?? [])]).some(holds),
      );
    return [
      visited ? shown.indexOf(visited.message) : -1,
      hit ? firstWith(({ owner }) => owner === hit.owner) : -1,
      sought ? firstWith(({ text }) => text.includes(sought.quote)) : -1,
    ];
  }, [shown, results, hit, sought, visited]);
  return range(0, shown.length, STRETCH).map((start) => {
    const own = shown.slice(start, start + STRETCH);
    const isAsked = start === 0 || asked.some((at) => at >= start && at < start + STRETCH);
    return (
      <Stretch key={start} size={own.length} isAsked={isAsked}>
        {own.map(view)}
      </Stretch>
    );
  });
}

function ThreadView({ title, thread }: { title: string; thread: Thread }): ReactNode {
  const { kind, messages } = thread;
  const reading = useUnquoted();
  const { hits } = reading;
  const inside = useMemo(
    () =>
      (hits?.size ? passagesOf(messages).flatMap(({ owner }) => hits.get(owner) ?? []) : []).map((hit) => ({ hit })),
    [hits, messages],
  );
  const summary = (
    <>
      {kind === "branch" ? <GitBranch size={13} /> : <Bot size={13} />}
      <strong>{THREAD_NAMES[kind]}</strong>
      <Preview text={threadTitle(thread, title)} />
      <ThreadMarks messages={messages} />
      <span className="thread-size muted">{threadSize(thread)}</span>
    </>
  );
  return (
    <div className={`message thread ${kind}`}>
      <span />
      <Fold summary={summary} texts={[]} hits={inside}>
        <div className="thread-messages">
          <p className="muted small">{THREAD_NOTES[kind]}</p>
          <ReadingContext value={reading}>
            <Messages messages={messages} within={kind} />
          </ReadingContext>
        </div>
      </Fold>
    </div>
  );
}
