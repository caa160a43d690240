import { describe, expect, test } from "vitest";
import { mappings } from "../../src/cli/mappings.ts";
import { assistant, user } from "../build.ts";
import { readText, readTogether } from "../data.ts";
import { outline, readChecked } from "./api-samples.ts";

const ONE = "user:q1 assistant:a1";
const TWO = `${ONE} user:q2 assistant:a2`;
const exchanges = [1, 2].map((turn) => ({ user: `q${turn}`, bot: `a${turn}` }));
const pairs = exchanges.map(Object.values);

describe("a record that holds a list of exchanges", () => {
  test.each([
    ["a prompt said before", { history: pairs, query: "q2", response: "b" }, `${TWO} user:q2 assistant:b`],
    ["a history that holds the exchange", { history: pairs, query: "q2", response: "a2" }, TWO],
    [
      "a history that holds the prompt",
      {
        history: [...pairs[0].map((text, at) => [user, assistant][at](text)), user("q2")],
        query: "q2",
        response: "a2",
      },
      TWO,
    ],
    ["an expected answer", { history: pairs, question: "q1", answer: "gold" }, TWO],
    ["a side that is null", { chat: [[null, "Hi"], pairs[0], ["q2", null]] }, `assistant:Hi ${ONE} user:q2`],
    ["a prompt that is a role's name", { history: [["agent", "b"], pairs[0]] }, `user:agent assistant:b ${ONE}`],
    ["pairs of messages", { history: pairs.map(([q, a]) => [user(q), assistant(a)]) }, TWO],
    ["a user and a bot under any name", { log: exchanges }, TWO],
    ["a run's only list", { id: 1, steps: pairs.map(([prompt, response]) => ({ prompt, response })) }, TWO],
    ["a system prompt", { history: [{ system: "s" }, ...exchanges] }, `system:s ${TWO}`],
    [
      "a greeting and a last word",
      { history: [{ bot: "Hi" }, ...exchanges, { user: "q" }] },
      `assistant:Hi ${TWO} user:q`,
    ],
    ["ChatML", { text: "<|im_start|>user\nq1<|im_end|>\n<|im_start|>assistant\na1<|im_end|>\n" }, ONE],
    [
      "a prompt that is a chat",
      { prompt: "Human: q1\n\nAssistant: a1\n\nHuman: q2\n\nAssistant:", completion: " a2" },
      TWO,
    ],
    ["a reply beside the messages", { messages: [user("q1")], prediction: "a1", answer: "gold" }, ONE],
  ])("%s", async (_, record, expected) => {
    expect(await readChecked([record])).toMatchObject({ outlines: [expected], causes: [] });
  });

  test.each([
    [{ questions: ["q1", "q2"], answers: ["a1", "a2"] }, TWO, "the turns of one conversation"],
    [{ turns: ["q1", "q2"], responses: ["a1", "a2"] }, TWO, "the turns of one conversation"],
    [{ prompt: "q1", response: ["a1", "b1"] }, `${ONE}\n\nb1`, 'such as "response.0"'],
    [{ id: "0", data: pairs.flat() }, TWO, "names no speakers"],
    [{ history: [pairs[0]], question: "q2", answer: "a2" }, TWO, "if it is the expected answer"],
  ])("%j is read with a warning", async (record, expected, cause) => {
    expect(await readChecked([record])).toMatchObject({
      outlines: [expected],
      causes: [expect.stringContaining(cause)],
    });
  });

  test("a run's results stand alone", async () => {
    expect((await readChecked([{ id: 1, results: [exchanges[0], exchanges[0]] }])).outlines).toEqual([ONE, ONE]);
  });

  test("the last model and the mean score of its exchanges stand for it", async () => {
    const history = exchanges.map((one, score) => ({ ...one, score, model: "m" }));
    expect((await readChecked([{ history }])).lines).toMatchObject([{ model: "m", score: 0.5 }]);
  });
});

describe("two models under one id", () => {
  const table = (text) => `${text.replaceAll(" | ", "\n")}\n`;
  const runsOf = ({ conversations }) => conversations.map((one) => `${one.model} ${outline(one)}`);
  const RUNS = [`x ${ONE}`, "y user:q1 assistant:b1"];

  test.each([
    ["chat,model_name,prompt,reply | 1,x,q1,a1 | 1,y,q1,b1", 0],
    ["chat,model,role,text | 1,,user,q1 | 1,x,bot,a1 | 1,,user,q1 | 1,y,bot,b1", 0],
    ["chat,model,role,text | 1,,user,q1 | 1,x,bot,a1 | 1,y,bot,b1", 1],
    ["chat,turn,model,role,text | 1,1,x,user,q1 | 1,1,x,bot,a1 | 1,1,y,bot,b1", 1],
  ])("are two runs: %s", async (text, warnings) => {
    const read = await readText(table(text));
    expect([runsOf(read), read.problems.length]).toEqual([RUNS, warnings]);
  });

  test("are two runs in a JSON array of messages", async () => {
    const rows = [user("q1"), { ...assistant("a1"), model: "x" }, { ...assistant("b1"), model: "y" }];
    expect(runsOf(await readText(JSON.stringify(rows.map((row) => ({ ...row, chat_id: 1 })))))).toEqual(RUNS);
  });

  test.each([
    ["chat,model,prompt,reply | 1,x,q1,a1 | 1,y,q2,a2", "several models (x, y)", "condition=model"],
    ["chat,engine,prompt,reply | 1,x,q1,a1 | 1,y,q1,b1", "every prompt more than once", "condition=engine"],
  ])("are warned of where they may be one, and a mapping parts them: %s", async (text, cause, pairs) => {
    const file = table(text);
    expect(await readText(file)).toMatchObject({
      conversations: [{}],
      problems: [{ cause: expect.stringContaining(cause) }],
    });
    expect(await readTogether({ file }, mappings(pairs))).toMatchObject({
      conversations: [{ condition: "x" }, { condition: "y" }],
      problems: [],
    });
  });
});

test.each([
  [{ prompt: { 0: "q1", 1: "q1" }, reply: { 0: "a1", 1: "a1" }, score: { 0: 1, 1: 0 } }],
  [{ messages: { 0: [user("q1"), assistant("a1")], 1: [user("q1"), assistant("a1")] }, score: { 0: 1, 1: 0 } }],
  [
    {
      columns: ["prompt", "reply", "score"],
      data: [
        ["q1", "a1", 1],
        ["q1", "a1", 0],
      ],
    },
  ],
])("a pandas data frame is its rows: %j", async (frame) => {
  expect(await readChecked([frame])).toMatchObject({
    outlines: [ONE, ONE],
    lines: [{ score: 1 }, { score: 0 }],
    causes: [],
  });
});

test.each([{ completions: ["a", "b"] }, { response1: "a", response2: "b" }])(
  "replies in %j are warned of",
  async (more) => {
    expect((await readChecked([{ messages: [user("q1")], ...more }])).causes).toEqual([
      expect.stringContaining(`if "${Object.keys(more)[0]}" holds it`),
    ]);
  },
);
