import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { annotate, read, search, summarise } from "../src/index.ts";
import { assistant, exchange, user } from "./build.ts";
import { jsonl } from "./data.ts";

const TEXT = jsonl([{ messages: [user("¿Cuánto es 2 + 2?"), assistant("Es 4.")] }]);

async function all(input) {
  const conversations = [];
  for await (const conversation of read(input)) conversations.push(conversation);
  return conversations;
}

test("text, bytes and streams of either are read alike", async () => {
  const expected = await all(TEXT);
  expect(expected[0].messages[0].text).toBe("¿Cuánto es 2 + 2?");
  const streams = [Readable.from([TEXT.slice(0, 40), TEXT.slice(40)]), new Blob([TEXT]).stream()];
  for (const input of [Buffer.from(TEXT), ...streams]) expect(await all(input)).toEqual(expected);
});

test("what is not a file's content, or not a conversation, is refused by name", async () => {
  for (const input of [undefined, new Blob([TEXT]), [{ messages: exchange }]]) {
    await expect(all(input)).rejects.toThrow("takes the content of a file");
  }
  expect(() => annotate({ messages: exchange })).toThrow("read(JSON.stringify(record))");
});

test("an option left undefined has its default, and a wrong one throws", async () => {
  const [conversation] = await all(TEXT);
  expect(annotate(conversation, { thresholds: { minConfidence: undefined, growthRatio: 2 } }).analysis).toMatchObject({
    thresholds: { growthRatio: 2, growthCharacters: 200, minConfidence: 0.5 },
  });
  for (const thresholds of [
    { ratio: 2 },
    { growthRatio: "2" },
    { minConfidence: Number.NaN },
    { minConfidence: 80 },
    { growthRatio: 0.2 },
  ]) {
    expect(() => annotate(conversation, { thresholds })).toThrow(RangeError);
  }
  await expect(summarise([conversation], { scoreRule: "best" })).rejects.toThrow('no "scoreRule"');
  await expect(summarise([conversation], { score: "worst" })).rejects.toThrow("last, best, verdict");
});

test("a query gives one conversation's hits, and narrows the figures", async () => {
  const [conversation] = await all(TEXT);
  expect(search(conversation, "assistant:/\\d/ turns:1")).toEqual([
    { turn: 1, step: 1, message: 1, part: "assistant", start: 3, end: 4, quote: "4" },
  ]);
  expect(search(conversation, "user:4")).toBeNull();
  const counted = async (where) => (await summarise([conversation], { where })).conversations;
  expect([await counted("user:2 OR user:4"), await counted("user:4")]).toEqual([1, 0]);
  await expect(counted("(user:2")).rejects.toThrow("not closed");
});
