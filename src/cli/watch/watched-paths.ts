import { EventEmitter, once } from "node:events";
import type { Stats } from "node:fs";
import { open, readdir, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { watch } from "chokidar";
import type { Listing, WatchedFile } from "../../engine/watch/feed.ts";
import { whyNotImported } from "../../formats/glance.ts";
import { describeProblem, type Problem } from "../../formats/problem.ts";
import { unused } from "../../transcript/merge-labels.ts";
import { systemCause } from "../errors.ts";
import { droppedName, type FileInput, findInputs } from "../inputs.ts";
import { warnOnce } from "../terminal.ts";
import { endsOf } from "./extent.ts";

/** Lets a burst of writes end. It outlasts the 50 ms in which chokidar drops a file's further events. */
const SETTLE_MS = 80;
/** Network drives and containers may send no events, so the paths are also looked at this often. */
const LEAST_POLL_MS = 1000;
/** Times as long as the last look took, so that a large folder costs little. */
const POLL_FACTOR = 30;
const LONGEST_WAIT_MS = 25_000;
/** Such a file is about to take its real name. */
const UNFINISHED = /(\.(tmp|temp|part|partial|swp|crdownload)|~)$/i;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;

interface Seen extends WatchedFile {
  path: string;
  /** Why it is not served. */
  problems: Problem[] | null;
  /** Those near its two ends. */
  uuids?: string[];
}

/** The files under some paths, as they change. They are looked at only while a page asks. */
export class WatchedPaths {
  private seen = new Map<string, Seen>();
  private listing: Listing = { revision: 0, files: [] };
  private readonly events = new EventEmitter().setMaxListeners(0);
  /** By the path of a file that was named: where it was last moved to. */
  private readonly rotated = new Map<string, string>();
  private looking: Promise<unknown> = Promise.resolve();
  private eventCount = 0;
  private pollMs = LEAST_POLL_MS;

  constructor(private readonly paths: string[]) {
    const roots = paths.map((path) => resolve(path));
    const ignored = (path: string): boolean => basename(path).startsWith(".") && !roots.includes(resolve(path));
    watch(roots, { ignored, persistent: false, ignoreInitial: true, atomic: false, ignorePermissionErrors: true })
      .on("all", () => this.events.emit("change", ++this.eventCount))
      .on("error", (error) => warnOnce(`changes may show late, since watching failed: ${systemCause(error)}`));
  }

  pathOf(name: string): string | undefined {
    return [...this.seen.values()].find((file) => file.name === name && !file.problems)?.path;
  }

  /** Waits until the files differ from those of that revision, but not so long that the request would time out. */
  async changedSince(revision: number, signal?: AbortSignal): Promise<Listing> {
    for (const deadline = Date.now() + LONGEST_WAIT_MS; ; ) {
      const before = this.eventCount;
      await this.look();
      if (this.listing.revision !== revision || Date.now() > deadline || signal?.aborted) return this.listing;
      if (this.eventCount === before)
        await once(this.events, "change", { signal: AbortSignal.timeout(this.pollMs) }).catch(() => {});
      await sleep(SETTLE_MS);
    }
  }

  /** The files that may hold parts of one file's session: agents' logs name each other by UUIDs, near their ends. */
  async relatedTo(name: string): Promise<string[]> {
    const holders = new Map<string, Seen[]>();
    const files = [...this.seen.values()].filter(({ problems }) => !problems);
    for (const file of files) {
      file.uuids ??= await uuidsIn(file).catch(() => []);
      for (const id of file.uuids) (holders.get(id) ?? holders.set(id, []).get(id))?.push(file);
    }
    const related = new Set(files.filter((file) => file.name === name));
    for (const { uuids = [] } of related) {
      for (const other of uuids.flatMap((id) => holders.get(id)?.splice(0) ?? [])) related.add(other);
    }
    return [...related].map((file) => file.name);
  }

  private look(): Promise<unknown> {
    this.looking = this.looking.then(async () => {
      const start = performance.now();
      const seen = new Map<string, Seen>();
      const names = new Set([...this.seen.values()].map(({ name }) => name));
      for (const typed of this.paths) {
        for (const input of await this.inputsOf(typed)) {
          const stats = await stat(input.name).catch(() => null);
          if (!stats?.isFile() || (input.name !== typed && UNFINISHED.test(input.name))) continue;
          const name = this.seen.get(input.name)?.name ?? unused(droppedName(typed, input.name), names);
          names.add(name);
          // A file that was named is served whatever it holds, since the page can map it.
          seen.set(input.name, await this.describe(input, name, stats, input.name === typed));
        }
      }
      this.seen = seen;
      const files = [...seen.values()].flatMap(({ name, inode, size, modified, problems }) =>
        problems ? [] : { name, inode, size, modified },
      );
      if (this.listing.revision === 0 || JSON.stringify(files) !== JSON.stringify(this.listing.files))
        this.listing = { revision: this.listing.revision + 1, files };
      if (this.listing.revision > 1)
        this.pollMs = Math.max(LEAST_POLL_MS, (performance.now() - start) * POLL_FACTOR) | 0;
    });
    return this.looking;
  }

  /** With a file that was named comes its last state under another name, whose last lines may not have been read. */
  private async inputsOf(typed: string): Promise<FileInput[]> {
    const find = (path: string): Promise<FileInput[]> => findInputs([path], () => {}).catch(() => []);
    const inputs = await find(typed);
    const before = this.seen.get(typed);
    const now = before && (await stat(typed).catch(() => null));
    if (before && String(now?.ino) !== before.inode) {
      for (const name of await readdir(dirname(typed)).catch(() => [])) {
        const path = join(dirname(typed), name);
        const isSame = String((await stat(path).catch(() => null))?.ino) === before.inode;
        if (isSame && !this.paths.includes(path)) this.rotated.set(typed, path);
      }
    }
    const rotated = this.rotated.get(typed);
    return rotated ? [...(await find(rotated)), ...inputs] : inputs;
  }

  private async describe(input: FileInput, name: string, stats: Stats, isNamed: boolean): Promise<Seen> {
    const file = { name, path: input.name, inode: String(stats.ino), size: stats.size, modified: stats.mtimeMs };
    const before = this.seen.get(file.path);
    if (before?.inode === file.inode && before.size === file.size && before.modified === file.modified) {
      // Only now, since a file that is still being written may become readable.
      const [problem] = before.problems ?? [];
      if (problem && file.size > 0) warnOnce(describeProblem(problem));
      return before;
    }
    const isServed = isNamed || before?.problems === null;
    return { ...file, problems: isServed ? null : await whyNotImported(input) };
  }
}

async function uuidsIn({ path, size }: Seen): Promise<string[]> {
  const file = await open(path);
  const ends = await endsOf(file, size).finally(() => file.close());
  return [...new Set(`${basename(path)} ${ends}`.match(UUID))];
}
