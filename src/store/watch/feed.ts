import { EXTENT_HEADER, type Extent, type Listing, type Wanted } from "../../engine/watch/feed.ts";
import { chunksOf } from "../files.ts";

export interface Fetched extends Extent {
  blob: Blob;
  /** How many line breaks the blob holds, in JSONL. */
  lines: number;
}

/** The files that the command watches. */
export interface Feed {
  /** Waits for a while if nothing has changed since that revision. */
  list(revision: number): Promise<Listing>;
  /** Null where the file has gone. */
  read(name: string, wanted?: Wanted): Promise<Fetched | null>;
  /** The files that may hold parts of this one's session. */
  related(name: string): Promise<string[]>;
}

export const DELETED = "Its dataset was deleted.";
const COMMAND_GONE = "The turnscope command has stopped. Start it again, and open the address that it prints.";

/** A laptop that wakes or changes its network drops requests, even on loopback. */
const ATTEMPTS = 3;
const PAUSE_MS = 500;
const NEWLINE = 0x0a;

export function feedAt(base: string, signal?: AbortSignal): Feed {
  async function ask<Result>(
    route: string,
    query: Record<string, string>,
    read: (response: Response) => Promise<Result>,
  ): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      try {
        const response = await fetch(`${base}${route}?${new URLSearchParams(query)}`, { signal });
        if (response.ok) return await read(response);
      } catch {
        signal?.throwIfAborted();
      }
      if (attempt === ATTEMPTS) throw new Error(COMMAND_GONE);
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  }
  return {
    list: (revision) => ask("changes", { after: String(revision) }, (response) => response.json()),
    related: (name) => ask("related", { name }, (response) => response.json()),
    read: (name, wanted = {}) => ask("bytes", { name, wanted: JSON.stringify(wanted) }, fetchedOf),
  };
}

async function fetchedOf(response: Response): Promise<Fetched | null> {
  const header = response.headers.get(EXTENT_HEADER);
  if (header === null) return null;
  const extent: Extent = JSON.parse(decodeURIComponent(header));
  const blob = await response.blob();
  // It was cut short while it was sent, and the next listing will say so.
  if (blob.size !== extent.end - extent.start) return null;
  let lines = 0;
  for await (const chunk of extent.isLines ? chunksOf(blob) : []) {
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) lines++;
  }
  return { ...extent, blob, lines };
}
