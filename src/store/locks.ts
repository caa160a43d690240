interface Waiting extends Pick<LockOptions, "mode" | "signal"> {
  /** Called if someone else has the lock to themselves. */
  onWait?(): void;
}

/** Whether someone has the lock to themselves. Undefined where there are no locks. */
export async function isHeld(name: string): Promise<boolean | undefined> {
  const locks = await globalThis.navigator?.locks?.query().catch(() => undefined);
  return locks?.held?.some((lock) => lock.name === name && lock.mode === "exclusive");
}

/**
 * Runs under a Web Lock, which the browser drops when its tab or worker dies. Pages on plain HTTP, and those barred from
 * storage, get no locks: `run` is then told that it holds none.
 */
export async function holding<Result>(
  name: string,
  run: (held: boolean) => Promise<Result>,
  { onWait, ...options }: Waiting = {},
): Promise<Result> {
  const taken = await isHeld(name);
  if (taken === undefined) return run(false);
  if (taken) onWait?.();
  return navigator.locks.request(name, options, () => run(true));
}

/** Held while a watched conversation takes the place of its earlier state, so that no label falls between the two. */
export const SUCCESSION = "turnscope.succession";

const ADDING = "turnscope.adding";

/** Imports and restores take turns across all tabs, so that each sees what the one before it stored. */
export function inTurn<Result>(run: () => Promise<Result>, waiting?: Waiting): Promise<Result> {
  const announced = (): Promise<Result> => {
    const channel = new BroadcastChannel(ADDING);
    channel.postMessage("begun");
    channel.close();
    return run();
  };
  return holding(ADDING, announced, waiting);
}

/** Runs `tidy` once nothing is being added, and again after each later turn in any tab, however it ends. Returns a way to ask for one more run. */
export function betweenTurns(tidy: () => Promise<void>): () => void {
  const wait = (): Promise<void> => holding(ADDING, tidy, { mode: "shared" });
  new BroadcastChannel(ADDING).addEventListener("message", wait);
  wait();
  return wait;
}
