import type { Message } from "../../../transcript/conversation.ts";
import { abandoned } from "../../branches.ts";
import { stamped, wordOf } from "../../entries.ts";
import { type Fields, fieldsOf, labelOf } from "../../fields.ts";
import { unknownEntry } from "../../unread.ts";
import { addTokens, readUsage } from "../../usage.ts";
import { readCodexItems } from "./items.ts";
import type { Line } from "./lines.ts";

/** Builds a rollout's messages. Items are held until their request ends, so that a reply is one message. */
export class Transcript {
  private readonly messages: Message[] = [];
  private held: Line[] = [];
  /** Usage that waits for its reply: some versions write it before the reply's items, and some after. */
  private readonly unspent: Fields[] = [];
  private lastTotal = "";

  constructor(private readonly typed: Set<string>) {}

  hold(line: Line): void {
    const isPrompt = wordOf(line.payload.role) === "user";
    if (isPrompt) this.settle();
    this.held.push(line);
    if (isPrompt) this.flush();
  }

  add(messages: Message[]): void {
    this.flush();
    this.messages.push(...messages);
  }

  /** The same count is written again whenever the rate limits are. */
  count(info: Fields): void {
    const usage = "output_tokens" in info ? info : fieldsOf(info.last_token_usage);
    const total = JSON.stringify(info.total_token_usage ?? info);
    if (!("output_tokens" in usage) || total === this.lastTotal) return;
    this.lastTotal = total;
    this.unspent.push(usage);
    this.flush();
  }

  rollBack(turns: number): void {
    this.settle();
    let left = turns;
    const from =
      turns > 0 ? this.messages.findLastIndex(({ role }) => role === "user" && --left <= 0) : this.messages.length;
    this.messages.push(...abandoned(this.messages.splice(Math.max(from, 0))));
  }

  finish(): Message[] {
    this.settle();
    return this.messages;
  }

  private flush(): void {
    const { held } = this;
    this.held = [];
    const messages = stamped(this.read(held.map(({ payload }) => payload)), held[0]?.timestamp);
    const reply = messages.findLast(({ role }) => role === "assistant");
    const usage = reply && this.unspent.shift();
    if (usage) addTokens(reply, readUsage(usage));
    for (const message of messages) this.messages.push(message);
  }

  /** A request that left no reply, such as a compaction, was still paid for. */
  private settle(): void {
    this.flush();
    const reply = this.unspent.length > 0 && this.messages.findLast(({ role }) => role === "assistant");
    if (reply) for (const usage of this.unspent.splice(0)) addTokens(reply, readUsage(usage));
  }

  /** A bad item costs only itself. */
  private read(items: Fields[]): Message[] {
    try {
      return readCodexItems(items, this.typed);
    } catch {
      if (items.length > 1) return items.flatMap((item) => this.read([item]));
      return [unknownEntry("entry", labelOf(items[0]?.role, items[0]?.type), items[0])];
    }
  }
}
