import { type Message, threadMessage } from "../../../transcript/conversation.ts";
import { withThreads } from "../../branches.ts";
import { type Fields, fieldsOf, labelOf, listOf, numberOf, RecordError } from "../../fields.ts";
import { readEach } from "../../messages.ts";
import { callOf, type ModelCall, modelCalls } from "./events.ts";
import { readInspectMessage, resolved } from "./messages.ts";

/** A sample's messages, with the usage and the sub-agents that only its events record. */
export function readTranscript(sample: Fields): Message[] {
  const transcript = new Transcript(sample);
  return withThreads(transcript.main(), transcript.subAgents());
}

class Transcript {
  private readonly attachments: Map<string, unknown>;
  private readonly pool: unknown[];
  private readonly calls: ModelCall[];
  /** Calls by their reply's id, and by its words for logs whose messages have no ids. */
  private readonly byReply = new Map<string, ModelCall[]>();
  /** The calls whose replies are in the transcript so far. */
  private readonly shown = new Set<ModelCall>();

  constructor(private readonly sample: Fields) {
    const older = fieldsOf(sample.transcript);
    this.attachments = new Map(Object.entries(sample.attachments ?? older.content ?? {}));
    const pool = sample.message_pool ?? fieldsOf(sample.events_data).messages;
    this.pool = Array.isArray(pool) ? pool : [];
    const calls = modelCalls(sample.events ?? older.events);
    this.calls = calls.length > 0 ? calls : [callOf(sample) ?? []].flat();
    for (const call of this.calls) {
      for (const key of this.keysOf(call.reply)) {
        const alike = this.byReply.get(key) ?? [];
        this.byReply.set(key, alike);
        alike.push(call);
      }
    }
  }

  main(): Message[] {
    const { messages, message_refs, input } = this.sample;
    const entries = message_refs ? this.pooled(message_refs) : listOf(messages ?? [], "messages");
    if (entries.length > 0) return this.read(entries, "messages");
    // A sample that failed early has no messages of its own.
    const last = this.calls.findLast(({ tool }) => !tool);
    const asked = typeof input === "string" ? [{ role: "user", content: input }] : listOf(input, "input");
    const sent = last ? this.inputOf(last) : [];
    return this.read([...(sent.length > 0 ? sent : asked), ...(last ? [last.reply] : [])], "input");
  }

  /** By the id of the tool call that ran them. An agent's last request holds all that it did before. */
  subAgents(): Map<string | undefined, Message[]> {
    const threads = new Map<string | undefined, Message[]>();
    for (const call of this.calls.toReversed()) {
      if (!call.tool || this.shown.has(call)) continue;
      const messages = this.read([...this.inputOf(call), call.reply], "events", call.tool);
      const id = call.tool.callId ?? "";
      threads.set(id, [threadMessage("sub-agent", call.tool.name, messages), ...(threads.get(id) ?? [])]);
    }
    return threads;
  }

  private read(entries: unknown[], name: string, tool?: ModelCall["tool"]): Message[] {
    return readEach(entries, name, (entry, where) => {
      const [first, ...rest] = readInspectMessage(resolved(entry, this.attachments), where);
      if (!first) return [];
      const isReply = first.role === "assistant" && fieldsOf(entry).source !== "input";
      return [isReply ? { ...first, ...this.claim(entry, tool)?.usage } : first, ...rest];
    });
  }

  /** The earliest call that gave this reply and is not yet counted. */
  private claim(reply: unknown, tool: ModelCall["tool"]): ModelCall | undefined {
    for (const key of this.keysOf(reply)) {
      const alike = (this.byReply.get(key) ?? []).filter((call) => !this.shown.has(call));
      // An agent that was handed the conversation replies in it, from inside a tool call.
      const call = alike.find((one) => one.tool === tool) ?? (tool ? undefined : alike[0]);
      if (!call) continue;
      this.shown.add(call);
      return call;
    }
    return undefined;
  }

  private keysOf(reply: unknown): string[] {
    const { id, content, tool_calls } = fieldsOf(reply);
    const callIds = Array.isArray(tool_calls) ? tool_calls.map((call) => fieldsOf(call).id) : [];
    const words = JSON.stringify([resolved(content, this.attachments), callIds]);
    return [labelOf(id) ?? [], words].flat();
  }

  private inputOf({ event }: ModelCall): unknown[] {
    if (event.input_refs) return this.pooled(event.input_refs);
    return Array.isArray(event.input) ? event.input : [];
  }

  /** References are half-open ranges of the pool. */
  private pooled(references: unknown): unknown[] {
    return listOf(references, "message_refs").flatMap((range) => {
      const [start, end] = listOf(range, "a range of messages").map(numberOf);
      if (end === undefined || end > this.pool.length) throw new RecordError("some of its messages are missing");
      return this.pool.slice(start, end);
    });
  }
}
