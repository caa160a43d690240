import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { chunked, itemsOf } from "./packing.ts";

const read = async (data) => (await itemsOf(data)).map(({ line, value, cause }) => [line, cause ?? value]);
const values = async (data) => (await read(data)).map(([, value]) => value);
const ROWS = [
  { id: "1", role: "user", content: 'a, "b"; c|d\te\n\n{"f": 1}' },
  { id: "1", role: "assistant", content: "007" },
];
const csv = (options = {}) => Papa.unparse(ROWS, { newline: "\n", ...options });

describe("tables as people save them", () => {
  test.each(
    Object.entries({
      commas: csv(),
      semicolons: csv({ delimiter: ";" }),
      tabs: csv({ delimiter: "\t" }),
      pipes: csv({ delimiter: "|" }),
      "all quoted": csv({ quotes: true }),
      "sep=;": `sep=;\r\n${csv({ delimiter: ";" })}`,
      "BOM and CRLF": `\ufeff${csv({ newline: "\r\n" })}\r\n`,
      "CR alone": csv({ newline: "\r" }),
      "CR CR LF": csv({ newline: "\r\r\n" }),
      "blank lines and empty rows": `\n${csv({ newline: "\n\n,,\n \n" })}\n,,\n`,
      "title lines": `Support chats\nExported on 3 May, by "Ann\n\n${csv()}`,
      "many title lines": `${"Title\n".repeat(9)}${csv()}`,
      "a padded title": `Chats,,\n,,\n${csv()}`,
      "a title as wide as the table": `Chats, May 3, 2026\n${csv()}`,
      "a repeated header": csv().replace("\n1,assistant", "\n\ufeffid,role,content\n1,assistant"),
      "spaces in the header and before quotes": csv()
        .replace("id,role,content", " id , role, content")
        .replace(',"a', ',  "a'),
      "a separator after each row": `id,role,content\n${csv({ header: false, newline: ",\n" })},\n`,
    }),
  )("%s", async (_, text) => {
    expect(await values(text)).toEqual(ROWS);
  });

  test("a row has its true line, its text as JSON, and is marked", async () => {
    const items = await itemsOf(`Title\n\n${csv()}`);
    expect(items).toMatchObject([4, 7].map((line, at) => ({ line, table: true, text: JSON.stringify(ROWS[at]) })));
  });

  test.each([
    [",text,text,text_2,\n0,a,b,c,d\n", { column_1: "0", text: "a", text_3: "b", text_2: "c", column_5: "d" }],
    ["Sprecher;Äußerung;Wert\nA;Ja, gut;0,5\n", { Sprecher: "A", Äußerung: "Ja, gut", Wert: "0,5" }],
    ['messages\n"[{""role"": ""user"", ""a"": 1}]"\n', { messages: '[{"role": "user", "a": 1}]' }],
    ['messages\tscore\n[{"role":"user","a":1}]\t1\n', { messages: '[{"role":"user","a":1}]', score: "1" }],
    ['role\ttext\nuser\t"Hi" she said\nuser\tb\n', { role: "user", text: '"Hi" she said' }],
    ['role,text\nuser, "Hi" she said\n', { role: "user", text: ' "Hi" she said' }],
    ["role,text,score\nuser,a\nuser,b,1\n", { role: "user", text: "a", score: "" }],
  ])("%j", async (text, first) => {
    expect((await values(text))[0]).toEqual(first);
  });

  test("a first row longer than the head that tells the layout", async () => {
    const content = 'a, "b"\n'.repeat(100_000);
    expect(await values(Papa.unparse([{ role: "user", content }]))).toEqual([{ role: "user", content }]);
  });
});

describe("bad rows", () => {
  const good = (text) => ({ role: "user", text });
  test.each([
    ["too many fields", "user,a,b", /has 3 fields and the header has 2/],
    ["one field", "and so on", /has 1 field and/],
    ["an unclosed quote", 'user,"a', /quote in this row is not closed/],
    ["an undoubled quote", 'user,"a "b" c"', /not doubled/],
    ["Latin-1", "user,caf\xe9", /^not UTF-8/],
  ])("%s costs only its row", async (_, row, cause) => {
    for (const last of ["y", '"y"']) {
      expect(await read(Buffer.from(`role,text\n${row}\nuser,x\nuser,${last}\n`, "latin1"))).toEqual([
        [2, expect.stringMatching(cause)],
        [3, good("x")],
        [4, good("y")],
      ]);
    }
  });

  test("a last row that is cut off is reported", async () => {
    expect((await read("id,role,text\n1,user,a\n1,assi"))[1]).toEqual([3, expect.stringMatching(/cut off/)]);
  });

  test("UTF-16 is refused as not UTF-8", async () => {
    expect((await values(Buffer.from(`\ufeff${csv()}`, "utf16le")))[0]).toMatch(/^not UTF-8/);
  });
});

test.each(
  Object.entries({
    prose: "Dear Ann, thank you.\nWell, it went fine.\nYours, Bob\n",
    Markdown: "# Title\n\n| role | text |\n| --- | --- |\n| user | hi |\n| user | ho |\n",
    Python: "import os, sys\nfrom a import b, c\nprint(a, b)\n",
    C: "int a;\nint b;\nreturn a;\n",
    "C macros": "#define A\tf(x)\n#define B\tg(y)\n",
    "a log": "2026-01-01 10:00:00,123 INFO up\n2026-01-01 10:00:01,456 INFO down\n",
    "a log with pipes": "INFO|main|started\nINFO|main|listening\nWARN|db|slow\n",
  }),
)("%s is no table", async (_, text) => {
  expect(new Set(await values(text))).toEqual(new Set(["not JSON"]));
});

test("JSONL under a title with a comma is no table", async () => {
  expect(await values(`id,text\n${'{"a":1,"b":2}\n'.repeat(2)}`)).toEqual(["not JSON", { a: 1, b: 2 }, { a: 1, b: 2 }]);
});

test("any cells come back as written, whatever the delimiter and the chunks", async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab é😀",;|\t\n{', "\r\n"), maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.record({ id: fc.nat().map(String), role: cell, text: cell }, { noNullPrototype: true }), {
        minLength: 1,
      }),
      fc.constantFrom(",", ";", "\t", "|"),
      fc.constantFrom("\n", "\r\n"),
      fc.integer({ min: 1, max: 40 }),
      async (rows, delimiter, newline, size) => {
        const bytes = Buffer.from(Papa.unparse(rows, { delimiter, newline }));
        expect(await values(chunked(bytes, [size, 0]))).toEqual(rows);
      },
    ),
    { seed: 3, numRuns: 400 },
  );
});
