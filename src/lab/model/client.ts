import OpenAI, { APIConnectionError, APIError } from "openai";
import { z } from "zod";
import { isObject } from "../../formats/fields.ts";
import { MORE_CONTEXT } from "../../transcript/mishap.ts";
import { addressOf } from "./address.ts";
import { type Budget, OVER_BUDGET } from "./budget.ts";
import type { Chat, ChatReply, ChatRequest } from "./chat.ts";
import { baseUrlFault, type Endpoint, hostOf, ModelError } from "./endpoint.ts";
import { explain, Garbled, TimedOut } from "./failures.ts";
import { type Answer, askForJson, type JsonRequest } from "./json.ts";
import { withRetries } from "./retry.ts";
import { TruncationWatch } from "./truncation.ts";
import { Unusable } from "./unusable.ts";
import { announceWait } from "./waits.ts";
import { type Body, bodyOf, countedInput, errorIn, mostFor, type Quirk, quirkIn, replyOf } from "./wire.ts";

/** A shorter key is a placeholder for a local server, such as "none" or "lm-studio", and may be a word of any reply. */
const SHORTEST_SECRET = 10;

/** A gateway's time-outs. The model behind it may have gone on to the end. */
const GATEWAY_TIMEOUTS = [504, 524];

const EMBEDDINGS = z.object({
  data: z.array(z.object({ index: z.number().default(0), embedding: z.array(z.number()).min(1) })),
});

/** The library looks for an error under `error` alone. Mistral's is the body itself, and Gemini's stands in a list. */
class Api extends OpenAI {
  protected override makeStatusError(
    status: number,
    body: unknown,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    const [first] = [body].flat();
    const error = isObject(first) ? (first.error ?? first) : first;
    return super.makeStatusError(status, { error }, text, headers);
  }
}

type Received = ChatReply & { counted: number };

export class ModelClient {
  private readonly api: OpenAI;
  /** The server's quirks. One is remembered only after a call that allowed for it has succeeded. */
  private readonly quirks = new Set<Quirk>();
  private readonly truncation = new TruncationWatch();
  /** Whether the last call that ended reached the server. */
  private isUp = false;
  /** Why the last call that ended got no answer, if it may have been billed. */
  private lost: unknown;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly budget: Budget,
  ) {
    const fault = baseUrlFault(endpoint.baseUrl);
    if (fault) throw new ModelError(fault, "run");
    this.api = new Api({
      ...addressOf(endpoint),
      apiKey: endpoint.apiKey || "none",
      timeout: Math.ceil(2 * endpoint.timeoutSeconds * 1000),
      maxRetries: 0,
      // A redirect would carry the transcript to a host that the user did not name.
      fetchOptions: { redirect: "error" },
      // The key is the user's own, typed into a page that has no server.
      dangerouslyAllowBrowser: true,
    });
  }

  readonly chat: Chat = (request) =>
    this.complete(request, new Set(this.quirks)).catch((error) => Promise.reject(this.explain(error)));

  askForJson<Value>(request: JsonRequest<Value>): Promise<Answer<Value>> {
    return askForJson(this.chat, request);
  }

  /** A vector for each text. The caller has counted what it sends, so this takes nothing from the budget. */
  async embed(input: string[]): Promise<number[][]> {
    const ask = async (): Promise<number[][]> => {
      // Left to itself the library asks for base64, which some servers answer with plain numbers.
      const body = { model: this.endpoint.model, input, encoding_format: "float" as const };
      const { data } = EMBEDDINGS.safeParse(await this.api.embeddings.create(body));
      if (data?.data.length !== input.length) throw new Garbled("it does not hold an embedding for each text");
      return data.data.sort((a, b) => a.index - b.index).map(({ embedding }) => embedding);
    };
    return this.withRetries(ask).catch((error) => Promise.reject(this.explain(error)));
  }

  private async complete(request: ChatRequest, quirks: Set<Quirk>): Promise<ChatReply> {
    if (/[^ -~]/.test(this.endpoint.apiKey)) {
      throw new ModelError("The API key holds a character that no key has. Copy it again.", "run");
    }
    const body = bodyOf(this.endpoint.model, request, quirks);
    try {
      const { counted, ...reply } = await this.withRetries(() => this.call(request, body));
      for (const quirk of quirks) this.quirks.add(quirk);
      if (counted > 0 && (await this.truncation.wasCutDown(request, counted))) {
        const cause = "The server dropped part of the conversation in silence: its count of input tokens fell short.";
        throw new Unusable("silent_context_limit", `${cause} ${MORE_CONTEXT}`);
      }
      return reply;
    } catch (error) {
      const quirk = quirkIn(body, error);
      if (!quirk || quirks.has(quirk)) throw error;
      return this.complete(request, quirks.add(quirk));
    }
  }

  private withRetries<Result>(call: () => Promise<Result>): Promise<Result> {
    const host = hostOf(this.endpoint.baseUrl) ?? "";
    return withRetries(call, (seconds, isRateLimit) => announceWait({ host, seconds, isRateLimit }));
  }

  /** Unanswered calls use up the budget. The real fault is then the server's, so that is what the user is told. */
  private explain(error: unknown): ModelError {
    const explained = explain(error, this.endpoint);
    if (explained.message !== OVER_BUDGET || !this.lost) return explained;
    const { message } = explain(this.lost, this.endpoint);
    return new ModelError(this.lost instanceof APIConnectionError ? message : `${message} ${OVER_BUDGET}`, "run");
  }

  /** One request. A call whose answer was lost may still be billed, unless the server was already down. */
  private call(request: ChatRequest, body: Body): Promise<Received> {
    let wasUp = false;
    const send = (): Promise<Received> => {
      wasUp = this.isUp;
      return this.send(request, body);
    };
    return this.budget.spend(mostFor(request, body), send, (error) => {
      const isRefusal = error instanceof APIError && !GATEWAY_TIMEOUTS.includes(error.status ?? 0);
      const isDown = error instanceof APIConnectionError;
      if (isDown) this.isUp = false;
      const mayBeBilled = isDown ? wasUp : !isRefusal;
      if (mayBeBilled) this.lost = error;
      return mayBeBilled;
    });
  }

  /** The library's own time-out ends with the headers, and some servers send those at once. */
  private async send(request: ChatRequest, body: Body): Promise<Received> {
    const signal = AbortSignal.timeout(Math.ceil(this.endpoint.timeoutSeconds * 1000));
    const answer = await this.api.chat.completions.create(body, { signal }).catch((error) => {
      if (signal.aborted) throw new TimedOut();
      throw error instanceof APIError ? error : new Garbled("it broke off, or is not JSON");
    });
    const completion = this.withoutKey(answer);
    const error = errorIn(completion);
    if (error) throw error;
    const reply = replyOf(completion, request, body);
    if (!reply) throw new Garbled("it is not a chat completion, or the server broke it off");
    this.isUp = true;
    this.lost = undefined;
    return { ...reply, counted: countedInput(completion) };
  }

  /** A server can echo the key in a reply, which would carry it into a transcript. */
  private withoutKey(completion: unknown): unknown {
    const { apiKey } = this.endpoint;
    if (apiKey.length < SHORTEST_SECRET) return completion;
    return JSON.parse(JSON.stringify(completion ?? null), (_, value) =>
      typeof value === "string" ? value.replaceAll(apiKey, "[key]") : value,
    );
  }
}
