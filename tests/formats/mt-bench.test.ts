import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { analyse } from "../../src/analysis/analyse.ts";
import { reread } from "../../src/formats/read.ts";
import { splitTurns } from "../../src/transcript/turns.ts";
import { assistant, exchange, user } from "../build.ts";
import { hasShared, jsonl, NEEDS_SHARED, readRecords, readTogether, shared } from "../data.ts";

const question = (question_id, turns = ["Add 2 and 2.", "Double it."]) => ({ question_id, category: "math", turns });
const answer = (question_id, ...choices) => ({
  question_id,
  answer_id: "a",
  model_id: "one",
  choices: choices.map((turns) => ({ turns })),
});
const judgment = (turn, score, model = "one") => ({
  question_id: 1,
  model,
  judge: ["big", "single-v1"],
  judgment: "Fair.",
  score,
  turn,
});
const read = (files) =>
  readTogether(Object.fromEntries(Object.entries(files).map(([name, lines]) => [name, jsonl(lines)])));
const texts = ({ messages }) => messages.map(({ text }) => text);
const findingsOf = (run) => analyse(run).turns.flatMap(({ findings }) => findings);

test("each choice joins its question, and unanswered questions get one warning", async () => {
  const { conversations, problems } = await read({
    a: [answer("1", ["4", "8"], ["5", "10"])],
    q: [1, 2, 3].map((id) => question(id)),
  });
  expect(conversations.map(texts)).toEqual([
    ["Add 2 and 2.", "4", "Double it.", "8"],
    ["Add 2 and 2.", "5", "Double it.", "10"],
  ]);
  expect(conversations[1]).toMatchObject({ model: "one", task: "math", taskId: "1", score: null, file: "a" });
  expect(problems).toMatchObject([{ kind: "warning", file: "q", line: 2, cause: expect.stringContaining("2 lines") }]);
});

test("answers alone keep their turns, and growth is not held against a prompt that is missing", async () => {
  const short = "The total of the two numbers is 4.";
  const { conversations, problems } = await readRecords([answer(1, [short, `${short} `.repeat(20)])]);
  expect(splitTurns(conversations[0].messages).turns).toHaveLength(2);
  expect(findingsOf(conversations[0])).toEqual([]);
  expect(problems).toMatchObject([{ kind: "warning", cause: expect.stringContaining("question.jsonl") }]);
});

test.each([
  [[judgment(1, 10), judgment(2, 5)], 0.75],
  [[judgment(1, 6), judgment(2, -1)], 0.6],
  [[judgment(1, -1)], null],
  [[judgment(1, 9, "renamed")], 0.9],
  [[judgment(1, 9, "another")], null],
])("judgments %# give the mean rating over 10", async (judgments, score) => {
  const { conversations, sources } = await read({
    j: judgments,
    q: [question(1)],
    "renamed.jsonl": [answer(1, ["4", "8"])],
  });
  expect(conversations).toMatchObject([{ score }]);
  expect(await reread(sources[0], conversations[0].key, conversations[0].file)).toEqual(conversations[0]);
});

test("two benchmarks with the same ids stay apart by folder", async () => {
  const { conversations } = await read({
    "en/q": [question(1, ["Hello"])],
    "es/q": [question(1, ["Hola"])],
    "es/answers/a": [answer(1, ["Buenas"])],
  });
  expect(conversations.map(texts)).toEqual([["Hola", "Buenas"]]);
});

test("Arena-Hard's two layouts", async () => {
  const { conversations, problems } = await readRecords([
    question("x", [{ content: "Add" }]),
    answer("x", [{ content: "4", token_len: 1 }]),
    { uid: "y", category: "hard_prompt", subcategory: "math", prompt: "Double" },
    { uid: "y", ans_id: "b", model: "two", messages: [user("Double"), assistant({ answer: "8" })] },
  ]);
  expect([problems, conversations.map(texts)]).toEqual([
    [],
    [
      ["Add", "4"],
      ["Double", "8"],
    ],
  ]);
  expect(conversations[1]).toMatchObject({ model: "two", task: "hard_prompt", taskId: "y" });
});

test("a conversation with several votes counts once", async () => {
  const vote = (winner) => ({
    question_id: 1,
    model_a: "one",
    model_b: "two",
    winner,
    conversation_a: exchange,
    conversation_b: exchange,
  });
  expect((await readRecords(["model_a", "model_a", "tie"].map(vote))).conversations).toMatchObject([
    { model: "one", score: null, metadata: { wins: 2, losses: 0, ties: 1 } },
    { model: "two", metadata: { wins: 0, losses: 2, ties: 1 } },
  ]);
});

describe.skipIf(!hasShared)(`real files (${NEEDS_SHARED})`, () => {
  const readReal = (names) =>
    readTogether(
      Object.fromEntries(names.map((name, at) => [at, readFileSync(shared(`data/formats/mt-bench/${name}.jsonl`))])),
    );

  test.each([
    [["question"], 80, 0, 0],
    [["reference-gpt-4"], 30, 2, 1],
    [["reference-gpt-4", "question"], 30, 2, 1],
    [["zephyr-7b-alpha", "question", "zephyr-7b-beta"], 160, 2, 0],
  ])("%j gives %i conversations of %i turns", async (names, count, turns, warnings) => {
    const { conversations, problems } = await readReal(names);
    expect(conversations.map(({ messages }) => splitTurns(messages).turns.length)).toEqual(Array(count).fill(turns));
    expect(problems).toHaveLength(warnings);
  });

  test("answers without their questions have no findings but for being cut off", async () => {
    const { conversations } = await readReal(["reference-gpt-4", "zephyr-7b-alpha", "zephyr-7b-beta"]);
    const kinds = new Set(conversations.flatMap(findingsOf).map(({ kind }) => kind));
    expect([conversations.length, [...kinds]]).toEqual([190, ["cut_off"]]);
  });
});
