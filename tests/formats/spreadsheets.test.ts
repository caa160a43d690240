import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { reread } from "../../src/formats/read.ts";
import { annotate } from "../../src/index.ts";
import { jsonl, readText } from "../data.ts";

const fixture = (name) => readFileSync(new URL(`../fixtures/tables/${name}.csv`, import.meta.url));
const said = ({ messages }) => messages.map(({ role, text }) => `${role[0]}:${text}`).join(" ");
const TWO = "u:q1 a:a1 u:q2 a:a2";

/** Also checks that each stored record reads again, alone, as it did among the others. */
async function read(input) {
  const { conversations, sources, problems } = await readText(
    typeof input === "string" ? `${input.replaceAll(" | ", "\n")}\n` : input,
  );
  for (const [at, one] of conversations.entries()) expect(await reread(sources[at], one.key, "input")).toEqual(one);
  const lines = conversations.map((one) => annotate(one));
  return { lines, signals: lines.map(({ signals }) => signals), problems };
}

const column = (name, cells, separator = ",") =>
  read(
    [["prompt", "reply", name], ...cells.map((cell, at) => [`q${at}`, "a", `"${cell}"`])]
      .map((row) => row.join(separator))
      .join("\n"),
  );

describe("numbers", () => {
  test.each([
    ["comma", { outputTokens: 1200, latency: 1.5, cost: 0.75 }],
    ["thousand", { latency: 12.5, cost: 0.75 }],
  ])("%s.csv", async (name, signals) => {
    expect(await read(fixture(name))).toMatchObject({ signals: [signals], problems: [] });
  });

  test.each([
    ["cost", ["1.250", "0,5"], ",", [1250, 0.5]],
    ["cost", ["1,250", "0,5"], ",", [1.25, 0.5]],
    ["cost", ["1,250", "0.5"], ";", [1250, 0.5]],
    ["cost", ["1,250"], ";", [1.25]],
    ["cost", ["1.250"], ",", [1.25]],
    ["cost", ["1 234,5 €", "R$ 2,5", "1,5E-03"], ";", [1234.5, 2.5, 0.0015]],
    ["cost", ["CHF 1’234.50", "1,23,456.5", "0.75 USD", " $0.75 "], ",", [1234.5, 123456.5, 0.75, 0.75]],
    ["latency", ["1.5 s", "250 ms"], ",", [1.5, 0.25]],
    ["output_tokens", ["1.200", "34"], ",", [1200, 34]],
    ["Output Tokens", ["1,200", "1\u202f200"], ";", [1200, 1200]],
    ["output_tokens", ["12.000", "1200.000"], ",", [12, 1200]],
  ])("%s of %j, separated by %s", async (name, cells, separator, expected) => {
    const { signals, problems } = await column(name, cells, separator);
    const signal = /tokens/i.test(name) ? "outputTokens" : name;
    expect([signals.map((one) => one[signal]), problems]).toEqual([expected, []]);
  });

  test.each([
    ["1,250", '"cost" is "1,250", which can be 1250 or 1.25, so such values are left out: write numbers as 1234.5'],
    ["1.2.3", '"cost" is "1.2.3", which is not a number, so such values are left out: write numbers as 1234.5'],
  ])("%s is named with its line, and left out", async (cell, cause) => {
    expect(await column("cost", ["2", cell, cell])).toMatchObject({
      signals: [{ cost: 2 }, { cost: null }, { cost: null }],
      problems: [{ kind: "warning", line: 3, cause }],
    });
  });

  test("texts and ids stay as written", async () => {
    const { lines } = await read("id;prompt;reply;cost | 1.200;1,5;3/14/2025;0,5");
    expect([lines[0].id, said(lines[0])]).toEqual(["1.200", "u:1,5 a:3/14/2025"]);
  });

  test("JSON that was made from a sheet", async () => {
    const row = { prompt: "q", reply: "a", cost: "$0.75", latency_ms: "12,500", created: "3/14/2025 1:00 PM" };
    const { signals } = await read(jsonl([row]));
    expect(signals).toMatchObject([{ cost: 0.75, latency: 12.5, startedAt: Date.parse("2025-03-14T13:00Z") }]);
  });
});

