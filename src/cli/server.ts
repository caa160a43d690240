import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type IncomingMessage, type RequestListener, type Server, type ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import open from "open";
import sirv from "sirv";
import type { Chunks } from "../formats/json/values.ts";
import { systemCause, UsageError } from "./errors.ts";
import { print, warn } from "./terminal.ts";

/** A browser keeps its storage by address, so the port stays the same from one start to the next. */
export const DEFAULT_PORT = 4747;
const SPARE_PORTS = 20;
const HOST = "127.0.0.1";
const APP = fileURLToPath(new URL("../../app", import.meta.url));
/** Node's own five seconds are just the pause between an exporter's batches, which would then meet a closing socket. */
const KEEP_ALIVE_MS = 120_000;

export interface ServerOptions {
  port?: number;
  open: boolean;
}

/** Answers the page that knows the launch. `route` is the rest of the path. */
export type Offer = (route: string, query: URLSearchParams, response: ServerResponse) => Promise<void>;

/** Answers any program on this machine, under `/v1/`. */
export type Receiver = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

export function sendJson(response: ServerResponse, value: unknown): void {
  response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify(value));
}

export function sendBytes(response: ServerResponse, bytes: Chunks): Promise<void> {
  return pipeline(bytes, response.writeHead(200, { "Content-Type": "application/octet-stream" }));
}

/** Serves the workbench on loopback, and prints its address. */
export async function startServer(
  options: ServerOptions,
  offer?: Offer,
  receiver?: Receiver,
): Promise<{ server: Server; origin: string }> {
  if (!existsSync(APP)) throw new UsageError('the workbench is not built; run "npm run build"');
  const launch = randomUUID();
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, handler(launch, offer, receiver));
  const origin = `http://${HOST}:${await listen(server, options.port)}`;
  const url = `${origin}/${offer ? `?launch=${launch}` : ""}`;
  await print(url);
  warn("the workbench is running; press Ctrl+C to stop it");
  if (options.open) await open(url).catch(() => warn("no browser could be started; open the address yourself"));
  return { server, origin };
}

/** `launch` is in the address that the command opens, and nowhere else: other programs and users can reach the port. */
function handler(launch: string, offer?: Offer, receiver?: Receiver): RequestListener {
  const app = sirv(APP, { etag: true, setHeaders: (response) => response.setHeader("Cache-Control", "no-cache") });
  return (request, response) => {
    const { url = "", headers } = request;
    const [, given, route = "", query] = /^\/preload\/([^/]*)\/?([^?]*)(.*)/.exec(url) ?? [];
    const fail = (error: NodeJS.ErrnoException): void => {
      if (error.code !== "ERR_STREAM_PREMATURE_CLOSE") warn(`a request failed: ${systemCause(error)}`);
      response.destroy();
    };
    // Another site can point its own name at this address. The Host header gives it away.
    if (!/^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/.test(headers.host ?? "")) {
      response.writeHead(403).end("Turnscope answers only to localhost.");
    } else if (receiver && /^\/+v1\//.test(url)) receiver(request, response).catch(fail);
    else if (given === undefined) app(request, response);
    else if (given !== launch || !offer) {
      response.writeHead(403).end("Open the address that the turnscope command printed.");
    } else {
      response.setHeader("Cache-Control", "no-store").setHeader("Cross-Origin-Resource-Policy", "same-origin");
      offer(route, new URLSearchParams(query), response).catch(fail);
    }
  };
}

async function listen(server: Server, asked: number | undefined): Promise<number> {
  for (let port = asked ?? DEFAULT_PORT; ; port++) {
    try {
      await once(server.listen(port, HOST), "listening");
    } catch (error) {
      if (asked === undefined && port < DEFAULT_PORT + SPARE_PORTS) continue;
      throw new UsageError(`port ${port}: ${systemCause(error)}; choose another with --port`);
    }
    if (asked === undefined && port !== DEFAULT_PORT) {
      warn(
        `port ${DEFAULT_PORT} is taken. The browser keeps data by address, so earlier imports will not show at this one`,
      );
    }
    const address = server.address();
    return typeof address === "object" && address ? address.port : port;
  }
}
