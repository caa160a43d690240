import { proxy } from "comlink";
import type { Watch } from "../../engine/watch/feed.ts";
import { ask, runJob } from "../../store/client.ts";
import { holding } from "../../store/locks.ts";
import type { Dataset, ImportFile } from "../../store/model.ts";
import { cursorAt } from "../../store/watch/cursor.ts";
import { DELETED, feedAt } from "../../store/watch/feed.ts";
import type { WatchStatus } from "../../store/watch/follower.ts";
import { startImport, useImport } from "../state/importing.ts";
import { describeFailure } from "../state/notices.ts";
import { announceArrival } from "../state/queries.ts";
import { useWatching } from "./state.ts";

/** Keeps this tab in step with the files that the command watches. One tab reads them, and the others wait their turn. */
export async function startWatching(base: string, watch: Watch): Promise<void> {
  useWatching.setState({ watch, status: undefined, failure: undefined, restart: () => startWatching(base, watch) });
  try {
    const earlier = await datasetOf(watch);
    if (earlier?.conversations) showAtStart(earlier.id);
    await holding(`turnscope.watch.${watch.source}`, async () => {
      // The tab before this one stopped for that very reason.
      if (earlier && !(await datasetOf(watch))) throw new Error(DELETED);
      await importFirst(base, watch);
      const onStatus = following(!(await datasetOf(watch))?.conversations);
      await runJob((jobs) => jobs.follow(base, watch, proxy(onStatus)), new AbortController().signal);
    });
  } catch (error) {
    useWatching.setState({ failure: describeFailure(error) });
  }
}

async function datasetOf({ source }: Watch): Promise<Dataset | undefined> {
  return (await ask((workspace) => workspace.catalogue())).datasets.findLast(({ watched }) => watched === source);
}

/** Someone who has gone to another screen is left there. */
function showAtStart(id: string): void {
  if (location.hash === "" || location.hash === "#/")
    useImport.setState({ toShow: { own: id, ids: [id], destination: undefined } });
}

/** What is there at first comes in as any import does: side by side, with its progress and its report. */
async function importFirst(base: string, watch: Watch): Promise<void> {
  const earlier = await datasetOf(watch);
  if (earlier?.conversations) return;
  const listed = (await feedAt(base).list(0)).files.filter(({ size }) => size > 0);
  if (listed.length === 0) return;
  const { abandoned } = useImport.getState();
  await startImport({
    name: watch.name,
    watched: watch.source,
    replaces: earlier?.id,
    async files(signal) {
      const files: ImportFile[] = [];
      for (const { name } of listed) {
        const fetched = await feedAt(base, signal).read(name);
        if (fetched) files.push({ name, blob: fetched.blob, cursor: cursorAt(fetched, fetched.lines) });
      }
      return files;
    },
  });
  if (useImport.getState().abandoned !== abandoned) throw new Error("The files were not imported.");
}

/** Redraws after each change, and shows the first conversation of a dataset that had none. */
function following(wasEmpty: boolean): (status: WatchStatus) => void {
  let drawn = 0;
  let isWaiting = wasEmpty;
  return (status) => {
    useWatching.setState({ status });
    if (status.changes !== drawn) void announceArrival();
    drawn = status.changes;
    if (isWaiting && status.conversations > 0) showAtStart(status.dataset);
    isWaiting &&= status.conversations === 0;
  };
}