describe("dates", () => {
  test.each([
    "3/14/2025 1:00 PM",
    "14/03/25 13:00",
    "14.03.2025, 13:00:00",
    "14.3.2025 13.00",
    "2025/03/14 13:00",
    "2025-03-14 01:00 PM",
    " 2025-03-14 13:00:00",
    "2025-03-14 14:00:00+01",
    "14-Mar-25 1:00 p.m.",
    "Friday, March 14, 2025 at 1:00\u202fPM",
    "14. März 2025 13:00",
    "14 de marzo de 2025 13:00",
    "Fri Mar 14 12:00:00 -0100 2025",
    "2025年3月14日 下午1:00",
    "45730.5416666667",
    "45730,5416666667",
    "1741957200",
  ])("%s", async (cell) => {
    const { signals, problems } = await column("timestamp", [cell]);
    expect([new Date(signals[0].startedAt).toISOString(), problems]).toEqual(["2025-03-14T13:00:00.000Z", []]);
  });

  test.each([
    [["03/04/2025", "14/04/2025"], "2025-04-03"],
    [["03/04/2025", "04/14/2025"], "2025-03-04"],
    [["03.04.2025"], "2025-04-03"],
    [["2025/03/04"], "2025-03-04"],
  ])("the first of %j is %s", async (cells, day) => {
    expect((await column("created_at", cells)).signals[0].startedAt).toBe(Date.parse(day));
  });

  test("a column with two readings is named, and its rows keep their order", async () => {
    const { lines, signals, problems } = await read(
      "chat,timestamp,prompt,reply | 1,2/1/2025 10:00,q1,a1 | 1,1/2/2025 10:00,q2,a2",
    );
    expect([said(lines[0]), signals[0].startedAt]).toEqual([TWO, null]);
    expect(problems).toMatchObject([
      { line: 2, cause: expect.stringMatching(/"2\/1\/2025 10:00".*2025-02-01 or 2025-01-02.*year first/) },
    ]);
  });

  test("milliseconds into a run are no serial dates", async () => {
    expect((await column("timestamp", ["45000", "1200"])).signals).toMatchObject([{ startedAt: null }, {}]);
  });

  test("usdate.csv", async () => {
    const { lines, signals } = await read(fixture("usdate"));
    expect([said(lines[0]), signals[0].startedAt]).toEqual(["u:first a:second", Date.parse("2025-03-14T11:00Z")]);
  });
});

describe("rows with no id", () => {
  test("emptyid.csv", async () => {
    const { lines, problems } = await read(fixture("emptyid"));
    expect(lines.map(said)).toEqual(["u:Ann: my card is 4111 a:ok", "u:Bob: other customer a:hello Bob"]);
    expect(problems).toMatchObject([{ line: 4, cause: expect.stringContaining('no "conversation_id"') }]);
  });

  test.each([
    ["first rows", ["1", "", "", ""]],
    ["prompts", ["1", "", "1", ""]],
    ["all but one prompt", ["1", "1", "", "1"]],
    ["all but one reply", ["1", "1", "1", ""]],
  ])("ids on %s make one conversation", async (_, [a, b, c, d]) => {
    const { lines, problems } = await read(`chat,role,text | ${a},user,q1 | ${b},bot,a1 | ${c},user,q2 | ${d},bot,a2`);
    expect([lines.map(said), problems]).toEqual([[TWO], []]);
  });
});

describe("values for each turn", () => {
  test("a tool's success is not the run's", async () => {
    const { lines } = await read("chat,role,text,success | 1,user,q, | 1,tool,r,true | 1,bot,a,");
    expect(lines[0].score).toBeNull();
  });

  test("perturn.csv", async () => {
    const { lines, problems } = await read(fixture("perturn"));
    expect(lines[0].score).toBeCloseTo(1 / 3);
    expect(problems).toMatchObject([{ cause: expect.stringContaining("mean of its turns") }]);
  });

  test.each([
    ["score", ["", "fail", "", "pass"], { score: 0.5 }],
    ["score", [0, 1, 0, 1], { score: 1 }],
    ["passed", ["", false, "", true], { score: 0.5 }],
    ["resolved", ["", false, "", true], { score: 1 }],
    ["output_tokens", [500, 500, 500, 500], { outputTokens: 500 }],
    ["output_tokens", ["", 500, "", 500], { outputTokens: 1000 }],
    ["input_tokens", [10, "", 20, ""], { signals: { inputTokens: 30 } }],
    ["Latency (ms)", ["", 500, "", 1000], { signals: { latency: 1.5 } }],
    ["Cost ($)", ["", "", "", "$2"], { signals: { cost: 2 } }],
    ["latency", ["NA", "#N/A", "NA", 2], { signals: { latency: 2 } }],
    ["latency", ["", "１.５", "", 2], { signals: { latency: 3.5 } }],
    ["score", ["NA", 1, "NA", "NA"], { score: 1 }],
    ["reward", [0, 0, 0, 1], { score: 1 }],
    ["cost", ["", 0.25, "", 0.5], { signals: { cost: 0.75 } }],
    ["cost", ["", 0.25, "", 0.25], { signals: { cost: 0.5 } }],
    ["cost", [0.25, 0.25, 0.25, 0.25], { signals: { cost: 0.25 } }],
    ["latency_ms", [0, 500, 0, 1000], { signals: { latency: 1.5 } }],
  ])("%s of %j", async (name, [a, b, c, d], run) => {
    const { lines } = await read(
      `chat,role,text,${name} | 1,user,q,${a} | 1,bot,a,${b} | 1,user,r,${c} | 1,bot,b,${d}`,
    );
    expect(lines).toMatchObject([run]);
  });
});

