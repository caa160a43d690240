import { describe, expect, test } from "vitest";
import { mappings } from "../../src/cli/mappings.ts";
import { opensWithScores } from "../../src/formats/glance.ts";
import { HEAD_BYTES } from "../../src/formats/json/values.ts";
import { readFiles, reread } from "../../src/formats/read.ts";
import { MAX_HELD } from "../../src/formats/scoring/one-scale.ts";
import { Scores } from "../../src/formats/scoring/scores.ts";
import { exchange } from "../build.ts";
import { jsonl, readRecords, readText, readTogether } from "../data.ts";
import { zip } from "./packing.ts";

async function join(text, runs) {
  const scores = await Scores.read({ name: "scores", open: () => [new TextEncoder().encode(text)] });
  const { conversations } = await readRecords(runs.map((run) => ({ ...run, messages: exchange })));
  const found = conversations.map((conversation) => scores.find(conversation)?.score);
  return { found, problems: scores.report().map(({ line, cause }) => `${line} ${cause}`) };
}

const RUNS = [{ id: "a" }, { id: 2 }, { id: "c" }];

test.each([
  [
    "JSONL",
    jsonl([
      { id: "2", score: 0 },
      { id: "a", score: 0.5 },
    ]),
  ],
  ["an object keyed by id", JSON.stringify({ a: 0.5, 2: false })],
  [
    "a wrapped list",
    JSON.stringify({
      results: [
        { conversation_id: "a", eval: { reward: 0.5 } },
        { conversation_id: 2, eval: { reward: 0 } },
      ],
    }),
  ],
  ["CSV with semicolons and decimal commas", "ID;Note\r\na;0,5\r\n2;0\r\n"],
  ["CSV with a total", "id,score\na,0.5\n2,0\nTotal,2.5\n"],
  ["CSV with words and percentages", "Conversation ID,Passed,By\na,50%,Ann\n2,FAIL,Bo\n"],
])("scores join from %s", async (_, text) => {
  expect(await join(text, RUNS)).toEqual({ found: [0.5, 0, undefined], problems: [] });
});

test("the model and the trial tell apart the runs of one task", async () => {
  const runs = ["x", "y"].flatMap((model) => [0, 1].map((trial) => ({ task_id: 1, model, trial })));
  const { found } = await join(jsonl(runs.map((run, at) => ({ ...run, score: at / 4 }))), runs);
  expect(found).toEqual([0, 0.25, 0.5, 0.75]);
});

test("rows that disagree, match nothing or are out of range are each reported", async () => {
  const rows = [
    ["a", 1],
    ["a", 0],
    [2, 7],
    ["z", 1],
  ].map(([id, score]) => ({ id, score }));
  expect(await join(jsonl(rows), RUNS)).toEqual({
    found: [undefined, null, undefined],
    problems: [
      "3 the score 7 is outside 0 to 1 (the file's run from 0 to 7), so none of its scores is used until their scale is given",
      "2 line 1 gives a another score, so neither is used",
      '4 1 of its 4 scores name no conversation, such as this one for "z"',
    ],
  });
});

test("a run meets only its own row among the trials of its task", async () => {
  const runs = Array.from({ length: 500 }, (_, trial) => ({ task_id: 1, trial, score: trial % 2 }));
  const scores = await Scores.read({ name: "scores", open: () => [new TextEncoder().encode(jsonl(runs))] });
  let looks = 0;
  const found = runs.map(({ trial }) => {
    const metadata = new Proxy({}, { get: () => ++looks && trial });
    return scores.find({ id: "", taskId: "1", model: null, condition: null, task: null, metadata }).score;
  });
  expect(found).toEqual(runs.map(({ score }) => score));
  expect(looks).toBeLessThan(5 * runs.length);
});

test("an id matches however its accents are written", async () => {
  expect((await join("id,score\ncafe\u0301,1\n", [{ id: "caf\u00e9" }])).found).toEqual([1]);
});

test("an empty file is reported", async () => {
  expect((await join("", RUNS)).problems).toEqual(["null it holds no scores"]);
});

test("passing decides beside a score", async () => {
  expect((await join("id,score,passed\na,0.9,true\n2,0.4,false\n", RUNS)).found).toEqual([1, 0, undefined]);
});

