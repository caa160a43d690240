import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import { whyNotImported } from "../formats/glance.ts";
import type { Chunks } from "../formats/json/values.ts";
import { UsageError } from "./errors.ts";
import { droppedName, type FileInput, findInputs } from "./inputs.ts";
import { reportProblem } from "./reading.ts";
import { type Offer, type ServerOptions, sendBytes, sendJson, startServer } from "./server.ts";
import { warn } from "./terminal.ts";
import type { Watching } from "./watch/offer.ts";

interface Offered {
  name: string;
  open(): Chunks;
}

export interface ServeOptions extends ServerOptions {
  checks?: string[];
}

export async function serveCommand(paths: string[], options: ServeOptions & { watch?: boolean }): Promise<void> {
  const watching = options.watch ? await (await import("./watch/offer.ts")).watchingOffer(paths) : undefined;
  const once = [...(options.checks ?? []), ...(watching ? [] : paths)];
  await startServer(options, watching || once.length > 0 ? await offerOf(once, watching) : undefined);
}

/** The files under `paths` are given once, and beside them what is watched. */
export async function offerOf(paths: string[], watching?: Watching): Promise<Offer> {
  const files: Offered[] = [];
  let mappable = false;
  for (const path of paths) {
    for (const input of await findInputs([path], reportProblem)) {
      // A file that was named is served whatever it holds, since the page can map it.
      const problems = input.name === path || input.size === null ? null : await whyNotImported(input);
      if (!problems) files.push(await offered(path, input));
      else if (problems[0]) reportProblem(problems[0]);
      mappable ||= problems?.[0]?.remedy === "mapping";
    }
  }
  if (mappable) warn("to map a file in the page, name it by itself: of a folder, only what can be read is served");
  if (paths.length > 0 && files.length === 0) throw new UsageError(`no files to import in ${paths.join(", ")}`);
  return async (route, query, response) => {
    const file = files[Number(route)];
    if (route === "") sendJson(response, { files: files.map(({ name }) => name), watch: watching?.watch });
    else if (file) await sendBytes(response, file.open());
    else if (watching) await watching.offer(route, query, response);
    else response.writeHead(404).end();
  };
}

async function offered(typed: string, { name: path, size, open }: FileInput): Promise<Offered> {
  if (size !== null) return { name: droppedName(typed, path), open };
  const bytes = await buffer(open());
  return { name: basename(path), open: () => [bytes] };
}