describe("speakers with names", () => {
  const roles = ({ messages }) => messages.map(({ role }) => role[0]).join("");
  const chats = (opener, partners) =>
    ["chat,speaker,text", ...partners.flatMap((name, at) => [`${at},${opener},Hello`, `${at},${name},Hi`])].join("\n");

  test("names.csv", async () => {
    expect((await read(fixture("names"))).lines.map(roles)).toEqual(["auau"]);
  });

  test.each([
    ["Hello, how can I help?", "aua"],
    ["How can I help my friend?", "uau"],
  ])("texts with no speakers that open with %j", async (text, expected) => {
    expect((await read(jsonl([{ dialogue: [text, "b", "c"] }]))).lines.map(roles)).toEqual([expected]);
  });

  test("one who opens with many people is the assistant, and one who tries many models is the user", async () => {
    expect((await read(chats("Clara", ["Tom", "Ann", "Bo"]))).lines.map(roles)).toEqual(["au", "au", "au"]);
    expect((await read(chats("Ann", ["llama3", "qwen2", "mistral"]))).lines.map(roles)).toEqual(["ua", "ua", "ua"]);
  });
});

describe("a conversation that lost a row is incomplete and unscored", () => {
  test("half.csv", async () => {
    const { lines, problems } = await read(fixture("half"));
    expect(lines).toMatchObject([{ score: null, metadata: { incomplete: true } }]);
    expect(lines[0].messages[0]).toMatchObject({ role: "log", text: expect.stringContaining("line 4") });
    expect(problems).toContainEqual(expect.objectContaining({ line: 4, cause: expect.stringContaining("not UTF-8") }));
  });

  test.each([
    ["too many fields", "1,user,a,b,c", [null, 1]],
    ["an open quote", '2,user,"a,', [1, null]],
    ["no speaker", "1,,q,", [null, 1]],
    ["no id either", ",user,a,b,c", [null, null]],
    ["a note, which is no row", "Checked by Ann", [1, 1]],
  ])("%s", async (_, row, scores) => {
    const { lines } = await read(`chat,role,text,score | 1,user,q, | 1,bot,a,1 | ${row} | 2,user,q, | 2,bot,a,1`);
    expect(lines.map(({ score }) => score)).toEqual(scores);
  });

  test("a broken line of JSON", async () => {
    const rows = [1, 2].map((session) => JSON.stringify({ session, prompt: "q", reply: "a", score: 1 }));
    const { lines } = await read([...rows, '{"session": 1, "prompt": "cut o'].join("\n"));
    expect(lines.map(({ score }) => score)).toEqual([null, 1]);
  });
});

describe("what version 1 imported", () => {
  const greeted = [
    ["Clara", "Welcome to Acme"],
    ["Tom", "q1"],
    ["Clara", "a1"],
  ].map(([speaker, text]) => ({ speaker, text }));

  test.each([
    ["f7fb674f659d566a", fixture("comma")],
    ["16bf0f297b7ce1db", fixture("half")],
    ["50789575fa03d982", fixture("names")],
    ["b09da828e7ef9b2a", fixture("perturn")],
    ["6d511511529c496e", fixture("usdate")],
  ])("keeps the key %s", async (key, input) => {
    expect((await read(input)).lines[0].key).toBe(key);
  });

  test.each([
    [
      "ea77dd5de71eb2ce",
      "chat,sent,prompt,reply | 1,2/3/2025 10:00,q2,a2 | 1,3/2/2025 10:00,q1,a1 | 2,14/3/2025 10:00,q,a",
      TWO,
    ],
    ["ea77dd5de71eb2ce", "chat;sent;prompt;reply | 1;45730,75;q2;a2 | 1;45730,5;q1;a1", TWO],
    ["aba257eae5dc107e", jsonl([{ id: "x", dialogue: greeted }]), "a:Welcome to Acme u:q1 a:a1"],
  ])("keeps the key %s where its order or roles are mended", async (key, input, text) => {
    const [line] = (await read(input)).lines;
    expect([line.key, said(line)]).toEqual([key, text]);
  });

  test("reads from the store as it did", async () => {
    const records = greeted.map((row, at) => ({ ...row, score: `${at % 2}` }));
    const text = JSON.stringify({ mapping: { role: "speaker", text: "text" }, records });
    const stored = await reread({ format: "mapped", text }, "key", "file");
    expect([said(stored), stored.score]).toEqual(["u:Welcome to Acme a:q1 u:a1", 0]);
  });
});

test("a date in JSON that has two readings is named, once", async () => {
  const messages = [{ role: "user", content: "q" }];
  const { problems } = await read(
    jsonl(["3/14/2025", "3/4/2025", "3/5/2025"].map((timestamp) => ({ timestamp, messages }))),
  );
  expect(problems).toMatchObject([
    { kind: "warning", line: 2, cause: expect.stringContaining("2025-03-04 or 2025-04-03") },
  ]);
});

test.each([
  ["conversation_id,content,score | 1,q, | 1,a,1", 'no column such as "role"'],
  ["conversation_id,role,score | 1,user, | 1,assistant,1", 'no column such as "content"'],
])("%s is told which column it lacks", async (table, cause) => {
  expect((await read(table)).problems).toMatchObject([{ kind: "unreadable", cause: expect.stringContaining(cause) }]);
});

test("a stray NUL does not keep a table from being read", async () => {
  expect((await read("prompt,reply | q\0,a | q2,a2")).lines).toHaveLength(2);
});
