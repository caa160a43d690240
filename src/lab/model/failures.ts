import { APIConnectionError, APIError } from "openai";
import { MISHAPS, type Mishap, MORE_CONTEXT } from "../../transcript/mishap.ts";
import { type Endpoint, hostOf, ModelError } from "./endpoint.ts";
import { Unusable } from "./unusable.ts";

/** The whole answer, body too, did not arrive in time. */
export class TimedOut extends Error {}

/** What arrived is not a completion. */
export class Garbled extends Error {}

/** An error in a reply of status 200, as gateways send once a model has begun. Its status is the error's own code. */
export class ErrorInReply extends APIError {}

const MAX_DETAIL = 240;
/** Gateways tend to answer an unknown model with status 400. */
const NO_MODEL = /(invalid|unknown|not a valid|no such) model|model\b.{0,80}(not found|not exist)/i;

/** Providers give these under many statuses, so they are told by their words. The first that matches stands. */
const MEANINGS: [Mishap | "no_credit", RegExp][] = [
  [
    "no_credit",
    /credit balance|insufficient.(balance|credit|funds|quota)|out of credit|billing.hard.limit|API usage limits/i,
  ],
  [
    "context_limit",
    /context.(length|window|size)|(prompt|input) is too long|maximum (prompt|model) length|input token count.{0,30}exceeds|exceeded model token limit/i,
  ],
  ["content_filter", /content.(filter|policy|management policy|exists risk)|was flagged|inappropriate content/i],
  ["call_error", /tool_use_failed|malformed.function.call|(failed to parse|error parsing) tool call/i],
];

export function meaningOf(error: APIError): Mishap | "no_credit" | undefined {
  if (error.status === 402) return "no_credit";
  const meaning = MEANINGS.find(([, words]) => words.test(`${error.code} ${error.message}`))?.[0];
  // A rate limit's advice may speak of the context too.
  return error.status === 429 && meaning !== "no_credit" ? undefined : meaning;
}

/** Says in plain words why a call failed. Servers echo keys in their errors, so the key is taken out. */
export function explain(error: unknown, { baseUrl, model, apiKey, timeoutSeconds }: Endpoint): ModelError {
  if (error instanceof ModelError) return error;
  const host = hostOf(baseUrl);
  const text = error instanceof Error ? error.message : String(error);
  const detail = (apiKey ? text.replaceAll(apiKey, "[key]") : text).slice(0, MAX_DETAIL);
  if (error instanceof TimedOut) return new ModelError(`${host} gave no answer in ${timeoutSeconds} s.`, "server");
  if (error instanceof APIConnectionError) return new ModelError(`${host} could not be reached.${corsHint()}`, "run");
  if (!(error instanceof APIError))
    return new ModelError(`${host} sent an answer that could not be read (${detail}).`, "server");
  const meaning = meaningOf(error);
  if (meaning === "no_credit") return new ModelError(`The account at ${host} is out of credit (${detail}).`, "run");
  if (meaning) {
    const advice = meaning === "context_limit" ? ` ${MORE_CONTEXT}` : "";
    return new Unusable(meaning, `The conversation was ${MISHAPS[meaning]} (${detail}).${advice}`);
  }
  if (error.status === 401)
    return new ModelError(`${host} ${apiKey ? "refused the API key" : "needs an API key"} (status 401).`, "run");
  // The key is one cause of several: so are the country, the model and the page's address.
  if (error.status === 403) return new ModelError(`${host} refused access (${detail}).`, "run");
  if (error.status === 404 || error.code === "model_not_found" || (error.status === 400 && NO_MODEL.test(text))) {
    return new ModelError(
      `${host} has no model "${model}", or the base URL is wrong; it usually ends in /v1 (${detail}).`,
      "run",
    );
  }
  if (error.status === 429) return new ModelError(`${host} kept limiting the rate (${detail}).`, "server");
  if (error instanceof ErrorInReply) return new ModelError(`${host} answered with an error (${detail}).`, "run");
  return new ModelError(`${host} failed (${detail}).`, [400, 413, 422].includes(error.status ?? 0) ? "item" : "server");
}

/** A browser reports a refusal under CORS exactly as it does a server that is down. */
function corsHint(): string {
  return "location" in globalThis
    ? " Either it is not running, or it does not accept calls from a web page (CORS). Allow this page's address on the server, or use the turnscope command, which CORS does not affect."
    : "";
}
