/** An OpenAI-compatible server and a model on it. */
export interface Endpoint {
  baseUrl: string;
  model: string;
  /** Empty for a server that needs none. */
  apiKey: string;
  timeoutSeconds: number;
}

export const DEFAULT_TIMEOUT_SECONDS = 120;
export const DEFAULT_CONCURRENCY = 4;

export interface Usage {
  calls: number;
  inputTokens: number;
  outputTokens: number;
  /** The most that calls with no answer could have used. It counts against a budget, though it may never be billed. */
  reservedTokens?: number;
}

export const NO_USAGE: Readonly<Usage> = { calls: 0, inputTokens: 0, outputTokens: 0 };

/** A call that gave no usable answer. */
export class ModelError extends Error {
  constructor(
    message: string,
    /**
     * Whose fault it is. With `run`, every further call would fail the same way. With `item`, only this request may be
     * at fault.
     */
    readonly scope: "run" | "server" | "item",
  ) {
    super(message);
  }
}

/** The host that transcripts would go to, or null where the text is no HTTP address. */
export function hostOf(baseUrl: string): string | null {
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : null;
  return url && /^https?:$/.test(url.protocol) ? url.host : null;
}

/** Why the text cannot be a base URL, or null. It is stored with a run and printed in commands, so it may hold no secret. */
export function baseUrlFault(baseUrl: string): string | null {
  if (!hostOf(baseUrl)) return "The base URL must start with http:// or https://.";
  const { username, password, searchParams } = new URL(baseUrl);
  return username || password || [...searchParams.keys()].some((name) => name !== "api-version")
    ? "The base URL takes no password and no query but Azure's api-version. Give the API key by itself."
    : null;
}
