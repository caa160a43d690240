import { range } from "d3-array";
import { expect, test, vi } from "vitest";
import { DEFAULT_THRESHOLDS } from "../../src/analysis/thresholds.ts";
import { printWithRuns } from "../../src/cli/print-runs.ts";
import { FileSpool } from "../../src/cli/spool.ts";
import { print } from "../../src/cli/terminal.ts";
import { digestWork, MemoryStore } from "../../src/engine/memory-store.ts";
import { Pool } from "../../src/engine/pool.ts";
import { occurrenceCounter } from "../../src/formats/identity.ts";
import { digestAt, packDigests } from "../../src/query/table/packed.ts";
import { readRecords } from "../data.ts";
import { refunds } from "../refunds.ts";

vi.mock("../../src/cli/terminal.ts", () => ({ print: vi.fn() }));

test("digests come back from disk as they were, joined, and without a file that was discarded", async () => {
  const spool = new FileSpool();
  // This uses up what it holds in memory.
  spool.putBytes(new Uint8Array(5 << 20));
  const store = new MemoryStore(new Pool(digestWork()), { thresholds: DEFAULT_THRESHOLDS }, spool);
  const { conversations } = await readRecords(refunds({ flaky: true, tasks: 5, expected_actions: [] }));
  const block = await store.write(
    conversations.map((conversation) => ({ conversation })),
    0,
  );
  const digests = range(4500).map((at) => ({ ...digestAt(block.digests, at % 5), id: `día ${at}` }));
  const keep = (start, end) => store.keep({ ...block, digests: packDigests(digests.slice(start, end)) });
  keep(0, 1500);
  const { discard } = store.openRanges({ size: 0 });
  keep(3000, 4500);
  discard();
  for (const start of [1500, 3000]) keep(start, start + 1500);
  const { blocks } = store.without({ dropped: new Set() });
  expect(blocks.map(({ count }) => count)).toEqual([3000, 1500]);
  expect(blocks.flatMap((one) => range(one.count).map((at) => digestAt(one, at)))).toEqual(digests);
  expect(store.seen.map((load) => load())).toEqual([block.seen, block.seen, block.seen]);
});

test("runs that are printed in parts are the same JSON", async () => {
  const figures = { groups: [{ runs: [] }] };
  for (const runs of [1, 2000, 4001].map((count) => range(count).map((id) => ({ id })))) {
    print.mockClear();
    await printWithRuns(figures, runs, (run) => run);
    expect(print.mock.calls.join("\n")).toBe(JSON.stringify({ ...figures, runs }, null, 2));
  }
});

test("hashes that share a half are told apart, and repeats are counted", () => {
  const [first, second] = ["ffffffff00000001", "ffffffff00000002"];
  const keys = [first, second, first, second, "own", first, "own"].map(occurrenceCounter());
  expect(keys).toEqual([first, second, `${first}-2`, `${second}-2`, "own", `${first}-3`, "own-2"]);
});
