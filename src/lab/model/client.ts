import OpenAI, { APIConnectionError, APIError } from "openai";
import { z } from "zod";
import { isObject } from "../../formats/fields.ts";
import type { Budget } from "./budget.ts";
import type { Chat, ChatReply, ChatRequest } from "./chat.ts";
import { baseUrlFault, type Endpoint, ModelError } from "./endpoint.ts";
import { explain } from "./failures.ts";
import { type Answer, askForJson, type JsonRequest } from "./json.ts";
import { Garbled, TimedOut, withRetries } from "./retry.ts";
import { type Body, bodyOf, mostFor, type Optional, refusedIn, replyOf } from "./wire.ts";

/** The library's telemetry headers. Some servers refuse a page's request for carrying them. */
const NO_TELEMETRY = Object.fromEntries(
  ["Arch", "Lang", "OS", "Package-Version", "Retry-Count", "Runtime", "Runtime-Version", "Timeout"].map((name) => [
    `X-Stainless-${name}`,
    null,
  ]),
);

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

export class ModelClient {
  private readonly api: OpenAI;
  /** What the server has refused, and has then answered without. */
  private readonly refused = new Set<Optional>();
  private hasAnswered = false;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly budget: Budget,
  ) {
    const fault = baseUrlFault(endpoint.baseUrl);
    if (fault) throw new ModelError(fault, "run");
    this.api = new Api({
      baseURL: endpoint.baseUrl,
      apiKey: endpoint.apiKey || "none",
      timeout: Math.ceil(2 * endpoint.timeoutSeconds * 1000),
      maxRetries: 0,
      defaultHeaders: { ...NO_TELEMETRY, ...(!endpoint.apiKey && { Authorization: null }) },
      // A redirect would carry the transcript to a host that the user did not name.
      fetchOptions: { redirect: "error" },
      // The key is the user's own, typed into a page that has no server.
      dangerouslyAllowBrowser: true,
    });
  }

  readonly chat: Chat = (request) =>
    this.complete(request, new Set(this.refused)).catch((error) => Promise.reject(explain(error, this.endpoint)));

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
    return withRetries(ask).catch((error) => Promise.reject(explain(error, this.endpoint)));
  }

  private async complete(request: ChatRequest, omitted: Set<Optional>): Promise<ChatReply> {
    if (/[^ -~]/.test(this.endpoint.apiKey)) {
      throw new ModelError("The API key holds a character that no key has. Copy it again.", "run");
    }
    const body = bodyOf(this.endpoint.model, request, omitted);
    try {
      const reply = await withRetries(() => this.call(request, body));
      for (const name of omitted) this.refused.add(name);
      return reply;
    } catch (error) {
      const refused = refusedIn(body, error);
      if (!refused) throw error;
      return this.complete(request, omitted.add(refused));
    }
  }

  /** One request. A call whose answer was lost may still be billed, so it counts for the most that it could use. */
  private async call(request: ChatRequest, body: Body): Promise<ChatReply> {
    const most = mostFor(request, body);
    const outcome = await this.budget.spend(most, () =>
      this.send(request, body).catch((lost: unknown) => {
        const isRefusal = lost instanceof APIError && !GATEWAY_TIMEOUTS.includes(lost.status ?? 0);
        const isFree = lost instanceof APIConnectionError ? !this.hasAnswered : isRefusal;
        return isFree ? Promise.reject(lost) : { ...most, lost };
      }),
    );
    if ("lost" in outcome) throw outcome.lost;
    this.hasAnswered = true;
    return outcome;
  }

  /** The library's own time-out ends with the headers, and some servers send those at once. */
  private async send(request: ChatRequest, body: Body): Promise<ChatReply> {
    const signal = AbortSignal.timeout(Math.ceil(this.endpoint.timeoutSeconds * 1000));
    const completion = await this.api.chat.completions.create(body, { signal }).catch((error) => {
      if (signal.aborted) throw new TimedOut();
      throw error instanceof APIError ? error : new Garbled("it broke off, or is not JSON");
    });
    const reply = replyOf(this.withoutKey(completion), request, body);
    if (!reply) throw new Garbled("it is not a chat completion, or the server broke it off");
    return reply;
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