test("by itself, such a file says what it is", async () => {
  expect((await readRecords([{ id: "a", score: 1 }])).problems).toMatchObject([
    { kind: "unreadable", remedy: "scores" },
  ]);
});

test("the 1 of a scale from 1 to 5 is no perfect score", async () => {
  expect(await join("id,score\na,5\n2,1\nc,3\n", RUNS)).toEqual({
    found: [null, null, null],
    problems: [expect.stringContaining("run from 1 to 5")],
  });
});

test("a SWE-bench report scores the tasks that it settles", async () => {
  const report = { resolved_ids: ["a"], unresolved_ids: ["b"], empty_patch_ids: ["c"], error_ids: ["d"] };
  const runs = ["a", "b", "c", "d"].map((task_id) => ({ task_id }));
  expect(await join(JSON.stringify(report), runs)).toEqual({ found: [1, 0, 0, undefined], problems: [] });
});

test("SWE-bench's report of an instance gives the run nearest to it the grader's checks, beside a file of scores", async () => {
  const run = (model) => JSON.stringify({ task_id: "shop-1", model, messages: exchange });
  const verdict = { patch_exists: true, patch_successfully_applied: true, resolved: false };
  const tests_status = {
    FAIL_TO_PASS: { success: ["a"], failure: ["b"] },
    PASS_TO_PASS: { success: ["c"], failure: [] },
  };
  const archive = await zip({
    "one/trajs/shop-1.json": run("one"),
    "one/results.csv": "task_id,resolved\nshop-1,false\n",
    "one/logs/shop-1/report.json": JSON.stringify({ "shop-1": { ...verdict, tests_status } }),
    "two/trajs/shop-1.json": run("two"),
    "two/logs/shop-1/report.json": JSON.stringify({ ...verdict, patch_exists: false }),
  });
  const events = [];
  for await (const event of readFiles([
    { name: "all.zip", open: () => [archive], blob: async () => new Blob([archive]) },
  ]))
    events.push(event);
  const failed = ({ score, expectation }) => [
    score,
    ...expectation.checks.filter(({ passed }) => !passed).map(({ subject, note }) => `${subject}: ${note}`),
  ];
  expect(events.map(({ conversation, cause }) => cause ?? failed(conversation))).toEqual([
    [0, "The tests of the issue pass: 1 of 2 still failing: b"],
    [0, "A patch is handed in: The patch is empty."],
  ]);
  const [{ source, conversation }] = events;
  expect(await reread(source, conversation.key, conversation.file)).toEqual(conversation);
});

