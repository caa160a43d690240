import type { Span } from "../span.ts";
import { readCalls, type TracedCall } from "./calls.ts";
import { isChore } from "./chores.ts";
import { Dialogue, spoken } from "./dialogue.ts";
import { isCallOf } from "./tools.ts";
import type { Trace } from "./trace.ts";

/** Of a trace's strands, how many of the latest a call or a tool is tried against. */
const CANDIDATES = 20;

/** The calls of one trace that each go on from the one before: the work of one agent. */
export interface Strand {
  trace: Trace;
  first: TracedCall;
  calls: TracedCall[];
  tools: Span[];
  /** The tool that it ran inside. */
  scope: Span | undefined;
  isChore: boolean;
}

/** A trace's strands, and the tools that the application ran with no model asking for them. */
export function strandsOf(trace: Trace): { strands: Strand[]; looseTools: Span[] } {
  const calls = new Map(readCalls(trace).map((call) => [call.span.id, call]));
  const strands: Strand[] = [];
  const looseTools: Span[] = [];
  /** The most recently active first. */
  let open: { strand: Strand; dialogue: Dialogue }[] = [];
  for (const span of trace.spans) {
    const call = calls.get(span.id);
    if (!call && span.kind !== "tool" && span.kind !== undefined) continue;
    const scope = trace.toolAround(span);
    const near = open.filter(({ strand }) => strand.scope === scope);
    if (call) {
      const chore = isChore(call, trace);
      const own = near.find(
        ({ strand, dialogue }) => strand.isChore === chore && continues(call, strand, dialogue),
      ) ?? {
        strand: { trace, first: call, calls: [], tools: [], scope, isChore: chore },
        dialogue: new Dialogue(),
      };
      if (own.strand.calls.push(call) === 1) strands.push(own.strand);
      own.dialogue.ask(call);
      own.dialogue.answer(call);
      open = [own, ...open.filter((other) => other !== own)].slice(0, CANDIDATES);
    } else {
      // Older SDKs record a tool as a plain span under the tool's name.
      const asker = near.find(({ strand }) => askedFor(strand, span));
      if (asker && (span.kind === "tool" || !wrapsTool(span, trace))) asker.strand.tools.push(span);
      else if (span.kind === "tool" && !scope) looseTools.push(span);
    }
  }
  return { strands, looseTools };
}

function continues(call: TracedCall, strand: Strand, dialogue: Dialogue): boolean {
  const sent = spoken(call.input);
  const previous = strand.calls.at(-1);
  const isRetry = previous?.output.length === 0 && previous.input.at(-1)?.text === sent.at(-1)?.text;
  // Some libraries record the prompt with an agent's first step alone.
  return isRetry || call.input.length === 0 || call.span.goesOn === true || dialogue.history.isContinuedBy(sent);
}

function askedFor({ calls }: Strand, span: Span): boolean {
  return calls.at(-1)?.output.some(({ toolCalls }) => toolCalls?.some((call) => isCallOf(span, call))) ?? false;
}

function wrapsTool(span: Span, trace: Trace): boolean {
  return trace.childrenOf(span).some(({ kind, name }) => kind === "tool" || name === span.name);
}
