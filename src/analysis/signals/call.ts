import type { Message, ToolCall } from "../../transcript/conversation.ts";
import type { Mark, MarkKind } from "../../transcript/signals.ts";

/** `other` may or may not change something, as running a script may. `idle` thinks, plans or waits. */
export type Nature = "read" | "write" | "other" | "idle";

/** What a call asks for, apart from how it was spelled. */
export interface Request {
  /** The tool's name. Inside a shell, the command's. */
  operation: string;
  /** Equal for calls that ask for the same. */
  key: string;
  nature: Nature;
  inShell: boolean;
  /** The arguments by name. A command's words have none. */
  values: [name: string, value: string][];
}

/** One call of the assistant or of a sub-agent, with what came of it. */
export interface Call extends Request {
  turn: number;
  /** For a sub-agent's call, the step that started the sub-agent. */
  step: number;
  bySubAgent: boolean;
  /** Calls of one message are made together, so none reacts to another. */
  message: Message;
  toolCall: ToolCall;
  /** Null where the transcript holds none. */
  result: string | null;
  failed: boolean;
  /** The user has used a tool since the call before, so anything may have changed. */
  afterUserAction: boolean;
  marks: Mark[];
}

export function hasMark({ marks }: Call, kind: MarkKind): boolean {
  return marks.some((mark) => mark.kind === kind);
}

export function hasSucceeded({ result, failed }: Call): boolean {
  return result !== null && !failed;
}

/** Where an earlier call stands, as seen from a later one. */
export function placeOf(earlier: Call, later: Call): string {
  if (earlier.bySubAgent) return "earlier";
  return earlier.turn === later.turn ? `at step ${earlier.step}` : `in turn ${earlier.turn}`;
}