describe("scores on another scale", () => {
  const runs = (scores) => jsonl(scores.map((score, id) => ({ id, score, messages: exchange })));
  const scoresOf = ({ conversations }) => conversations.map(({ score }) => score);

  test.each([
    ["1 to 5", [1, 5, 3]],
    ["1 to 5, sorted", [...Array(300).fill(1), 2, 5]],
    ["one stray", [1, 0, 0.5, 7]],
    ["-1, 0 and 1", [1, 0, -1]],
  ])("%s: none is used, with one warning, and so it stays", async (_, scores) => {
    const read = await readTogether({ other: runs(scores), usual: runs([1]) });
    expect(scoresOf(read)).toEqual([...scores.map(() => null), 1]);
    expect(read.problems).toMatchObject([{ file: "other", cause: expect.stringContaining("none of its scores") }]);
    for (const [at, one] of read.conversations.entries()) {
      expect(await reread(read.sources[at], one.key, one.file)).toEqual(one);
    }
  });

  test.each([
    [
      [0, 0, 100],
      [0, 0, 1],
    ],
    [
      [1, 1, -1],
      [1, 1, 0],
    ],
    [
      [1.0000000000000004, -1e-9, 0.5],
      [1, 0, 0.5],
    ],
    [
      [0, "4/5", 100, true],
      [0, 0.8, 1, 1],
    ],
  ])("%j needs no help, and so it stays", async (written, scores) => {
    const read = await readText(runs(written));
    expect([scoresOf(read), read.problems]).toEqual([scores, []]);
    for (const [at, one] of read.conversations.entries()) {
      expect(await reread(read.sources[at], one.key, one.file)).toEqual(one);
    }
  });

  describe("in a file too long to hold", () => {
    const record = (score) => jsonl([{ score, padding: "x".repeat(MAX_HELD / 4), messages: exchange }]);
    const open = () => [1, 1, 1, 1, 1, -1].map((score) => new TextEncoder().encode(record(score)));
    const outcome = async (input) => {
      const found = [];
      for await (const event of readFiles([input])) found.push(event.conversation?.score ?? event.kind);
      return found;
    };

    test("the last record still decides", async () => {
      const zeros = () => [0, 0, 0, 0, 1, 5].map((score) => new TextEncoder().encode(record(score)));
      expect(await outcome({ name: "long", open: zeros, reopen: zeros })).toEqual([
        "warning",
        ...Array(6).fill("conversation"),
      ]);
    });

    test("a stream says that it passed scores on too soon", async () => {
      expect(await outcome({ name: "long", open })).toEqual([1, 1, 1, 1, 1, "unreadable", 0]);
    });
  });

  test("a stream that is followed does not wait for its end", async () => {
    async function* open() {
      yield new TextEncoder().encode(
        jsonl(Array(9).fill({ score: 1, padding: "x".repeat(HEAD_BYTES / 4), messages: exchange })),
      );
      await new Promise(() => {});
    }
    const { value } = await readFiles([{ name: "live", open }], [], { isFollowed: true }).next();
    expect(value.conversation.score).toBe(1);
  });

  test.each([
    [runs([1, 5, 4, 6]), "scale=1..5"],
    ["prompt,reply,rating\nq,a,0\nq,a,10\nq,a,7.5\nq,a,11\n", "score=rating,scale=0-10"],
    [runs([5, 1, 2, 0]), "scale=5..1"],
  ])("a mapping gives the scale: %#", async (file, pairs) => {
    const read = await readTogether({ file }, mappings(pairs));
    expect(scoresOf(read)).toEqual([0, 1, 0.75, null]);
    expect(read.problems).toMatchObject([{ cause: expect.stringContaining("outside the scale of") }]);
  });

  test("a scale needs two different ends", () => {
    for (const scale of ["5", "3..3"]) expect(() => mappings(`scale=${scale}`)).toThrow(/worst and its best/);
  });
});

describe("scores in a zip", () => {
  const input = (bytes) => ({ name: "all.zip", open: () => [bytes], blob: async () => new Blob([bytes]) });
  const runs = jsonl(["a", "b"].map((id) => ({ id, messages: exchange })));
  const table = "id,score,by\na,0.5,Ann\nz,1,Bo\n";

  test.each(["a.csv", "z.csv"])("%s joins the transcripts beside it, and so it stays", async (name) => {
    const archive = input(await zip({ [name]: table, "runs.jsonl": runs }));
    const events = [];
    for await (const event of readFiles([archive])) events.push(event);
    expect(events).toMatchObject([
      { conversation: { id: "a", score: 0.5, metadata: { by: "Ann" } } },
      { conversation: { id: "b", score: null } },
      { kind: "warning", file: `all.zip/${name}`, line: 3 },
    ]);
    const [{ source, conversation }] = events;
    expect(await reread(source, conversation.key, conversation.file)).toEqual(conversation);
    expect(await opensWithScores(archive)).toBe(false);
  });

  test("each folder's scores stay with its own runs", async () => {
    const of = (model) => jsonl([{ id: "a", model, messages: exchange }]);
    const files = { "x/runs.jsonl": of("x"), "x/scores.csv": "id,score\na,1\n", "y/runs.jsonl": of("y") };
    const scores = [];
    for await (const { conversation } of readFiles([input(await zip(files))])) scores.push(conversation.score);
    expect(scores).toEqual([1, null]);
  });

  test("alone, they are a file of scores", async () => {
    expect(await opensWithScores(input(await zip({ "a.csv": table })))).toBe(true);
  });
});

test("many files of one scored run each are warned of, unless they name a condition", async () => {
  const folder = (more) =>
    Object.fromEntries(
      [1, 2, 3, 4, 5].map((id) => [`runs/${id}.json`, jsonl([{ id, score: 1, ...more, messages: exchange }])]),
    );
  expect((await readTogether(folder({}))).problems).toMatchObject([
    { file: "runs/1.json", cause: expect.stringContaining("4 more files hold one scored run each") },
  ]);
  expect((await readTogether(folder({ condition: "full" }))).problems).toEqual([]);
});
