// The token budget of a run. The limit holds as long as the server keeps to the reply length that it is given.

import { sum } from "d3-array";
import type { ChatMessage } from "./chat.ts";
import { ModelError, NO_USAGE, type Usage } from "./endpoint.ts";

const BYTES_A_TOKEN = 4;
/** More than any chat template wraps around a message. */
const TEMPLATE_TOKENS = 64;
const encoder = new TextEncoder();

export const OVER_BUDGET = "The next call could go over the token budget.";

export type Tokens = Pick<Usage, "inputTokens" | "outputTokens">;

function bytesOf(messages: ChatMessage[]): number {
  return sum(messages, (message) => {
    const calls = "tool_calls" in message ? JSON.stringify(message.tool_calls) : "";
    return encoder.encode(message.content + calls).length;
  });
}

export function likelyTokens(messages: ChatMessage[]): number {
  return Math.ceil(bytesOf(messages) / BYTES_A_TOKEN);
}

/** No tokenizer spends more than one token on a byte. */
export function mostTokens(messages: ChatMessage[], maxOutput: number): number {
  return bytesOf(messages) + messages.length * TEMPLATE_TOKENS + maxOutput;
}

export function tokensOf({ inputTokens, outputTokens }: Tokens): number {
  return inputTokens + outputTokens;
}

/** What counts against a budget. */
export function heldTokens(usage: Usage): number {
  return tokensOf(usage) + (usage.reservedTokens ?? 0);
}

/** Stores the spending, so that the budget still holds after the process is killed. */
interface Account {
  spent: Usage;
  recordSpending(spent: Usage): Promise<void>;
}

/** A hard limit on tokens: a call starts only if the most that it could use still fits. */
export class Budget {
  readonly used: Usage;
  /** Each call under way, with the most that it could use. */
  private readonly running = new Map<Promise<void>, Tokens>();
  private recorded = Promise.resolve();

  constructor(
    private readonly limit = Infinity,
    private readonly account?: Account,
  ) {
    this.used = { ...(account?.spent ?? NO_USAGE) };
  }

  /** A call that throws costs nothing, unless it `mayBeBilled`: the most that it could use then stays reserved. */
  async spend<Result extends Tokens>(
    most: Tokens,
    call: () => Promise<Result>,
    mayBeBilled?: (error: unknown) => boolean,
  ): Promise<Result> {
    while (heldTokens(this.committed()) + tokensOf(most) > this.limit) {
      if (this.running.size === 0) throw new ModelError(OVER_BUDGET, "run");
      await Promise.race(this.running.keys());
    }
    let release = (): void => {};
    const settled = new Promise<void>((resolve) => {
      release = resolve;
    });
    this.running.set(settled, most);
    try {
      await this.record();
      const result = await call().catch((error: unknown) => {
        if (mayBeBilled?.(error)) this.used.reservedTokens = (this.used.reservedTokens ?? 0) + tokensOf(most);
        throw error;
      });
      this.used.calls++;
      this.used.inputTokens += result.inputTokens;
      this.used.outputTokens += result.outputTokens;
      return result;
    } finally {
      this.running.delete(settled);
      release();
      await this.record();
    }
  }

  /** What will have been spent at worst, if the process is killed at this moment. */
  private committed(): Usage {
    return { ...this.used, reservedTokens: (this.used.reservedTokens ?? 0) + sum(this.running.values(), tokensOf) };
  }

  /** Once a write has failed, so does every later call: spending that is not recorded has no limit. */
  private record(): Promise<void> {
    this.recorded = this.recorded.then(() =>
      this.account?.recordSpending(this.committed()).catch((error: Error) => {
        throw new ModelError(`Spending could not be recorded: ${error.message}`, "run");
      }),
    );
    return this.recorded;
  }
}
