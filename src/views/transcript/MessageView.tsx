import { Fragment, memo, type ReactNode, use, useEffect, useRef } from "react";
import type { Message, Thread, ToolCall } from "../../transcript/conversation.ts";
import { Attachments } from "./Attachments.tsx";
import { Exchange, ToolResult } from "./Exchange.tsx";
import { Fold, Preview } from "./Fold.tsx";
import { useHits } from "./hits.ts";
import { CallMarks } from "./Marks.tsx";
import { Passage, SETTLE_MS } from "./Passage.tsx";
import { ReadingContext } from "./reading.ts";
import { speakerOf } from "./thread-wording.ts";

interface MessageProps {
  message: Message;
  step?: number;
  results: Map<ToolCall, Message>;
  within?: Thread["kind"];
}

export const MessageView = memo(function MessageView({ message, step, results, within }: MessageProps): ReactNode {
  const { role, text, name, reasoning, toolCalls = [], attachments = [] } = message;
  const { cause, visited } = use(ReadingContext);
  const root = useRef<HTMLDivElement>(null);
  const request = visited?.message === message ? visited : null;
  useEffect(() => {
    if (request && root.current) return keepInView(root.current);
  }, [request]);
  const [said, reasoned] = [useHits(message, text), useHits(message, reasoning)];
  if (role !== "user" && role !== "assistant") return <Aside message={message} />;
  const isEmpty = text.trim() === "" && !reasoning && toolCalls.length + attachments.length === 0;
  return (
    <div ref={root} className={`message ${role}${cause === message ? " at-cause" : request ? " visited" : ""}`}>
      <span className="speaker muted" title={name}>
        {speakerOf(message, within)}
        {name && <span className="small clip">{name}</span>}
        {step && <span className="small">step {step}</span>}
        {cause === message && <span className="badge failed">Cause</span>}
      </span>
      <div className="said">
        {reasoning && (
          <Fold
            summary={
              <>
                <span>Reasoning</span>
                <Preview text={reasoning} />
              </>
            }
            texts={[]}
            hits={reasoned}
          >
            <Passage text={reasoning} hits={reasoned} />
          </Fold>
        )}
        {text.trim() !== "" && <Passage text={text} markdown={role === "assistant"} hits={said} />}
        <Attachments message={message} />
        {toolCalls.map((call, at) => (
          <Fragment key={at}>
            <Exchange call={call} result={results.get(call)} />
            <CallMarks call={call} />
          </Fragment>
        ))}
        {isEmpty && <p className="muted">(empty)</p>}
      </div>
    </div>
  );
});

/** A long turn is laid out piece by piece, and each piece moves the step. Gives a function that lets go. */
function keepInView(step: HTMLElement): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const growth = new ResizeObserver(() => {
    clearTimeout(timer);
    timer = setTimeout(
      () => step.scrollIntoView({ block: step.offsetHeight < innerHeight / 2 ? "center" : "start" }),
      SETTLE_MS,
    );
  });
  growth.observe(step.closest("article") ?? step);
  return () => {
    growth.disconnect();
    clearTimeout(timer);
  };
}

function asideName({ role, name }: Message): string {
  if (role === "system") return name === "policy" ? "Policy" : "System prompt";
  return role === "tool" ? `Tool result${name ? `: ${name}` : ""}` : `Log: ${name?.replace(/[-_]/g, " ") ?? "entry"}`;
}

/** What neither party said. */
function Aside({ message }: { message: Message }): ReactNode {
  const hits = useHits(message, message.text);
  const summary = (
    <>
      <span>{asideName(message)}</span>
      <Preview text={message.text || (message.attachments?.join(", ") ?? "")} />
    </>
  );
  return (
    <div className="message aside">
      <span />
      <Fold summary={summary} texts={[message.text]} hits={hits}>
        {message.role === "tool" ? <ToolResult result={message} /> : <Passage text={message.text} hits={hits} />}
        {message.role !== "tool" && <Attachments message={message} />}
      </Fold>
    </div>
  );
}
