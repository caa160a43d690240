import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import open from "open";
import sirv from "sirv";
import { whyNotImported } from "../formats/glance.ts";
import { systemCause, UsageError } from "./errors.ts";
import { type FileInput, findInputs } from "./inputs.ts";
import { reportProblem } from "./reading.ts";
import { print, warn } from "./terminal.ts";

/** A browser keeps its storage by address, so the port stays the same from one start to the next. */
export const DEFAULT_PORT = 4747;
const SPARE_PORTS = 20;
const HOST = "127.0.0.1";
const APP = fileURLToPath(new URL("../../app", import.meta.url));

interface Offered {
  name: string;
  open(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

export async function serveCommand(paths: string[], options: { port?: number; open: boolean }): Promise<void> {
  if (!existsSync(APP)) throw new UsageError('the workbench is not built; run "npm run build"');
  const files: Offered[] = [];
  let mappable = false;
  for (const path of paths) {
    for (const input of await findInputs([path], reportProblem)) {
      // A file that was named is served whatever it holds, since the page can map it.
      const problems = input.name === path || input.size === null ? null : await whyNotImported(input);
      if (!problems) files.push(await offer(path, input));
      else if (problems[0]) reportProblem(problems[0]);
      mappable ||= problems?.[0]?.remedy === "mapping";
    }
  }
  if (mappable) warn("to map a file in the page, name it by itself: of a folder, only what can be read is served");
  if (paths.length > 0 && files.length === 0) throw new UsageError(`no files to import in ${paths.join(", ")}`);
  const launch = randomUUID();
  const server = createServer(handler(files, launch));
  const url = `http://${HOST}:${await listen(server, options.port)}/${files.length > 0 ? `?launch=${launch}` : ""}`;
  await print(url);
  warn("the workbench is running; press Ctrl+C to stop it");
  if (options.open) await open(url).catch(() => warn("no browser could be started; open the address yourself"));
}

/** Names a file as dropping it, or its folder, on the page would. */
async function offer(typed: string, { name: path, size, open: read }: FileInput): Promise<Offered> {
  if (size !== null) return { name: relative(dirname(resolve(typed)), path).replaceAll(sep, "/"), open: read };
  const bytes = await buffer(read());
  return { name: basename(path), open: () => [bytes] };
}

/** `launch` is in the address that the command opens, and nowhere else: other programs and users can reach the port. */
function handler(files: Offered[], launch: string): RequestListener {
  const app = sirv(APP, { etag: true, setHeaders: (response) => response.setHeader("Cache-Control", "no-cache") });
  const preload = JSON.stringify({ files: files.map(({ name }) => name) });
  return (request, response) => {
    // Another site can point its own name at this address. The Host header gives it away.
    if (!/^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/.test(request.headers.host ?? "")) {
      response.writeHead(403).end("Turnscope answers only to localhost.");
      return;
    }
    const [, given, wanted] = /^\/preload\/([^/]*)\/?(.*)/.exec(request.url ?? "") ?? [];
    const file = files[Number(wanted)];
    if (given !== undefined && given !== launch) {
      response.writeHead(403).end("Open the address that the turnscope command printed.");
    } else if (wanted === "") {
      response.writeHead(200, { "Content-Type": "application/json", "Cache-Control": "no-store" }).end(preload);
    } else if (file) {
      response.writeHead(200, {
        "Content-Type": "application/octet-stream",
        "Cache-Control": "no-store",
        "Cross-Origin-Resource-Policy": "same-origin",
      });
      pipeline(file.open(), response).catch((error) => warn(`${file.name}: ${systemCause(error)}`));
    } else app(request, response);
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
