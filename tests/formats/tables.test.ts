import { describe, expect, test } from "vitest";
import { mappings } from "../../src/cli/mappings.ts";
import { reread } from "../../src/formats/read.ts";
import { assistant, user } from "../build.ts";
import { jsonl, readText, readTogether } from "../data.ts";

const said = ({ messages }) => messages.map(({ role, text }) => `${role[0]}:${text}`).join(" ");
const read = (input) =>
  readText(typeof input === "string" ? `${input.replaceAll(" | ", "\n")}\n` : JSON.stringify(input));
const ONE = "u:q1 a:a1";
const TWO = "u:q1 a:a1 u:q2 a:a2";
const exchanges = [1, 2].map((turn) => ({ user: `q${turn}`, bot: `a${turn}` }));

describe("home-made tables and logs give what they plainly say", () => {
  test.each([
    ["`actual` beside `expected`", "prompt,expected,actual | q1,gold,a1", [ONE]],
    ["a reply named for its system", "question,reference_answer,rag_answer | q1,gold,a1", [ONE]],
    [
      "an expected answer in an object",
      { in: { query: "q1" }, expected: { answer: "x" }, out: { answer: "a1" } },
      [ONE],
    ],
    ["named inputs and outputs", 'inputs,outputs | "{""question"":""q1""}","{""answer"":""a1""}"', [ONE]],
    ["a message and its response", "session,message,response | 1,q1,a1 | 1,q2,a2", [TWO]],
    ["the user's name beside them", "session,user,message,response | 1,Ann,q1,a1 | 1,Ann,q2,a2", [TWO]],
    ["a sender beside them", "session,sender,message,response | 1,Ann,q1,a1 | 1,Ann,q2,a2", [TWO]],
    ["a `time` that is a duration", "session,question,answer,time | 1,q1,a1,3.2 | 1,q2,a2,1.1", [TWO]],
    [
      "newest first, with shared timestamps",
      "chat,ts,role,text | 1,20,bot,a2 | 1,20,user,q2 | 1,10,bot,a1 | 1,10,user,q1",
      [TWO],
    ],
    ["newest pair first", "chat,ts,role,text | 1,20,user,q2 | 1,20,bot,a2 | 1,10,user,q1 | 1,10,bot,a1", [TWO]],
    ["local dates", "chat,sent,prompt,reply | 1,1/22/2025 1:04 PM,q2,a2 | 1,1/22/2025 11:00 AM,q1,a1", [TWO]],
    ["named months", "chat,sent,prompt,reply | 1,2 Feb 2025 10:00,q2,a2 | 1,14 Jan 2025 10:00,q1,a1", [TWO]],
    ["an id for each row", "id,turn,role,text | 1,1,user,q1 | 2,1,bot,a1 | 3,2,user,q2 | 4,2,bot,a2", [TWO]],
    ["turns and no id", "turn,user,bot | 1,q,a | 1,q1,a1 | 2,q2,a2 | 1,q1,a1", ["u:q a:a", TWO, ONE]],
    ["turns that do not count up", "turn,user,bot | 3,q1,a1 | 5,q1,a1", [ONE, ONE]],
    ["training steps", "step,prompt,completion | 1,q1,a1 | 2,q1,a1", [ONE, ONE]],
    ["numbers that start again", "turn,role,text | 1,user,q | 2,bot,a | 1,user,q1 | 2,bot,a1", ["u:q a:a", ONE]],
    [
      "runs that an unknown column tells apart",
      "chat,heat,turn,user,bot | 1,0,1,q1,a1 | 1,1,1,q1,b1 | 1,0,2,q2,a2 | 1,1,2,q2,b2",
      [TWO, "u:q1 a:b1 u:q2 a:b2"],
    ],
    ["rows with no session", "session,input,output | s,q1,a1 | ,q1,a1 | ,q1,a1 | s,q2,a2", [TWO, ONE, ONE]],
    ["null sessions", ["s", null].map((session) => ({ session, input: "q1", output: "a1" })), [ONE, ONE]],
    ["a session on its first row", "session,input,output | s,q1,a1 | ,q2,a2 | t,q1,a1", [TWO, ONE]],
    ["a first response that is empty", "session,sender,message,response | 1,Ann,q, | 1,Ann,q1,a1", [`u:q a: ${ONE}`]],
    ["replies that are empty or numbers", "question,rag_answer | q, | q,42", ["u:q a:", "u:q a:42"]],
    ["a list of errors beside it", { prompt: "q1", response: "a1", issues: [{ type: "error", message: "x" }] }, [ONE]],
    [
      "an exchange's calls",
      { query: "q1", tool_calls: [{ name: "f", result: "r" }], reply: "a1" },
      ["u:q1 a: t:r a:a1"],
    ],
    ["an error among the speakers", "chat,role,text | 1,user,q1 | 1,error,x | 1,bot,a1", ["u:q1 l:x a:a1"]],
    ["a patient's labels", { text: "Bot: Hi\nPatient: q1\nBot: a1" }, [`a:Hi ${ONE}`]],
    ["a label that a reply quotes", { text: "User: q1\nAI: a1\nDoctor: x" }, [`${ONE}\nDoctor: x`]],
    ["bold labels", { text: "**User:** q1\n**Assistant**: a1" }, [ONE]],
    ["labels as headings", { text: "### Human: q1### Assistant: a1" }, [ONE]],
    ["a list of labelled texts", { history: ["User: q", "User: q1", "Bot: a1"] }, [`u:q ${ONE}`]],
    ["messages keyed by role", { conversation: [{ user: "q1" }, { assistant: "a1" }] }, [ONE]],
    ["numbered exchanges under any name", { log: exchanges.map((one, turn) => ({ turn, ...one })) }, [TWO]],
    ["chats keyed by number", { 12: exchanges, 34: exchanges }, [TWO, TWO]],
    ["sessions keyed by name", { sessions: { ann: { turns: exchanges }, bo: { turns: exchanges } } }, [TWO, TWO]],
  ])("%s", async (_, input, expected) => {
    const { conversations, sources, problems } = await read(input);
    expect([conversations.map(said), problems]).toEqual([expected, []]);
    expect(await reread(sources[0], conversations[0].key, "input")).toEqual(conversations[0]);
  });
});

