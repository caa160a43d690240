import type { Message } from "../../transcript/conversation.ts";
import type { Mishap } from "../../transcript/mishap.ts";
import { Unusable } from "../model/unusable.ts";
import { concatPrompt, hasFixedTurns } from "../tasks/prompts.ts";
import type { Mark } from "../tasks/tools.ts";
import { paragraphs } from "../wording.ts";
import { classifyReply } from "./classify.ts";
import { recapPrompt, snowballPrompt } from "./prompts.ts";
import { consolidate, gate, replyTo } from "./reply.ts";
import type { Trial } from "./trial.ts";
import { SimulatedUser, wholeRequest } from "./user.ts";

export interface Played {
  messages: Message[];
  /** The last attempt's. */
  mark: Mark;
  ended: "solved" | "no more shards" | "turn cap" | Mishap;
}

/** Consolidate summarises before turns 3, 5, 7 and so on. It is not told which turn is the last. */
export function isCheckpoint(turn: number): boolean {
  return turn > 1 && turn % 2 === 1;
}

/** Plays one conversation. A recap goes on from `earlier`, its sharded run. */
export async function play(trial: Trial, earlier?: Omit<Played, "ended">): Promise<Played> {
  const talk = new Talk(trial, earlier);
  const { instruction, run, chance } = trial;
  const whole = earlier ? recapPrompt(concatPrompt(instruction)) : wholeRequest(instruction, run.condition, chance);
  try {
    if (whole === null) return await talk.inShards();
    talk.add({ role: "user", text: whole });
    await talk.answer(true);
    return await talk.end("no more shards");
  } catch (error) {
    if (!(error instanceof Unusable)) throw error;
    talk.add(...error.closing);
    return { messages: talk.transcript, mark: { score: null, note: error.message }, ended: error.mishap };
  }
}

class Talk {
  readonly transcript: Message[];
  /** What the assistant is sent. It differs from the transcript only after a consolidation. */
  private context: Message[];
  private mark: Mark | undefined;
  /** Of an attempt that could not be scored. It may have been right, and would then have ended the run. */
  private unknown: Mark | undefined;

  constructor(
    private readonly trial: Trial,
    earlier?: Omit<Played, "ended">,
  ) {
    this.transcript = [...(earlier?.messages ?? [{ role: "system", text: trial.rules.system }])];
    this.context = [...this.transcript];
    this.mark = earlier?.mark;
  }

  add(...messages: Message[]): void {
    this.transcript.push(...messages);
    this.context.push(...messages);
  }

  async inShards(): Promise<Played> {
    const { experiment, instruction, run } = this.trial;
    const user = new SimulatedUser(this.trial);
    for (let turn = 1; turn <= experiment.maxTurns; turn++) {
      const earlier = [...user.said];
      const { text, shards } = await user.speak(this.transcript);
      const sent = run.condition === "snowball" && turn > 1 ? snowballPrompt(earlier, text) : text;
      this.add({ role: "user", text: sent, ...(shards.length > 0 && { log: { shards } }) });
      if (run.condition === "consolidate" && isCheckpoint(turn)) await this.startAfresh(earlier, text);
      await this.answer(!user.hasMore);
      if (!user.hasMore || (this.mark?.score === 1 && !hasFixedTurns(instruction))) return this.end("no more shards");
    }
    return this.end("turn cap");
  }

  private async startAfresh(earlier: string[], latest: string): Promise<void> {
    const text = paragraphs(await consolidate(this.trial, earlier), latest);
    this.transcript.push({ role: "log", name: "sent in place of the history", text });
    this.context = [...this.context.slice(0, 1), { role: "user", text }];
  }

  async answer(isComplete: boolean): Promise<void> {
    const { trial } = this;
    let reply = await replyTo(trial, this.context);
    let classified = await classifyReply(trial, this.transcript, reply, isComplete);
    const isGated = trial.run.condition === "gate" && classified.type === "answer_attempt";
    const sentBack = isGated ? await gate(trial, this.context, reply) : null;
    if (sentBack) {
      this.transcript.push(sentBack.aside);
      reply = sentBack.retry;
      classified = await classifyReply(trial, this.transcript, reply, isComplete);
    }
    const { type, answer } = classified;
    const log: Message["log"] = { responseType: type };
    if (type === "answer_attempt") {
      this.mark = answer === null ? await this.markOfSilence() : await trial.rules.mark(answer, reply);
      if (answer !== null) log.answer = answer;
      if (this.mark.score !== null) log.score = this.mark.score;
      else if (!hasFixedTurns(trial.instruction)) this.unknown = this.mark;
    }
    this.add(...reply.map((message) => (message === reply.at(-1) ? { ...message, log } : message)));
  }

  async end(otherwise: Played["ended"]): Promise<Played> {
    const last = this.mark ?? (await this.markOfSilence());
    const mark = last.score === 1 ? last : (this.unknown ?? last);
    return { messages: this.transcript, mark, ended: mark.score === 1 ? "solved" : otherwise };
  }

  /**
   * A run with no answer scores 0. It is unscored where answers cannot be scored, or those zeros would be the only
   * scores.
   */
  private async markOfSilence(): Promise<Mark> {
    const mark = await this.trial.rules.mark("", []);
    return mark.score === null ? mark : { score: 0, note: "no answer was given" };
  }
}
