import { expect, test } from "vitest";
import { unreadOf } from "../../src/store/compare/unread.ts";

test("the page's gate counts a file that gave nothing against the side in whose folder it lies", async () => {
  const unreadable = (name) => ({
    name,
    conversations: 0,
    problems: [{ kind: "unreadable", file: name, cause: "cut off" }],
  });
  const source = {
    inScope: async (file) => [{ dataset: "d", file }],
    files: async () => ["old/README.md", "new/part2.jsonl", "other/part3.jsonl"].map(unreadable),
  };
  expect(await unreadOf(source, { baseline: "old/runs.jsonl", candidate: "new/runs.jsonl" })).toEqual({
    baseline: { skipped: 0, lostFiles: 0 },
    candidate: { skipped: 0, lostFiles: 1 },
  });
});
