import type { Message } from "../../transcript/conversation.ts";
import type { Turn } from "../../transcript/turns.ts";
import { withSystemPrompt } from "../rerun/prompt.ts";
import { type ForkRequest, turnsOf, type Way } from "./request.ts";

/** What a fork is given before one of its replies. */
export interface Cue {
  messages: Message[];
  /** The original's turns that it stands for. */
  turns: Turn[];
}

/** One way's side of the conversation, fixed before any reply. */
export interface Script {
  kept: Turn[];
  history: Message[];
  cues: Cue[];
}

const RECAP =
  "Here is everything that I have asked for. Please give your complete answer, taking all of it into account.";

export function scriptOf(request: ForkRequest, way: Way): Script {
  const turns = turnsOf(request);
  if (way === "concat") {
    const system = turns.flatMap(openingOf).filter(({ role }) => role === "system");
    const messages = [...system, said(request.requirements), note("The original's user turns, as one message.")];
    return { kept: [], history: [], cues: [{ messages, turns }] };
  }
  const kept = turns.slice(0, request.from - 1);
  const cues = turns.slice(kept.length).map((turn, at) => {
    const opening = openingOf(turn);
    if (at > 0) return { messages: opening, turns: [turn] };
    const messages = way === "edited" ? reworded(opening, request.edited) : opening;
    return { messages: [...messages, note(forkedHere(request, way))], turns: [turn] };
  });
  if (way === "recap") cues.push({ messages: [said(`${RECAP}\n\n${request.requirements}`)], turns: [] });
  const history = kept.flatMap(({ messages }) => spoken(messages));
  const [first] = cues;
  if (way !== "prompt" || !first) return { kept, history, cues };
  // The system prompt stands in the first turn, which is either kept or the first to be run again.
  if (kept.length === 0) first.messages = withSystemPrompt(first.messages, request.systemPrompt);
  return { kept, history: kept.length > 0 ? withSystemPrompt(history, request.systemPrompt) : [], cues };
}

export function note(text: string): Message {
  return { role: "log", name: "fork", text };
}

function said(text: string): Message {
  return { role: "user", text };
}

function forkedHere({ from, original, model }: ForkRequest, way: Way): string {
  const earlier =
    from > 1 ? ` Earlier replies are the original's${original.model ? `, by ${original.model}` : ""}.` : "";
  const edit =
    way === "edited" ? "This message was edited. " : way === "prompt" ? "The system prompt was edited. " : "";
  return `${edit}From here the replies are by ${model}.${earlier}`;
}

/** All that came before the turn's first reply. */
function openingOf({ messages, steps }: Turn): Message[] {
  return spoken(steps[0] ? messages.slice(0, messages.indexOf(steps[0].message)) : messages);
}

function reworded(opening: Message[], text: string): Message[] {
  return [...opening.filter(({ role }) => role !== "user"), said(text)];
}

/** The original's marks, costs and times are not the fork's. */
function spoken(messages: Message[]): Message[] {
  return messages
    .filter(({ role }) => role !== "log")
    .map(
      ({ log: _log, inputTokens: _in, outputTokens: _out, timestamp: _time, attachments: _unsent, ...rest }) => rest,
    );
}
