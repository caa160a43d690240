import { type Message, threadMessage } from "../../../transcript/conversation.ts";
import { readPrompt } from "../messages/payload.ts";
import { byStart, type Span, takeBefore } from "../span.ts";
import { Dialogue } from "./dialogue.ts";
import { mainStrands } from "./main-strands.ts";
import { type Strand, strandsOf } from "./strands.ts";
import { addToolSpans, answeredCalls } from "./tools.ts";
import type { Trace } from "./trace.ts";

/** The transcript of a session's traces, the model that gave its last reply, and the assistant's own calls of it. */
export function readTranscript(traces: Trace[]): { messages: Message[]; model: string | null; calls: Span[] } {
  const parts = traces.map(strandsOf);
  const main = mainStrands(parts.flatMap(({ strands }) => strands));
  const dialogue = new Dialogue();
  for (const { strands, looseTools } of parts) {
    const lead = strands.find((strand) => main.has(strand));
    const others = strands.filter((strand) => strand !== lead);
    play(dialogue, lead, looseTools, others);
  }
  const spans = [...main].flatMap(({ calls }) => calls.map(({ span }) => span));
  const named = spans.findLast(({ model }) => model) ?? traces.flatMap(({ spans }) => spans).find(({ model }) => model);
  return { messages: dialogue.history.messages, model: named?.model ?? null, calls: spans };
}

/** What happened before a call is placed after the call's request, so that it follows the user's message. */
function play(dialogue: Dialogue, strand: Strand | undefined, looseTools: Span[], others: Strand[]): void {
  const tools = [...(strand?.tools ?? []), ...looseTools].sort(byStart);
  const waiting = [...others];
  const claimed = answeredCalls(dialogue.history);
  const catchUp = (until: number): void => {
    for (const other of takeBefore(waiting, ({ first }) => first.span, until)) {
      dialogue.history.add(threadOf(other, dialogue));
    }
    const ran = takeBefore(tools, (span) => span, until);
    addToolSpans(dialogue.history, ran, claimed);
  };
  for (const call of strand?.calls ?? []) {
    dialogue.ask(call, call === strand?.first ? questionPutTo(strand) : undefined);
    catchUp(call.time);
    dialogue.answer(call);
  }
  catchUp(Number.POSITIVE_INFINITY);
}

function threadOf(strand: Strand, main: Dialogue): Message {
  const own = new Dialogue();
  play(own, strand, [], []);
  const { span } = strand.first;
  const [parent] = strand.trace.above(span);
  return threadMessage("sub-agent", (strand.scope ?? parent ?? span).name ?? "Model call", own.apartFrom(main));
}

/** The user's own words, from the outermost span that recorded them. */
function questionPutTo({ trace, first, scope }: Strand): string | undefined {
  if (scope) return undefined;
  for (const { input } of trace.above(first.span).toReversed()) {
    const question = readPrompt(input)?.findLast(({ role }) => role === "user")?.text;
    if (question?.trim()) return question;
  }
  return undefined;
}
