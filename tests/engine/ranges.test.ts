import fc from "fast-check";
import { expect, test } from "vitest";
import { readRange } from "../../src/engine/range.ts";
import { readInRanges } from "../../src/engine/ranges.ts";
import { assistant, exchange, user } from "../build.ts";
import { jsonl, readText } from "../data.ts";

/** Null where the file has to be read from its start. */
async function inRanges(text, rangeBytes) {
  const bytes = new TextEncoder().encode(text);
  const read = { conversations: [], sources: [], instructions: [], problems: [] };
  const isRead = await readInRanges({
    ...{ file: "input", size: bytes.length, width: () => 3, rangeBytes },
    // Later ranges are ready first.
    async work(range, claim) {
      for (let wait = range.index % 3; wait < 3; wait++) await new Promise(setImmediate);
      return readRange(async (start, end) => bytes.subarray(start, end), range, [], claim);
    },
    use({ records, problems }) {
      read.conversations.push(...records.map(({ conversation }) => conversation));
      read.sources.push(...records.map(({ format, line, text }) => ({ format, line, text })));
      read.problems.push(...problems);
    },
  });
  return isRead ? read : null;
}

const lineOf = (id, text) => JSON.stringify({ id, messages: [user(text), assistant("é😀")] });

test("ranges of any size give what one pass gives: repeats, problems and line numbers too", async () => {
  const line = fc.oneof(
    {
      weight: 6,
      arbitrary: fc.tuple(fc.nat(2), fc.constantFrom("a", "b".repeat(300))).map((parts) => lineOf(...parts)),
    },
    fc.constantFrom(
      "",
      '{"messages":[{"ro',
      '{"total":1}',
      JSON.stringify({ score: "high", log: { id: 1 }, messages: exchange }),
    ),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(line, { maxLength: 15 }),
      fc.integer({ min: 5, max: 600 }),
      fc.constantFrom("\n", "\r\n"),
      fc.boolean(),
      async (lines, size, end, closed) => {
        const text = [...Array(12).fill(lineOf(0, "a")), ...lines].join(end) + (closed ? end : "");
        expect(await inRanges(text, size)).toEqual(await readText(text));
      },
    ),
    { seed: 6, numRuns: 60 },
  );
});

test("a line longer than many ranges is read once", async () => {
  const text = [lineOf(1, "a"), lineOf(2, "b".repeat(400_000)), lineOf(3, "c")].join("\n");
  expect((await inRanges(text, 50_000)).conversations.map(({ id }) => id)).toEqual(["1", "2", "3"]);
});

const plain = Array.from({ length: 9 }, (_, id) => ({ conversation_id: `c${id}`, messages: exchange }));

test("session ids that never repeat need no single pass", async () => {
  expect((await inRanges(jsonl(plain), 200)).conversations).toHaveLength(9);
});

test("an agent's run with no user needs no single pass", async () => {
  const text = jsonl([...plain, { messages: [{ role: "system", content: "Mend the line." }, assistant("Done.")] }]);
  expect(await inRanges(text, 200)).toEqual(await readText(text));
});

test.each([
  ["a session that comes back", jsonl([...plain, { conversation_id: "c0", messages: [...exchange, ...exchange] }])],
  [
    "a response on a line of its own",
    jsonl([...plain, { object: "chat.completion", choices: [{ message: assistant("Hi") }] }]),
  ],
  [
    "rows of messages",
    jsonl(plain.flatMap(({ conversation_id }) => exchange.map((one) => ({ conversation_id, ...one })))),
  ],
  ["instructions", jsonl([...plain, { task_id: 1, shards: ["a"] }])],
  ["an indented array", JSON.stringify(plain, null, 1)],
  ["an array with a record a line", `[\n${plain.map((one) => JSON.stringify(one)).join(",\n")}\n]`],
  ["CSV", "role,content\nuser,Hi\n"],
])("%s is left to the single pass", async (_, text) => {
  expect(await inRanges(text, 200)).toBeNull();
});
