import { z } from "zod";
import type { Chat } from "../../model/chat.ts";
import { ModelError } from "../../model/endpoint.ts";
import { askForJson } from "../../model/json.ts";
import type { SearchProblem } from "../search/rollouts.ts";
import type { ImaginedExchange } from "./advice.ts";
import { OPEN_ACTS, type OpenAct, OUTCOMES, STANDINGS, type Standing, TURN_COST } from "./open-task.ts";
import { type Brief, exchangePrompt } from "./prompts.ts";

const EXCHANGE_TOKENS = 600;
const LONGEST_MESSAGE = 700;
const FAILURES_IN_A_ROW = 3;
const ALL_ACTS = Object.keys(OPEN_ACTS) as OpenAct[];

const message = z.string().min(1).max(LONGEST_MESSAGE);
const wanted = z.object({ assistant: message, user: message, standing: z.enum(STANDINGS) });
const accepted = z.object({
  assistant: z.string().trim().min(1),
  user: z.string().trim(),
  standing: z.string().trim().toLowerCase().pipe(z.enum(STANDINGS)),
});

interface Continuation {
  exchanges: ImaginedExchange[];
  standing: Standing;
}

interface Scene {
  brief: Brief;
  /** The most exchanges in a rollout. */
  depth: number;
  /** With no earlier reply there is nothing to correct. */
  hasReplied: boolean;
}

/** A model imagines each exchange. It is also the search's signal: a failure stops it, and is never a low reward. */
export class OpenProblem implements SearchProblem<Continuation, OpenAct> {
  readonly start: Continuation = { exchanges: [], standing: "same" };
  /** Exchanges that gave nothing usable, and were asked for again. */
  readonly faults: string[] = [];
  stoppedBy: string | null = null;

  constructor(
    private readonly chat: Chat,
    private readonly scene: Scene,
  ) {}

  get aborted(): boolean {
    return this.stoppedBy !== null;
  }

  legal({ exchanges, standing }: Continuation): OpenAct[] {
    if (OUTCOMES[standing].ends || exchanges.length >= this.scene.depth) return [];
    return ALL_ACTS.filter((act) => act !== "correct" || this.scene.hasReplied || exchanges.length > 0);
  }

  phase({ exchanges }: Continuation): string {
    return `turn ${exchanges.length + 1}`;
  }

  reward({ exchanges, standing }: Continuation): number {
    return OUTCOMES[standing].worth - TURN_COST * exchanges.length;
  }

  async step(state: Continuation, act: OpenAct): Promise<Continuation> {
    const messages = exchangePrompt(this.scene.brief, state.exchanges, act);
    const request = { messages, wanted, accepted, maxTokens: EXCHANGE_TOKENS, temperature: 1 };
    for (let failures = 1; !this.aborted; failures++) {
      try {
        const { assistant, user, standing } = (await askForJson(this.chat, request)).value;
        return { exchanges: [...state.exchanges, { act, assistant, user }], standing };
      } catch (error) {
        if (!(error instanceof ModelError)) throw error;
        if (error.scope !== "item") this.stoppedBy = error.message;
        else if (failures < FAILURES_IN_A_ROW) this.faults.push(error.message);
        else this.stoppedBy = `${failures} exchanges in a row failed. ${error.message}`;
      }
    }
    return state;
  }
}
