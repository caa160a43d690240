import type { Message } from "../../transcript/conversation.ts";
import { sessionByOpening } from "../session.ts";
import { readCalls } from "./transcript/calls.ts";
import type { Trace } from "./transcript/trace.ts";

const TOLD_BY = 200;

/** Names a history that ends in a reply, by its opening, its length and its last exchange. */
function pointOf(messages: Message[]): string[] {
  const said = messages.filter(({ role }) => role === "user" || role === "assistant");
  const length = said.findLastIndex(({ role }) => role === "assistant") + 1;
  const opening = sessionByOpening(said);
  const last = said.slice(Math.max(0, length - 2), length);
  const marks = last.map(({ text, toolCalls }) => toolCalls?.[0]?.id || text.trim().slice(-TOLD_BY));
  return opening ? [[opening, length, ...marks].join("\0")] : [];
}

/** The points of a conversation that a trace's model calls go on from, and those that they come to. */
export function linksOf(trace: Trace): { from: string[]; to: string[] } {
  try {
    const calls = readCalls(trace);
    const to = new Set(calls.flatMap(({ input, output }) => (output.length > 0 ? pointOf([...input, ...output]) : [])));
    return { to: [...to], from: calls.flatMap(({ input }) => pointOf(input)).filter((point) => !to.has(point)) };
  } catch {
    // It is reported when its conversation is read.
    return { from: [], to: [] };
  }
}

/**
 * An app that names no session makes a trace of each turn, or of each call. One whose request repeats all that another
 * said and answered goes on from it. Gives each trace the first of its chain.
 */
export function chainsOf(traces: Trace[]): Map<Trace, Trace> {
  const firsts = new Map<Trace, Trace>();
  const open = new Map<string, Trace[]>();
  // A scored trace is a run of an evaluation, whose history was given to it.
  const unscored = traces.filter(({ spans }) => !spans.some(({ scores }) => scores?.length));
  for (const trace of unscored.length > 1 ? unscored.sort((a, b) => a.start - b.start) : []) {
    const { from, to } = linksOf(trace);
    // Each point is gone on from once, so two users who begin alike stay two.
    const earlier = from
      .map((point) => open.get(point))
      .find((own) => own?.length)
      ?.pop();
    firsts.set(trace, (earlier && firsts.get(earlier)) ?? trace);
    for (const point of to) (open.get(point) ?? open.set(point, []).get(point))?.push(trace);
  }
  return firsts;
}
