import type { CarriedAnalysis } from "./analysis.ts";
import type { Answer, CheckFindings } from "./check.ts";
import type { Ending } from "./ending.ts";
import type { Expectation, Feedback } from "./expectation.ts";
import type { Family } from "./family.ts";
import type { Finding } from "./finding.ts";
import { fromWritten, toWritten } from "./finding.ts";
import type { Judgement, Verdict } from "./judgement.ts";
import { overEarlier } from "./judgement.ts";
import type { Label } from "./label.ts";
import type { Metadata } from "./metadata.ts";

export function verdictOf({ judgement, externalFindings }: Conversation): Verdict | undefined {
  return (
    judgement && { judgement, findings: externalFindings.filter(({ source }) => source === "judge").map(toWritten) }
  );
}

/** The recorded score is never touched. */
export function withVerdict(conversation: Conversation, verdict: Verdict): Conversation {
  const { judgement, findings } = overEarlier(verdict, verdictOf(conversation));
  const others = conversation.externalFindings.filter(({ source }) => source !== "judge");
  return { ...conversation, judgement, externalFindings: [...others, ...findings.map(fromWritten)] };
}

/** `log` is anything shown in the transcript that neither party said: simulator entries, injected context. */
export const ROLES = ["system", "user", "assistant", "tool", "log"] as const;
export type Role = (typeof ROLES)[number];

export interface ToolCall {
  id?: string;
  name: string;
  /** As written: usually JSON, but never required to be. */
  arguments: string;
  /** The call was spelled out in the reply (ReAct) and not sent as a structured call. */
  inText?: boolean;
}

/** What a simulator recorded about one message. */
export interface SimulatorLog {
  /** On a user message: the shards it revealed. */
  shards?: string[];
  responseType?: string;
  /** The answer that the simulator lifted out of the reply. */
  answer?: string;
  /** That answer's mark, 0 to 1. */
  score?: number;
}

export interface Message {
  role: Role;
  /** Visible text: no reasoning and no image bytes. */
  text: string;
  reasoning?: string;
  /** The speaker, the tool that answered, or the kind of log entry. */
  name?: string;
  toolCalls?: ToolCall[];
  /** On a tool result: the call it answers. */
  toolCallId?: string;
  /** On a tool result: the file's own error flag. Absent where the file has none. */
  isError?: boolean;
  /** The kinds of the parts that are not text, such as "image". */
  attachments?: string[];
  inputTokens?: number;
  outputTokens?: number;
  timestamp?: string;
  feedback?: Feedback;
  log?: SimulatorLog;
  /** On a log entry, whose text is then a title: messages that are shown apart and make no turn. */
  thread?: Thread;
}

export const THREAD_KINDS = ["sub-agent", "branch"] as const;

export interface Thread {
  /** A sub-agent works for the assistant, so its calls and tokens count. An abandoned branch counts for nothing. */
  kind: (typeof THREAD_KINDS)[number];
  messages: Message[];
}

export function threadMessage(kind: Thread["kind"], title: string, messages: Message[]): Message {
  return { role: "log", text: title, thread: { kind, messages } };
}

/** What names a run and says how it went. Null always means "not recorded". */
export interface Run {
  /** Identity: independent of the file's name and of the record's position. */
  key: string;
  /** The source's own id, else the key. */
  id: string;
  /** The file it first came from. Runs with no condition are grouped by it. */
  file: string;
  /** The annotated file that it was read from this time, where that is another. */
  readFrom?: string;
  model: string | null;
  task: string | null;
  taskId: string | null;
  condition: string | null;
  family: Family;
  score: number | null;
  /** The best mark that any attempt got, else the score. */
  bestScore: number | null;
  /** Made by a script, not by a model. Labelled so wherever it shows. */
  synthetic: boolean;
  metadata: Metadata;
  /** Reviewers' work that came with the record, or that the workspace holds for it. */
  labels: Label[];
}

export interface Conversation extends Run {
  messages: Message[];
  expectation?: Expectation;
  /** Why it ended before its work was done, where the file says so. */
  ending?: Ending;
  /** Findings of a judge or a reviewer that came with the record. Detectors cannot make them again. */
  externalFindings: Finding[];
  /** The score as its file wrote it, where that is on another scale than 0 to 1. */
  mark?: number;
  judgement?: Judgement;
  analysed?: CarriedAnalysis;
  /** To the questions of the user's checks, the oldest first. */
  answers?: Answer[];
  /** Set on the way to a reader, since a check can depend on the other conversations. */
  checkFindings?: CheckFindings;
}

/** A task cut into shards, from a sharded instruction file. */
export interface Instruction {
  task: string | null;
  taskId: string;
  shards: { id: string; text: string }[];
}

/** The conversation as production would have logged it: no response types, shards, marks or expectation. */
export function withoutLog(conversation: Conversation): Conversation {
  if (!hasLog(conversation) && !conversation.expectation) return conversation;
  const { analysed: _analysed, expectation: _expectation, messages, ...rest } = conversation;
  return { ...rest, messages: messages.map(({ log: _, ...message }) => message) };
}

export function hasLog(conversation: Conversation): boolean {
  return conversation.messages.some((message) => message.log !== undefined);
}

interface AssistantTotals {
  toolCalls: number;
  textToolCalls: number;
  outputTokens: number | null;
}

/** The totals of the assistant and its sub-agents. A simulated user's calls and tokens are left out. */
export function assistantTotals(messages: Message[]): AssistantTotals {
  const totals: AssistantTotals = {
    toolCalls: 0,
    textToolCalls: 0,
    outputTokens: assistantTokens(messages, "outputTokens"),
  };
  const add = ({ role, thread, toolCalls = [] }: Message): void => {
    if (thread?.kind === "sub-agent") thread.messages.forEach(add);
    if (role !== "assistant") return;
    for (const call of toolCalls) totals[call.inText ? "textToolCalls" : "toolCalls"]++;
  };
  messages.forEach(add);
  return totals;
}

export function assistantTokens(messages: Message[], side: "inputTokens" | "outputTokens"): number | null {
  let total: number | null = null;
  for (const message of messages) {
    const { role, thread } = message;
    const own =
      thread?.kind === "sub-agent" ? assistantTokens(thread.messages, side) : role === "assistant" && message[side];
    if (typeof own === "number") total = (total ?? 0) + own;
  }
  return total;
}