test.each([
  ["question,answer,predicted_answer | q1,gold,a1", '"predicted_answer" is read as the reply, and "answer" is not'],
  ["question,answer,rag_answer | q1,a1,other", '"answer" is read as the reply, and "rag_answer" is not'],
  ["prompt,response,prompt_2,response_2 | q1,a1,q2,a2", '"response_2" is not'],
  ["prompt,question,answer | q1,Longer,a1", '"prompt" is read as the prompt, and "question" is not'],
  ["prompt,response,rating | q1,a1,4 | q2,a2,2", 'if "rating" is the score'],
  ["user_id,prompt,response | 7,q1,a1 | 7,q2,a2", 'if "user_id" joins them'],
  ["user_id,role,text | 7,user,q1 | 8,bot,a1", 'if "user_id" tells several apart'],
])("a guess that may be wrong is warned of once: %s", async (input, cause) => {
  const { conversations, problems } = await read(input);
  expect(said(conversations[0])).toBe(ONE);
  expect(problems).toMatchObject([{ kind: "warning", cause: expect.stringContaining(cause) }]);
});

test("a row with no speaker costs only itself", async () => {
  const { conversations, problems } = await read("chat,role,text | 1,user,q1 | 1,bot,a1 | Total,,2");
  expect([conversations.map(said), problems]).toMatchObject([[ONE], [{ kind: "skipped", line: 4 }]]);
});

test.each([
  "model_id,prompt,response,input_tokens,output_tokens | m,q1,a1,30,4",
  "llm,role,text,prompt_tokens,completion_tokens | m,user,q1,, | m,bot,a1,30,4",
])("a row's model and tokens are read: %s", async (input) => {
  const { conversations } = await read(input);
  expect(conversations).toMatchObject([{ model: "m", messages: [{}, { inputTokens: 30, outputTokens: 4 }] }]);
});

test.each([
  ["role,text,tool_calls | user,q,[] | bot,a,None | bot,a,nan | bot,a,0 | bot,a,2", []],
  ["role,text,tool_name,tool_args | user,q,, | bot,,find,x | tool,r,find,", [{ name: "find", arguments: "x" }]],
  ["role,text,tool_name | user,q, | tool_call,x,find | bot,a,", [{ name: "find", arguments: "x" }]],
])("calls are those that the rows make: %s", async (input, calls) => {
  const [{ messages }] = (await read(input)).conversations;
  expect(messages.flatMap(({ toolCalls = [] }) => toolCalls)).toEqual(calls);
});

test("`False` in a column of errors is no error", async () => {
  const [{ messages }] = (await read("role,text,is_error | user,q, | tool,r,False | tool,r,True")).conversations;
  expect(messages.map(({ isError }) => isError)).toEqual([undefined, false, true]);
});

test.each([
  { type: "info", message: "Started" },
  { level: "info", message: "Request done", response: "200 OK" },
])("a program's log is no conversation: %j", async (line) => {
  expect(await read(line)).toMatchObject({ conversations: [], problems: [{ kind: "unreadable" }] });
});

test("a row of totals is no conversation", async () => {
  const { conversations, problems } = await read("id,prompt,reply,tokens | 1,q1,a1,5 | Total,,,5");
  expect([conversations.map(said), problems]).toMatchObject([[ONE], [{ kind: "skipped", line: 3 }]]);
});

describe("a mapping that leaves the messages to be found", () => {
  const readWith = (file, pairs) => readTogether({ file }, mappings(pairs));

  test("amends the guess at a table, and orders the rows that it joins", async () => {
    const file = "who,ts,question,answer,rag_answer,passed\n7,2,q2,x,a2,True\n7,1,q1,x,a1,\n";
    const { conversations, sources, problems } = await readWith(file, "score=passed,reply=rag_answer,id=who");
    expect([conversations.map((one) => [one.id, one.score, said(one)]), problems]).toEqual([[["7", 1, TWO]], []]);
    expect(await reread(sources[0], conversations[0].key, "file")).toEqual(conversations[0]);
  });

  test("picks the score of plain messages", async () => {
    const file = jsonl([{ id: "a", passed: false, messages: [user("q1"), assistant("a1")] }]);
    const { conversations } = await readWith(file, "score=passed");
    expect(conversations.map((one) => [one.id, one.score, said(one)])).toEqual([["a", 0, ONE]]);
  });

  test("is warned of where it names no field, and refused where it has a wrong name", async () => {
    const { problems } = await readWith("prompt,reply\nq1,a1\n", "score=pased");
    expect(problems).toMatchObject([{ cause: 'the mapping names "pased", which the record lacks' }]);
    expect(() => mappings("response=text")).toThrow(/"response".*The names are .*prompt, reply/);
  });
});
