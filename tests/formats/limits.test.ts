import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { afterEach, describe, expect, test } from "vitest";
import { LIMITS } from "../../src/formats/containers/limits.ts";
import { isTooLarge } from "../../src/formats/json/look-ahead.ts";
import { lineSplitter } from "../../src/formats/json/split.ts";
import { jsonValues } from "../../src/formats/json/values.ts";
import { assistant, user } from "../build.ts";
import { jsonl, readText } from "../data.ts";
import { chunked, itemsOf, outline, parquet, zip } from "./packing.ts";

// The limits are lowered, so that small inputs reach them.
const stated = { ...LIMITS };
afterEach(() => Object.assign(LIMITS, stated));

const records = Array.from({ length: 200 }, (_, id) => ({ id: `r${id}`, messages: [user('é "]}'), assistant("ok")] }));
const causes = (items) => items.flatMap(({ cause }) => cause ?? []);

describe("a large object", () => {
  const shares = (data) => {
    Object.assign(LIMITS, { wholeBytes: 8000, recordBytes: 10_000 });
    return itemsOf(data);
  };

  test.each([0, 2])("is read in shares, each with the fields before its list (indent %i)", async (indent) => {
    const text = JSON.stringify({ tags: [{ a: 1 }], results: { version: 3, results: records } }, null, indent);
    const items = await shares(text);
    expect(causes(items)).toEqual([]);
    expect(items.length).toBeGreaterThan(10);
    expect(items.flatMap(({ value }) => value.results.results)).toEqual(records);
    for (const { value } of items) expect(value).toMatchObject({ tags: [{ a: 1 }], results: { version: 3 } });
  });

  test("so is one line of many", async () => {
    const items = await shares(jsonl([{ data: [1] }, { data: records }, { data: [2] }]));
    expect(items.flatMap(({ value }) => value.data)).toEqual([1, ...records, 2]);
    expect(new Set(items.map(({ line }) => line))).toEqual(new Set([1, 2, 3]));
  });

  test("and one whose bulk lies in a list's only element", async () => {
    const items = await shares(JSON.stringify({ resourceSpans: [{ name: "r", scopeSpans: [{ spans: records }] }] }));
    const resources = items.flatMap(({ value }) => value.resourceSpans);
    expect(resources.flatMap(({ scopeSpans }) => scopeSpans.flatMap(({ spans }) => spans))).toEqual(records);
    expect(new Set(resources.map(({ name }) => name))).toEqual(new Set(["r"]));
  });

  test("fields after the list go with the last share, with a warning", async () => {
    const items = await shares(JSON.stringify({ data: records, model: "m" }));
    expect(items.at(-2).value.model).toBe("m");
    expect(items.at(-1)).toMatchObject({ warning: true, cause: expect.stringContaining('from "model" on') });
  });

  test("a bad element costs only itself, and problems keep their lines", async () => {
    const simulations = records.map((record, at) => (at === 150 ? { ...record, messages: 1 } : record));
    const text = JSON.stringify({ info: {}, simulations }, null, 2).replace('"r120",', '"r120" oops,');
    const lineOf = (part) => text.split("\n").findIndex((line) => line.includes(part)) + 1;
    LIMITS.wholeBytes = 32_000;
    const { conversations, problems } = await readText(text);
    expect(conversations).toHaveLength(198);
    expect(problems.map(({ line }) => line)).toEqual([lineOf("oops"), lineOf('"r150"')]);
  });

  test("cut off anywhere, it keeps its whole records and says so", async () => {
    const text = JSON.stringify({ data: records });
    for (const end of [text.indexOf('{"id":"r150"'), text.indexOf("r150"), text.length - 1]) {
      const items = await shares(text.slice(0, end));
      expect(items.flatMap(({ value }) => value?.data ?? [])).toHaveLength(end === text.length - 1 ? 200 : 150);
      expect(causes(items)).toEqual([expect.stringMatching(/cut off/)]);
    }
  });

  test.each(["messages", "log"])("one conversation is never parted (%s)", async (name) => {
    const items = await shares(JSON.stringify({ [name]: records.flatMap(({ messages }) => messages) }));
    expect(items).toMatchObject([{ cause: expect.stringMatching(/larger than/) }]);
  });

  test.each([
    ["one long text", { text: '\\"['.repeat(4000) }, true],
    ["one conversation", { messages: records.flatMap(({ messages }) => messages) }, true],
    ["a text within the limit", { text: "x".repeat(9000) }, false],
    ["a list of records", { data: records }, false],
    ["a list of records after a long text", { text: '\\"]'.repeat(500), data: records }, false],
  ])("a look ahead refuses only what would be refused later: %s", async (_, value, isRefused) => {
    Object.assign(LIMITS, { wholeBytes: 8000, recordBytes: 10_000 });
    const bytes = Buffer.from(jsonl([value, { id: "y".repeat(1000) }, { id: "next" }]));
    const split = (holder) => lineSplitter({ holder });
    expect(await isTooLarge(bytes.subarray(0, 300), chunked(bytes, [7]), split)).toBe(isRefused);
    const padding = Buffer.from(`{"pad":"${"x".repeat(200)}"}\n`.repeat(1400));
    const asked = [];
    const read = async (readFrom) => {
      const items = [];
      for await (const item of jsonValues([padding, ...chunked(bytes, [300])], readFrom)) items.push(item);
      return items;
    };
    function* lend(at) {
      asked.push(at);
      const room = new Uint8Array(900);
      for (const part of chunked(bytes.subarray(at - padding.length), [900])) {
        room.set(part);
        yield room.subarray(0, part.length);
      }
    }
    expect(await read(lend)).toEqual(await read());
    expect(asked.includes(padding.length + 300)).toBe(isRefused);
  });

  test("chunks never matter, and damage loses no record in silence", async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(0, 1),
        fc.nat(),
        fc.nat(12),
        fc.string({ unit: fc.constantFrom(...'[]{}",:\n\\x'), maxLength: 2 }),
        fc.integer({ min: 50, max: 9000 }),
        async (indent, place, cut, put, size) => {
          const text = JSON.stringify({ info: 1, data: records }, null, indent);
          const at = 30 + (place % text.length);
          const bytes = Buffer.from(text.slice(0, at) + put + text.slice(at + cut));
          // The padding takes the object past the head, which is always read in one piece.
          const padding = Buffer.from(`{"pad":"${"x".repeat(5000)}"}\n`.repeat(indent ? 0 : 53));
          const items = await shares([padding, bytes]);
          expect(await shares([padding, ...chunked(bytes, [size, 0, 1])])).toEqual(items);
          const found = items.flatMap(({ value }) => value?.data ?? []);
          expect(found.length === 200 || causes(items).length > 0).toBe(true);
        },
      ),
      { seed: 4, numRuns: 60 },
    );
  });
});

