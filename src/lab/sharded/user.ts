import { range } from "d3-array";
import { z } from "zod";
import type { Message } from "../../transcript/conversation.ts";
import type { Chance } from "../chance.ts";
import type { Chat } from "../model/chat.ts";
import { askForJson } from "../model/json.ts";
import type { Shard, ShardedInstruction } from "../tasks/instruction.ts";
import { concatPrompt, fullPrompt, hasFixedTurns, turnPrompt } from "../tasks/prompts.ts";
import type { Condition } from "./experiment.ts";
import { jobMessages, USER_JOB } from "./prompts.ts";
import type { Trial } from "./trial.ts";

/** The shards that one turn reveals. */
type Portion = Shard[];

/** The one message of a single-turn condition, else null. */
export function wholeRequest(instruction: ShardedInstruction, condition: Condition, chance: Chance): string | null {
  if (condition === "full") return fullPrompt(instruction);
  if (condition === "concat") return concatPrompt(instruction);
  if (condition !== "shuffle-concat") return null;
  const waiting = instruction.shards.slice(1);
  const shuffled = range(waiting.length).flatMap(() => waiting.splice(chance.between(0, waiting.length), 1));
  return concatPrompt(instruction, [...instruction.shards.slice(0, 1), ...shuffled]);
}

/** The first shard always comes alone. `gradual-N` shares the others evenly among the remaining turns. */
export function portionsOf({ shards }: ShardedInstruction, condition: Condition): Portion[] {
  const turns = Math.min(Number(/^gradual-(\d+)$/.exec(condition)?.[1] ?? Infinity), shards.length);
  const start = (turn: number): number => 1 + Math.ceil((turn * (shards.length - 1)) / (turns - 1));
  return [shards.slice(0, 1), ...range(turns - 1).map((turn) => shards.slice(start(turn), start(turn + 1)))];
}

/** An id that is not hidden, such as -1 or one given before, reveals nothing. */
const ACCEPTED_TURN = z.object({
  shard_id: z.union([z.string(), z.number()]).nullable(),
  message: z.string().trim().min(1),
});

/** Lazy, since building a schema costs more than a scripted turn, which never reads it. */
function wantedTurn(ids: string[]): z.ZodType {
  return z.lazy(() => z.object({ shard_id: z.enum(ids).nullable(), message: z.string() }));
}

/** Reveals one portion a turn at most, and keeps what it has said. */
export class SimulatedUser {
  readonly said: string[] = [];
  private readonly revealed: Portion[] = [];
  private hidden: Portion[];

  constructor(private readonly trial: Trial) {
    this.hidden = portionsOf(trial.instruction, trial.run.condition);
  }

  get hasMore(): boolean {
    return this.hidden.length > 0;
  }

  async speak(transcript: Message[]): Promise<{ text: string; shards: string[] }> {
    const { instruction, user } = this.trial;
    const isFirst = this.said.length === 0;
    const [next = []] = this.hidden;
    const { text, portion } =
      user && !isFirst && !hasFixedTurns(instruction)
        ? await this.choose(user, transcript)
        : { text: turnPrompt(instruction, next, isFirst), portion: next };
    this.said.push(text);
    this.hidden = this.hidden.filter((one) => one !== portion);
    if (portion) this.revealed.push(portion);
    return { text, shards: portion?.map(({ id }) => id) ?? [] };
  }

  private async choose(user: Chat, transcript: Message[]): Promise<{ text: string; portion?: Portion }> {
    const hidden = this.hidden.map(asShard);
    const ids = hidden.map(({ id }) => id);
    // The user is shown its own words, not what snowball made of them.
    const own = [...this.said];
    const conversation = transcript.flatMap(({ role, text }) =>
      role === "user" ? { role, text: own.shift() ?? text } : role === "assistant" && text ? { role, text } : [],
    );
    const { value } = await askForJson(user, {
      messages: jobMessages(USER_JOB, { conversation, revealed: this.revealed.map(asShard), hidden }),
      temperature: this.trial.run.temperatures.user,
      maxTokens: this.trial.experiment.maxTokens,
      role: "simulated user",
      wanted: wantedTurn(ids),
      accepted: ACCEPTED_TURN,
    });
    return { text: value.message, portion: this.hidden[ids.indexOf(String(value.shard_id))] };
  }
}

function asShard(portion: Portion): Shard {
  return { id: portion[0]?.id ?? "", text: portion.map(({ text }) => text).join("\n") };
}
