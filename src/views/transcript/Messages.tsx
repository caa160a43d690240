import { Bot, GitBranch } from "lucide-react";
import { type ReactNode, startTransition, use, useEffect, useMemo, useState } from "react";
import { passagesOf } from "../../query/match/passages.ts";
import type { Message, Thread } from "../../transcript/conversation.ts";
import { pairResults } from "../../transcript/turns.ts";
import { InFile } from "../in-file.ts";
import { Fold, Preview } from "./Fold.tsx";
import { ThreadMarks } from "./Marks.tsx";
import { MessageView } from "./MessageView.tsx";
import { ReadingContext, useUnquoted } from "./reading.ts";
import { THREAD_NAMES, THREAD_NOTES, threadSize, threadTitle } from "./thread-wording.ts";

/** More than fill a screen. The rest are drawn in the background, so that a long turn does not hold up the page. */
const AT_ONCE = 60;

interface MessagesProps {
  messages: Message[];
  steps?: Map<Message, number>;
  within?: Thread["kind"];
}

/** A turn's messages or a thread's, with each tool result under its call. */
export function Messages({ messages, steps, within }: MessagesProps): ReactNode {
  const results = useMemo(() => pairResults(messages), [messages]);
  const paired = new Set(results.values());
  const [drawn, setDrawn] = useState(use(InFile) ? messages.length : AT_ONCE);
  useEffect(() => {
    if (drawn < messages.length) startTransition(() => setDrawn(drawn * 2));
  }, [drawn, messages]);
  return messages.slice(0, drawn).map((message, at) => {
    if (paired.has(message)) return null;
    if (message.thread) return <ThreadView key={at} title={message.text} thread={message.thread} />;
    return <MessageView key={at} message={message} step={steps?.get(message)} results={results} within={within} />;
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