describe("limits", () => {
  const between = (text) => [`{"id":"a"}\n${text}\n{"id":"b"}\n`, `[\n{"id":"a"},\n${text},\n{"id":"b"}\n]`];
  const expectRefused = async (text, cause) => {
    for (const file of between(text)) {
      expect((await itemsOf(file)).map((item) => item.cause ?? item.value.id)).toEqual([
        "a",
        expect.stringMatching(cause),
        "b",
      ]);
    }
  };
  const nested = (depth) => `{"id":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`;

  test("a record's size", async () => {
    LIMITS.recordBytes = 1000;
    await expectRefused(JSON.stringify({ id: "x".repeat(1000) }), /larger than 256 MB/);
    expect(outline(await itemsOf(`id,text\n1,a\n2,${"x".repeat(1000)}\n3,b\n`))).toEqual([
      "f:2 1",
      expect.stringMatching(/^f:3 the record is larger/),
      "f:4 3",
    ]);
  });

  test("nesting", async () => {
    expect(causes(await itemsOf(nested(500)))).toEqual([]);
    for (const depth of [501, 2_200_000]) await expectRefused(nested(depth), /more than 500 levels/);
  });

  test("lists and objects in a record", async () => {
    LIMITS.recordBrackets = 1000;
    await expectRefused(JSON.stringify({ id: "x".repeat(5e6), list: Array(1000).fill({}) }), /lists and objects/);
  });

  test("a message of 10 MB passes, with many escapes and an id that needs a second parse", async () => {
    const content = '"a"\n'.repeat(2_500_000);
    const { conversations } = await readText(
      `{"id":12345678901234567890,"messages":${JSON.stringify([user(content), assistant("ok")])}}`,
    );
    expect(conversations.map(({ id, messages }) => [id, messages[0].text.length > 9.9e6])).toEqual([
      ["12345678901234567890", true],
    ]);
  });

  test("a bomb is refused, in layers too, and ordinary packing is not", async () => {
    LIMITS.freelyUnpackedBytes = 10_000;
    const bomb = gzipSync(Buffer.alloc(2e6, "\n"));
    for (const file of [bomb, gzipSync(bomb), await zip({ bomb })]) {
      expect(causes(await itemsOf(file))).toEqual([expect.stringMatching(/more than 250 times its size/)]);
    }
    expect(await itemsOf(gzipSync(jsonl(records)))).toHaveLength(200);
  });

  test("a gzip that is a file is refused before any of it is held, and not for its last bytes alone", async () => {
    LIMITS.freelyUnpackedBytes = 10_000;
    const asFile = (bytes) => itemsOf(bytes, { reopen: () => [bytes], blob: async () => new Blob([bytes]) });
    const bomb = await asFile(gzipSync(jsonl(records.slice(0, 1)) + "\n".repeat(2e7)));
    expect(outline(bomb)).toEqual([expect.stringMatching(/more than 250 times its size/)]);
    const misstated = gzipSync(jsonl(records));
    expect(await asFile(misstated.fill(0xff, misstated.length - 4))).toHaveLength(200);
  });

  test("a gzip that grows while it is read is still read", async () => {
    const bytes = gzipSync(jsonl(records));
    const changed = () => Promise.reject(new DOMException("The blob could not be read", "NotReadableError"));
    expect(await itemsOf(bytes, { reopen: () => [bytes], blob: changed })).toHaveLength(200);
  });

  test.each([
    ["archiveEntries", () => zip({ a: "{}", b: "{}" }), /holds more than 1 files/],
    ["heldBytes", () => zip({ a: "{}" }), /give it as a file/],
    ["unpackedBytes", () => gzipSync("{}"), /unpacks to more than/],
    ["rowGroupBytes", () => parquet("none"), /row group unpacks to more than/],
  ])("%s", async (name, make, cause) => {
    LIMITS[name] = 1;
    expect((await itemsOf(await make()))[0].cause).toMatch(cause);
  });
});

test("NaN and long integers are rewritten outside strings only, whatever the escapes", async () => {
  const [{ value }] = await itemsOf(String.raw`{"a":"\\","b":NaN,"c":"\"NaN\\\"","d":12345678901234567890}`);
  expect(value).toEqual({ a: "\\", b: null, c: '"NaN\\"', d: "12345678901234567890" });
});
