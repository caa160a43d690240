// OTLP over HTTP: https://opentelemetry.io/docs/specs/otlp/#otlphttp

import type { IncomingMessage } from "node:http";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { MB, sizeText } from "../../formats/containers/limits.ts";
import { type Fields, isObject } from "../../formats/fields.ts";
import { openTelemetry } from "../../formats/traces/otel/open-telemetry.ts";
import { systemCause } from "../errors.ts";
import type { Receiver } from "../server.ts";
import { warnOnce } from "../terminal.ts";
import { ENCODINGS, type Encoding, JSON_TYPE, PROTOBUF_TYPE } from "./messages.ts";

/** Both before and after it is unpacked. */
export const MAX_BODY = 64 * MB;
/** The bodies held at once, which bounds memory however many exporters there are. */
const MAX_HELD = 2 * MAX_BODY;
const RETRY_SECONDS = 1;

class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const tooLarge = (): Refusal => new Refusal(413, `the body is over ${sizeText(MAX_BODY)}; send smaller batches`);

/** `keep` resolves once a line is safe on disk. Only then are its spans acknowledged. */
export function otlpReceiver(keep: (line: string) => Promise<void>): Receiver {
  let held = 0;
  return async (request, response) => {
    const given = request.headers["content-type"]?.split(";")[0]?.trim().toLowerCase();
    const type = given === JSON_TYPE ? JSON_TYPE : PROTOBUF_TYPE;
    const encoding = ENCODINGS[type] as Encoding;
    let own = 0;
    const hold = (bytes: number): void => {
      own += bytes;
      held += bytes;
      if (held > MAX_HELD && held > own) throw new Refusal(503, "too many requests are under way");
    };
    response.setHeader("Content-Type", type);
    try {
      const signal = signalOf(request);
      if (given !== type) throw new Refusal(415, `the Content-Type must be ${PROTOBUF_TYPE} or ${JSON_TYPE}`);
      const body = await bodyOf(request, hold);
      // An SDK sends all its signals to the one endpoint, and would log an error for each that was refused.
      const { line, rejected } = signal === "traces" ? spansOf(encoding, body) : { line: null, rejected: 0 };
      if (signal === "logs" && body.includes("gen_ai.")) warnOnce(IN_LOGS);
      if (line) await keep(line).catch((error) => Promise.reject(new Refusal(503, error.message)));
      const partialSuccess = { rejectedSpans: String(rejected), errorMessage: NO_IDS };
      if (rejected > 0) warnOnce(NO_IDS);
      response.end(encoding.encode("Response", rejected > 0 ? { partialSuccess } : {}));
    } catch (error) {
      // The exporter went away before its body was whole.
      if (!(error instanceof Refusal)) return request.complete ? Promise.reject(error) : void response.destroy();
      const { status, message } = error;
      warnOnce(`a request was refused with status ${status}: ${message}`);
      if (status === 503) response.setHeader("Retry-After", RETRY_SECONDS);
      if (status === 405) response.setHeader("Allow", "POST");
      // Most exporters read the answer only once they have sent all.
      request.resume();
      response.writeHead(status).end(encoding.encode("Status", { message }));
    } finally {
      held -= own;
    }
  };
}

function signalOf({ url = "", method, headers }: IncomingMessage): string {
  // Browsers send this header with every post, and exporters never do.
  if (headers.origin !== undefined && headers.origin !== `http://${headers.host}`)
    throw new Refusal(403, "a web page of another origin may not send spans");
  const signal = /^\/+v1\/(traces|logs|metrics)\/?(\?|$)/.exec(url)?.[1];
  if (!signal) throw new Refusal(404, "spans go to /v1/traces");
  if (method !== "POST") throw new Refusal(405, "spans are sent with POST");
  return signal;
}

async function bodyOf(request: IncomingMessage, hold: (bytes: number) => void): Promise<Buffer> {
  const packing = request.headers["content-encoding"]?.toLowerCase() || "identity";
  if (packing !== "identity" && packing !== "gzip")
    throw new Refusal(415, "the Content-Encoding must be gzip, or none");
  if (Number(request.headers["content-length"]) > MAX_BODY) throw tooLarge();
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > MAX_BODY) throw tooLarge();
    hold(chunk.length);
    chunks.push(chunk);
  }
  if (packing === "identity" || size === 0) return Buffer.concat(chunks);
  const body = await promisify(gunzip)(Buffer.concat(chunks), { maxOutputLength: MAX_BODY }).catch((error) => {
    throw error.code === "ERR_BUFFER_TOO_LARGE"
      ? tooLarge()
      : new Refusal(400, `the gzip is damaged: ${error.message}`);
  });
  hold(body.length);
  return body;
}

const IN_LOGS = `an app sends its messages as logs, and only spans are kept. ${openTelemetry.captureAdvice}`;
const NO_IDS = "spans with no trace id or no span id were left out";

function listIn(holder: Fields, name: string): Fields[] {
  const list = holder[name] ?? [];
  if (!Array.isArray(list) || !list.every(isObject)) throw new Error(`"${name}" is not a list of objects`);
  return list;
}

/** A request as one line of JSON. Null where it has no spans. */
function spansOf(encoding: Encoding, body: Buffer): { line: string | null; rejected: number } {
  const isId = (id: unknown): boolean => typeof id === "string" && /[^0]/.test(id);
  try {
    const message = encoding.decode(body);
    if ("resource_spans" in message) throw new Error('its names must be in lowerCamelCase, as in "resourceSpans"');
    const resourceSpans = listIn(message, "resourceSpans");
    let [kept, rejected] = [0, 0];
    for (const scope of resourceSpans.flatMap((batch) => listIn(batch, "scopeSpans"))) {
      const all = listIn(scope, "spans");
      const spans = all.filter(({ traceId, spanId }) => isId(traceId) && isId(spanId));
      scope.spans = spans;
      kept += spans.length;
      rejected += all.length - spans.length;
    }
    return { line: kept > 0 ? JSON.stringify({ resourceSpans }) : null, rejected };
  } catch (error) {
    throw new Refusal(400, `the body is not an OTLP request: ${systemCause(error)}`);
  }
}
