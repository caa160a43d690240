import type { Message } from "../../../transcript/conversation.ts";

/** A message of a request, and the place in the dialogue where it already stands. */
interface Overlap {
  sent: number;
  known: number;
}

/** What a message is recognised by when a later request repeats it, perhaps without its ids or its calls. */
export function keysOf({ role, text, toolCalls = [], toolCallId }: Message): string[] {
  const keys = toolCallId ? [`result ${toolCallId}`] : [];
  for (const { id } of toolCalls) if (id) keys.push(`id ${id}`);
  for (const call of toolCalls) keys.push(`call ${call.name} ${call.arguments.replace(/\s+/g, "")}`);
  if (text.trim()) keys.push(`${role} ${text.trim()}`);
  return keys;
}

/** The messages of a dialogue so far, indexed to tell the history in a request from what is new in it. */
export class History {
  readonly messages: Message[] = [];
  private readonly places = new Map<string, number>();
  private lastAsked = -1;

  /** `sentAs` is another form in which requests may repeat it. */
  add(message: Message, sentAs = message): void {
    const place = this.messages.push(message) - 1;
    if (message.role === "user") this.lastAsked = place;
    for (const key of keysOf(message)) this.places.set(key, place);
    if (sentAs !== message) for (const key of keysOf(sentAs)) this.places.set(key, place);
  }

  /** Takes out the messages from a place on. */
  cut(place: number): Message[] {
    const removed = this.messages.splice(place);
    for (const [key, at] of this.places) if (at >= place) this.places.delete(key);
    this.lastAsked = this.messages.findLastIndex(({ role }) => role === "user");
    return removed;
  }

  placeOf(message: Message): number | undefined {
    return keysOf(message)
      .map((key) => this.places.get(key))
      .find((place) => place !== undefined);
  }

  /** Whether a request goes on from the latest reply, or brings only the results that it asked for. */
  isContinuedBy(sent: Message[]): boolean {
    const overlap = this.overlap(sent);
    if (overlap) return overlap.known >= this.lastAsked;
    return sent[0]?.role === "tool" && this.messages.at(-1)?.toolCalls !== undefined;
  }

  /**
   * The last point that a request and the dialogue share. Only the end counts, since the start may have been trimmed or
   * summarised. What follows the request's last reply is never history: a user can say "yes" twice.
   */
  overlap(sent: Message[]): Overlap | undefined {
    for (let at = sent.findLastIndex(({ role }) => role === "assistant"); at >= 0; at--) {
      const message = sent[at];
      const known = message && this.placeOf(message);
      if (!message || known === undefined) continue;
      if (message.role === "assistant" || known >= this.lastAsked) return this.pastReplies(sent, { sent: at, known });
    }
    return undefined;
  }

  /** An application may store a reply in other words than the model's. It is still the reply in that place. */
  private pastReplies(sent: Message[], from: Overlap): Overlap {
    let overlap = from;
    let known = from.known + 1;
    for (let at = from.sent + 1; at < sent.length && sent[at]?.role !== "user"; at++) {
      if (sent[at]?.role !== "assistant") continue;
      while (["tool", "log"].includes(this.messages[known]?.role ?? "")) known++;
      if (this.messages[known]?.role !== "assistant") break;
      overlap = { sent: at, known: known++ };
    }
    return overlap;
  }
}
