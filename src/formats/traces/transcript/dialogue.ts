import { type Message, threadMessage } from "../../../transcript/conversation.ts";
import type { TracedCall } from "./calls.ts";
import { History } from "./history.ts";

export const FAILED_MODEL_CALL = "failed model call";

/** Google's ADK passes on what another agent did as a user message that opens so. */
const RELAYED = "For context:";

export function spoken(messages: Message[]): Message[] {
  return messages.filter(({ role }) => role !== "system");
}

/** Builds one transcript from requests that each repeat some of it. */
export class Dialogue {
  readonly history = new History();
  private readonly systemPrompts = new Set<string>();
  private readonly replies = new Set<Message>();

  /** Adds what is new in a request. `question` is the user's own words, where the application recorded them. */
  ask({ input }: TracedCall, question?: string): void {
    const fresh = this.unseen(spoken(input));
    for (const message of input) if (message.role === "system") this.instruct(message);
    const asked = fresh.findLast(({ role }) => role === "user");
    // The question is in the system prompt, or the request was not recorded.
    if (question && spoken(input).length === 0) this.history.add({ role: "user", text: question });
    for (const message of fresh) {
      if (message.role === "user" && message.text.startsWith(RELAYED)) {
        this.history.add({ role: "log", name: "context", text: message.text }, message);
      } else if (message === asked && question && isWrapped(question, message.text)) {
        this.history.add({ ...message, text: question }, message);
        this.history.add({ role: "log", name: "prompt as sent", text: message.text });
      } else this.history.add(message);
    }
  }

  answer({ output, span }: TracedCall): void {
    for (const message of output) {
      this.replies.add(message);
      this.history.add(message);
    }
    if (typeof span.error === "string") this.history.add({ role: "log", name: FAILED_MODEL_CALL, text: span.error });
  }

  /** The transcript without the opening that it was handed from another dialogue, which counts there. */
  apartFrom(other: Dialogue): Message[] {
    const { messages } = this.history;
    const own = messages.findIndex((message) => this.replies.has(message));
    const handed = messages
      .slice(0, own < 0 ? undefined : own)
      .findLastIndex((message) => /assistant|tool/.test(message.role) && other.history.placeOf(message) !== undefined);
    return messages.filter(({ role }, at) => at > handed || role === "system");
  }

  private instruct(message: Message): void {
    if (this.systemPrompts.has(message.text)) return;
    this.systemPrompts.add(message.text);
    const isOpening = this.history.messages.every(({ role }) => role === "system" || role === "log");
    this.history.add(isOpening ? message : { role: "log", name: "changed system prompt", text: message.text });
  }

  private unseen(sent: Message[]): Message[] {
    const { history } = this;
    const overlap = history.overlap(sent);
    if (!overlap) {
      // A fixed preamble, or a history of the user's side alone.
      const isOld = (message: Message): boolean => history.placeOf(message) !== undefined;
      const first = sent.findIndex((message, at) => at === sent.length - 1 || !isOld(message));
      return this.withoutPending(sent.slice(Math.max(first, 0)));
    }
    const fresh = sent.slice(overlap.sent + 1);
    this.setAsideAfter(overlap.known, fresh);
    return this.withoutPending(fresh);
  }

  /** A request that goes back to an earlier reply of this session edits or regenerates the turns after it. */
  private setAsideAfter(place: number, fresh: Message[]): void {
    const [reply, ...later] = this.history.messages.slice(place);
    const asked = later.findIndex(({ role }) => role === "user");
    const wasAnswered = later.slice(asked).some(({ role }) => role === "assistant");
    if (!reply || !this.replies.has(reply) || asked < 0 || !wasAnswered || fresh[0]?.role !== "user") return;
    this.history.add(threadMessage("branch", "Replaced turns", this.history.cut(place + 1 + asked)));
  }

  /** Leaves out what already waits for a reply: results that tool spans gave, or the question of a failed call. */
  private withoutPending(fresh: Message[]): Message[] {
    const { messages } = this.history;
    const since = messages.findLastIndex(({ role }) => role === "assistant") + 1;
    const results = messages.slice(since).filter(({ role }) => role === "tool");
    return fresh.filter((message, at) => {
      const isUnnamedResult = message.role === "tool" && !message.toolCallId && at < results.length;
      return !isUnnamedResult && (this.history.placeOf(message) ?? -1) < since;
    });
  }
}

/** A template has put retrieved text or instructions round the question. */
function isWrapped(question: string, prompt: string): boolean {
  return prompt.trim() !== question.trim() && prompt.includes(question.trim());
}
