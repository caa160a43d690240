import { setTimeout as pause } from "node:timers/promises";
import { expect, test } from "vitest";
import { readRange } from "../../src/engine/range.ts";
import { readInRanges } from "../../src/engine/ranges.ts";
import { exchange } from "../build.ts";

const job = { file: "a", size: 4, rangeBytes: 1, width: () => 6, use: () => {} };
const tally = { lines: 1, hashes: [], sessions: [] };

test.each([1, 2, 3])("when range %i fails, no other is still at work", async (failing) => {
  let working = 0;
  const work = async ({ index }, claim) => {
    await claim(tally);
    if (index === failing) throw new Error("unreadable");
    working++;
    await pause(10);
    return working--;
  };
  await expect(readInRanges({ ...job, work })).rejects.toThrow("unreadable");
  expect(working).toBe(0);
});

test("a file that one pass leaves out for where it lies is not read in ranges", async () => {
  const file = "0a1b2c3d-0000-4000-8000-000000000000/tool-results/long.txt";
  expect(await readInRanges({ ...job, file, work: (_, claim) => claim(tally) })).toBe(false);
});

test("a JSON file of one long line is not taken whole by the first range", async () => {
  const bytes = new TextEncoder().encode(JSON.stringify(Array(5000).fill({ messages: exchange })));
  const read = async (start, end) => bytes.subarray(start, end);
  const claim = async (found) => found && { linesBefore: 0, keys: found.hashes };
  const taken = await readRange(read, { file: "a", index: 0, start: 0, end: 1000 }, [], claim);
  expect(taken?.conversations).toBeUndefined();
});
