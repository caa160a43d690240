import { APIConnectionError, APIError } from "openai";
import { ErrorInReply, Garbled, meaningOf, TimedOut } from "./failures.ts";

const FAILURE_WAITS_MS = [500, 1000, 2000];
/** Most limits count by the minute, so these outlast two. */
const RATE_WAITS_MS = [2000, 4000, 8000, 16_000, 32_000, 60_000];
/** A longer wait is for a daily quota. The run stops instead, and can be resumed. */
const MAX_WAIT_MS = 300_000;
/** A longer wait would look like a run that hangs. */
const SILENT_WAIT_MS = 3000;

function waitsFor(error: unknown): number[] {
  if (error instanceof TimedOut || error instanceof Garbled || error instanceof APIConnectionError)
    return FAILURE_WAITS_MS;
  if (!(error instanceof APIError) || meaningOf(error)) return [];
  const { status = error instanceof ErrorInReply ? 500 : 0 } = error;
  return status === 429 ? RATE_WAITS_MS : status === 408 || status >= 500 ? FAILURE_WAITS_MS : [];
}

/** In milliseconds, and 0 where the server asks for none. */
export function askedWait(error: unknown): number {
  if (!(error instanceof APIError)) return 0;
  const headers: Headers | undefined = error.headers;
  // A number of seconds, or a date. Gemini gives it in the body.
  const after =
    headers?.get("retry-after") ?? /"retryDelay":"([\d.]+)s"/.exec(JSON.stringify(error.error ?? ""))?.[1] ?? "";
  const wait = Number.isNaN(Number(after)) ? Date.parse(after) - Date.now() : 1000 * Number(after);
  return Math.max(0, Number(headers?.get("retry-after-ms")) || wait || 0);
}

/** The library can retry too, but its tries would go round the budget. */
export async function withRetries<Result>(
  call: () => Promise<Result>,
  onWait: (seconds: number, isRateLimit: boolean) => void,
): Promise<Result> {
  const tries = new Map<number[], number>();
  for (;;) {
    try {
      return await call();
    } catch (error) {
      const waits = waitsFor(error);
      const tried = tries.get(waits) ?? 0;
      const usual = waits[tried];
      const wait = usual && (askedWait(error) || usual);
      if (!wait || wait > MAX_WAIT_MS) throw error;
      tries.set(waits, tried + 1);
      const isRateLimit = waits === RATE_WAITS_MS;
      if (isRateLimit || wait > SILENT_WAIT_MS) onWait(Math.ceil(wait / 1000), isRateLimit);
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
}
