import type { Message, ToolCall } from "../../transcript/conversation.ts";
import type { MarkKind } from "../../transcript/signals.ts";
import { pairResults, type Step, type Turn } from "../../transcript/turns.ts";
import type { Detection } from "../detection.ts";
import { REPLY_LEXICON } from "../response/reply-cues.ts";
import { cite } from "../text/quote.ts";
import { type Sentence, scan } from "../text/scan.ts";
import { type Effect, effectOf, type Operation } from "./effects.ts";
import { callFailed } from "./failure.ts";
import { operationOf } from "./operation.ts";

const LONGEST_ARGUMENTS = 4000;

/** One tool call of the assistant or of a sub-agent: what it asks for, and what came of it. */
export class Call {
  readonly name: string;
  readonly arguments: string;
  /** What the tool is for, by its name. The rules on text go by this. */
  readonly effect: Effect;
  /** Null where the transcript holds none. */
  readonly result: string | null;
  readonly failed: boolean;
  /** Filled by `markCalls`. */
  readonly marks: (Detection & { kind: MarkKind })[] = [];
  #operation: Operation | undefined;
  #sentences: Sentence[] | undefined;

  constructor(
    readonly toolCall: ToolCall,
    answer: Message | null,
    /** Calls of one message are made together, so none reacts to another. */
    readonly message: Message,
    readonly turn: number,
    /** For a sub-agent's call, the step that started the sub-agent. */
    readonly step: number,
    /** A `greeting` comes before the user's first message, and is in no step. */
    readonly origin: "step" | "greeting" | "sub-agent",
    /** The user has used a tool since the call before, so anything may have changed. */
    readonly afterUserAction: boolean,
  ) {
    this.name = toolCall.name;
    this.arguments = toolCall.arguments;
    this.effect = effectOf(toolCall);
    this.result = answer?.text ?? null;
    this.failed = callFailed(toolCall, answer);
  }

  /** What this call asks for, by its parsed arguments or its command line. */
  get operation(): Operation {
    this.#operation ??= operationOf(this.toolCall);
    return this.#operation;
  }

  /** Its arguments, scanned as text. */
  get sentences(): Sentence[] {
    this.#sentences ??= scan(this.arguments.slice(0, LONGEST_ARGUMENTS), REPLY_LEXICON).sentences;
    return this.#sentences;
  }

  get succeeded(): boolean {
    return this.result !== null && !this.failed;
  }

  /** A sub-agent's call is not in the conversation's own text, so it has nothing to quote. */
  detection(reason: () => string, quote = this.name): Detection {
    const { turn, step, origin } = this;
    const explain = () => ({ reason: reason(), evidence: origin === "sub-agent" ? [] : cite(turn, quote) });
    return { turn, step, explain };
  }

  mark(kind: MarkKind, reason: () => string): void {
    this.marks.push(Object.assign(this.detection(reason), { kind }));
  }

  hasMark(kind: MarkKind): boolean {
    return this.marks.some((mark) => mark.kind === kind);
  }
}

/** The assistant's calls in order, then each sub-agent's. No agent sees another's results, so each has its own list. */
export function callsByAgent(turns: Turn[]): Call[][] {
  const agents: Call[][] = [];
  const addAgent = (origin: Call["origin"]) => {
    const calls: Call[] = [];
    let afterUserAction = false;
    agents.push(calls);
    return (messages: Message[], turn: number, steps: Step[], firstStep: number): void => {
      let results: Map<ToolCall, Message> | undefined;
      let reached = 0;
      for (const message of messages) {
        const own = steps[reached]?.message === message ? steps[reached++] : undefined;
        const step = reached || firstStep;
        const { role, thread, toolCalls } = message;
        if (thread?.kind === "sub-agent") addAgent("sub-agent")(thread.messages, turn, [], step);
        if (!toolCalls?.length) continue;
        afterUserAction ||= role === "user";
        if (role !== "assistant") continue;
        if (!own) results ??= pairResults(messages);
        for (const [at, call] of toolCalls.entries()) {
          const answer = (own ? own.exchanges[at]?.result : results?.get(call)) ?? null;
          calls.push(new Call(call, answer, message, turn, step, own ? "step" : origin, afterUserAction));
          afterUserAction = false;
        }
      }
    };
  };
  const readTurn = addAgent("greeting");
  for (const { messages, index, steps } of turns) readTurn(messages, index, steps, 1);
  return agents;
}

/** Where an earlier call stands, as seen from a later one. */
export function placeOf(earlier: Call, later: Call): string {
  if (earlier.origin === "sub-agent") return "earlier";
  return earlier.turn === later.turn ? `at step ${earlier.step}` : `in turn ${earlier.turn}`;
}
