import type { Message, SimulatorLog, ToolCall } from "./conversation.ts";

export interface Exchange {
  call: ToolCall;
  /** Null where the transcript ends before the tool answers. */
  result: Message | null;
}

/** One assistant message inside a turn, with its tool calls and their results. */
export interface Step {
  index: number;
  message: Message;
  exchanges: Exchange[];
}

export interface Turn {
  index: number;
  /** Everything shown with the turn. Turn 1 also holds the system prompt and any greeting. */
  messages: Message[];
  /** The user's messages, joined. */
  prompt: string;
  /** The assistant's visible text, joined, without history that the log format repeats. */
  reply: string;
  steps: Step[];
  /** The simulator's entries for the turn; empty where there are none. */
  log: SimulatorLog;
}

export interface Dialogue {
  turns: Turn[];
  /** A last user message that nothing answers: shown, not counted. */
  unanswered: Message[];
}

export function splitTurns(messages: Message[]): Dialogue {
  if (!messages.some((message) => message.role === "user")) {
    return { turns: messages.length > 0 ? [buildTurn(1, messages)] : [], unanswered: [] };
  }
  const turns: Turn[] = [];
  let start = 0;
  let asked = false;
  let answered = false;
  for (let at = 0; at < messages.length; at++) {
    const role = messages[at]?.role;
    if (role === "user" && answered) {
      turns.push(buildTurn(turns.length + 1, messages.slice(start, at)));
      start = at;
      answered = false;
    }
    asked ||= role === "user";
    answered ||= asked && role === "assistant";
  }
  if (!answered) return { turns, unanswered: messages.slice(start) };
  turns.push(buildTurn(turns.length + 1, messages.slice(start)));
  return { turns, unanswered: [] };
}

function buildTurn(index: number, messages: Message[]): Turn {
  const firstUser = index === 1 ? messages.findIndex((message) => message.role === "user") : 0;
  const own = firstUser > 0 ? messages.slice(firstUser) : messages;
  const steps: Step[] = [];
  const log: SimulatorLog = { shards: undefined, responseType: undefined, answer: undefined, score: undefined };
  let results: Map<ToolCall, Message> | undefined;
  let prompt = "";
  let reply = "";
  for (const message of own) {
    const { role, text } = message;
    if (message.log) mergeLog(log, message.log);
    if (role === "user") prompt = joinText(prompt, text);
    if (role !== "assistant") continue;
    reply = joinText(reply, text);
    const exchanges: Exchange[] = [];
    for (const call of message.toolCalls ?? []) {
      results ??= pairResults(own);
      exchanges.push({ call, result: results.get(call) ?? null });
    }
    steps.push({ index: steps.length + 1, message, exchanges });
  }
  return { index, messages, prompt, reply: withoutEcho(reply, prompt), steps, log };
}

/** Ids repeat in real logs and are sometimes absent, so a result answers the nearest earlier unanswered call. */
export function pairResults(messages: Message[]): Map<ToolCall, Message> {
  const results = new Map<ToolCall, Message>();
  const calls: ToolCall[] = [];
  const all: number[] = [];
  const taken = new Set<number>();
  // Positions in `calls`, under each key by which a result may look for them. Filled only for a result out of order.
  const byKey = new Map<string, number[]>();
  let keyed = 0;
  const nearest = (positions: number[] = []): number => {
    while (positions.length > 0 && taken.has(positions.at(-1) ?? 0)) positions.pop();
    return positions.at(-1) ?? -1;
  };
  const search = ({ toolCallId, name = "" }: Message): number => {
    for (; keyed < calls.length; keyed++) {
      const call = calls[keyed] as ToolCall;
      for (const key of [`any ${call.name}`, ...(call.id ? [`id ${call.id}`] : ["bare ", `bare ${call.name}`])]) {
        if (!byKey.get(key)?.push(keyed)) byKey.set(key, [keyed]);
      }
    }
    const keys = toolCallId ? [`id ${toolCallId}`, `bare ${name}`] : [`any ${name}`];
    return Math.max(...keys.map((key) => nearest(byKey.get(key))));
  };
  for (const message of messages) {
    // Reversed, so that the nearest of one message's calls is its first.
    for (const call of message.toolCalls?.toReversed() ?? []) all.push(calls.push(call) - 1);
    const last = message.role === "tool" ? nearest(all) : -1;
    if (last < 0) continue;
    const [{ toolCallId, name }, latest] = [message, calls[last] as ToolCall];
    const isInOrder = toolCallId && latest.id ? latest.id === toolCallId : !name || latest.name === name;
    const match = isInOrder ? last : search(message);
    const position = match < 0 ? last : match;
    taken.add(position);
    results.set(calls[position] as ToolCall, message);
  }
  return results;
}

function joinText(before: string, text: string): string {
  if (text.trim() === "") return before;
  return before ? `${before}\n\n${text}` : text;
}

const OPENS_AS_TRANSCRIPT = /^\s*(?:system|user|human|usuario):/i;
const ASSISTANT_LABEL = /^\s*(?:assistant|ai|asistente):\s*/i;

/** Some loggers write the whole dialogue so far into each reply. Only what follows this turn's prompt is new. */
function withoutEcho(reply: string, prompt: string): string {
  const at = prompt && OPENS_AS_TRANSCRIPT.test(reply) ? reply.lastIndexOf(prompt) : -1;
  if (at < 0) return reply;
  const rest = reply.slice(at + prompt.length);
  return ASSISTANT_LABEL.test(rest) ? rest.replace(ASSISTANT_LABEL, "") : reply;
}

function mergeLog(merged: SimulatorLog, { shards, responseType, answer, score }: SimulatorLog): void {
  if (shards) merged.shards ??= [];
  for (const shard of shards ?? []) merged.shards?.push(shard);
  merged.responseType = responseType ?? merged.responseType;
  merged.answer = answer ?? merged.answer;
  merged.score = score ?? merged.score;
}
