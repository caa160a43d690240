import { EventEmitter } from "node:events";
import { expect, test, vi } from "vitest";
import { withThreads } from "../../src/cli/threads.ts";
import { Batches } from "../../src/engine/pipeline.ts";
import { MIN_RANGED_BYTES } from "../../src/engine/ranges.ts";

const started = vi.hoisted(() => []);

vi.mock("node:worker_threads", () => ({
  Worker: class extends EventEmitter {
    constructor() {
      super();
      started.push(this);
    }
    postMessage() {}
    terminate() {}
  },
}));

test.each([
  ["error", new Error("out of memory"), "out of memory"],
  ["exit", 0, "status 0"],
])("a thread's %s fails its calls, and later ones", (event, detail, cause) =>
  withThreads(2, async (pool) => {
    pool.expect(MIN_RANGED_BYTES);
    const call = () => pool.run((work) => work.annotate([], {}));
    const waiting = call();
    for (const worker of started.splice(0)) worker.emit(event, detail);
    await expect(waiting).rejects.toThrow(cause);
    await expect(call()).rejects.toThrow(cause);
  }),
);

test("no thread is started once the job has ended", async () => {
  (await withThreads(2, async (pool) => pool)).expect(MIN_RANGED_BYTES);
  expect(started).toEqual([]);
});

test("a batch that is slow to fill goes as it is", async () => {
  const used = [];
  const batches = new Batches({ width: () => 3, write: async (batch) => batch, keep: (batch) => used.push(batch) }, 1);
  await batches.add("a", 1);
  await vi.waitFor(() => expect(used).toEqual([["a"]]));
  await batches.add("b", 1);
  await batches.drain();
  expect(used).toEqual([["a"], ["b"]]);
});
