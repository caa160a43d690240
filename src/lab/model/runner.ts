import { ModelError } from "./endpoint.ts";

interface RunOptions<Item> {
  concurrency: number;
  /** True on a resume that has finished items. The items that failed before come first, and may all fail again. */
  hasWorked?: boolean;
  /** Asked before each item. Items under way when it turns true are finished, so nothing is paid for twice. */
  paused?(): boolean | Promise<boolean>;
  /** After each item, with the error if it failed. */
  onItem(item: Item, error: ModelError | null): void;
}

export interface RunEnd {
  /** Items that were never tried, or that met the error that stopped the run. */
  remaining: number;
  stoppedBy: string | null;
}

/** A server that fails this many items in a row is taken to be failing all of them. */
export const FAILURES_IN_A_ROW = 8;

/** Works through the items, each of which saves its own result. One that fails costs only itself. */
export async function runAll<Item>(
  items: Item[],
  work: (item: Item) => Promise<void>,
  options: RunOptions<Item>,
): Promise<RunEnd> {
  let next = 0;
  let ended = 0;
  let failures = 0;
  let worked = options.hasWorked ?? false;
  let stoppedBy: string | null = null;
  const step = async (): Promise<boolean> => {
    if (await options.paused?.()) return false;
    const item = items[next];
    if (stoppedBy !== null || item === undefined) return false;
    next++;
    const error = await work(item).then(
      () => null,
      (thrown) => (thrown instanceof ModelError ? thrown : new ModelError(String(thrown), "run")),
    );
    // Once any item has worked, errors that are an item's own fault do not count against the server.
    worked ||= error === null;
    if (!(worked && error?.scope === "item")) failures = error ? failures + 1 : 0;
    if (error?.scope === "run") stoppedBy ??= error.message;
    else {
      if (failures >= FAILURES_IN_A_ROW) stoppedBy ??= `${failures} calls in a row failed. ${error?.message}`;
      ended++;
      options.onItem(item, error);
    }
    return true;
  };
  const lane = async (): Promise<void> => {
    while (await step());
  };
  // The first item runs alone, so that a wrong key or model costs only one call.
  if (await step()) await Promise.all(Array.from({ length: options.concurrency }, lane));
  return { remaining: items.length - ended, stoppedBy };
}
