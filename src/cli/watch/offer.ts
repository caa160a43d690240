import { createHash } from "node:crypto";
import { open, stat } from "node:fs/promises";
import type { ServerResponse } from "node:http";
import { basename, resolve } from "node:path";
import { EXTENT_HEADER, type Wanted, type Watch } from "../../engine/watch/feed.ts";
import { systemCause, UsageError } from "../errors.ts";
import { type Offer, sendBytes, sendJson } from "../server.ts";
import { extentOf } from "./extent.ts";
import { WatchedPaths } from "./watched-paths.ts";

export interface Watching {
  watch: Watch;
  offer: Offer;
}

/** Offers the page the files under some paths, and then what is added to them. */
export async function watchingOffer(paths: string[], collects = false): Promise<Watching> {
  if (paths.length === 0) throw new UsageError("--watch needs a file or folder to watch");
  for (const path of paths) {
    const fail = (cause: string): Promise<never> => Promise.reject(new UsageError(`${path}: ${cause}`));
    const stats = path === "-" ? null : await stat(path).catch((error) => fail(systemCause(error)));
    if (!stats?.isFile() && !stats?.isDirectory()) await fail("a stream cannot be watched; write it to a file");
  }
  const roots = paths.map((path) => resolve(path));
  const source = createHash("sha256").update(roots.toSorted().join("\0")).digest("hex").slice(0, 16);
  const name = basename(roots[0] ?? "") + (roots.length > 1 ? ` and ${roots.length - 1} more` : "");
  const watched = new WatchedPaths(paths);
  const offer: Offer = async (route, query, response) => {
    const file = query.get("name") ?? "";
    if (route === "related") sendJson(response, await watched.relatedTo(file));
    else if (route === "bytes") await sendExtent(response, watched.pathOf(file), file, query);
    else {
      const gone = new AbortController();
      response.on("close", () => gone.abort());
      sendJson(response, await watched.changedSince(Number(query.get("after")), gone.signal));
    }
  };
  return { watch: { source, name, collects }, offer };
}

async function sendExtent(
  response: ServerResponse,
  path: string | undefined,
  name: string,
  query: URLSearchParams,
): Promise<void> {
  const file = path !== undefined && (await open(path).catch(() => null));
  // It has gone since it was listed, and the next listing will say so.
  if (!file) return void response.writeHead(204).end();
  try {
    const wanted: Wanted = JSON.parse(query.get("wanted") ?? "{}");
    const extent = await extentOf(file, name, wanted);
    const { start, end } = extent;
    response.setHeader(EXTENT_HEADER, encodeURIComponent(JSON.stringify(extent)));
    const range = { start, end: end - 1, autoClose: false, highWaterMark: 1 << 20 };
    await sendBytes(response, end > start ? file.createReadStream(range) : []);
  } finally {
    await file.close();
  }
}
