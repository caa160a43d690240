import { expect, test } from "vitest";
import { heldTokens, OVER_BUDGET, tokensOf } from "../../src/lab/model/budget.ts";
import { estimateExperiment } from "../../src/lab/sharded/estimate.ts";
import { experimentSchema } from "../../src/lab/sharded/experiment.ts";
import { STARTER } from "../../src/lab/tasks/starter.ts";
import { billing, modelServer } from "../model-server.ts";
import { FRUIT, inMemory, KEY, says, served } from "./experiment.ts";

const FULL = { conditions: ["full"] };
const refusal = (status, message) => ({ status, error: { message } });

test.each([
  ["a rate limit", refusal(429, "slow down")],
  ["a stall", { hang: true }],
  ["a cut-off reply", { ...says(7), finish: "length" }],
  ["a reply that the server broke off", { ...says(7), finish: "error" }],
  ["a body that is no completion", { raw: '{"error": "upstream"}' }],
])("%s is tried again", async (_, first) => {
  const { run, records } = await served((_, call) => (call === 1 ? first : says(23)), { ...FULL, timeoutSeconds: 1 });
  await run({ budget: 1e5 });
  expect(records.map(({ score }) => score)).toEqual([1]);
});

test("a reply that stays cut off is saved unscored, and its recap costs nothing", async () => {
  const { run, records, requests } = await served(() => ({ ...says(23), finish: "length" }), { conditions: ["recap"] });
  await run();
  expect(requests.map(({ body }) => body.max_tokens)).toEqual([1000, 4000]);
  expect(records).toMatchObject(
    Array(2).fill({
      score: null,
      metadata: { ended: "length_limit", score_note: "A reply was cut off at 4000 tokens." },
    }),
  );
});

test("the default budget is enough for a model whose every reply is cut off", async () => {
  const { run } = await served(billing(() => ({ ...says(7), finish: "length" })).billed, { ...FULL, runs: 10 });
  expect(await run()).toMatchObject({ finished: 10, stoppedBy: null });
});

test("a conversation that the server fails is not saved, and a resume runs it alone", async () => {
  const script = (_, call) => (call >= 2 && call <= 5 ? refusal(500, "down") : says(23));
  const { run, records, requests } = await served(script, { ...FULL, runs: 3 });
  expect(await run()).toMatchObject({ finished: 2, failed: [{ id: "fruit-m-full-2" }] });
  expect(await run()).toMatchObject({ finished: 3, failed: [] });
  expect([requests.length, records.map(({ score }) => score)]).toEqual([7, [1, 1, 1]]);
});

test("a resume gets past a row of conversations that fail every time", async () => {
  const tooLong = Array.from({ length: 9 }, (_, at) => ({ ...FRUIT, taskId: `long${at}`, full: "Too long." }));
  const script = ({ transcript }) => (transcript === "Too long." ? refusal(400, "over the context") : says(23));
  const { run, records } = await served(script, FULL, [FRUIT, ...tooLong, { ...FRUIT, taskId: "last" }]);
  await run({}, { paused: () => records.length > 0 });
  expect(await run()).toMatchObject({ finished: 2, stoppedBy: null });
});

test("a gateway's time-out counts for the most that the call could use", async () => {
  const { run } = await served((_, call) => (call === 1 ? refusal(504, "late") : says(23)), FULL);
  expect((await run()).spent).toMatchObject({
    calls: 1,
    outputTokens: 50,
    reservedTokens: expect.toSatisfy((held) => held > 1000),
  });
});

test("a key that cannot be sent is named as the cause, and costs nothing", async () => {
  const { run } = await served(() => says(23), FULL);
  const end = await run({}, { apiKey: "sk-secret…4242" });
  expect(end).toMatchObject({ stoppedBy: expect.stringContaining("The API key holds"), spent: { calls: 0 } });
});

const QUERIES = STARTER.filter(({ task }) => task === "database").slice(0, 1);
const selects = (number) => ({ content: `\`\`\`sql\nSELECT ${number};\n\`\`\`` });
const literalSql = async ({ query }) => ({ value: [{ rows: [[Number(/^SELECT (\d);/.exec(query)?.[1] ?? 1)]] }] });

test("a wrong attempt after one that could not be scored leaves the run unscored", async () => {
  const { run, records } = await served((_, call) => selects(call === 1 ? 1 : 2), {}, QUERIES);
  let jobs = 0;
  await run({}, { tools: { sql: async (job) => (jobs++ === 0 ? { stopped: "late" } : literalSql(job)) } });
  expect(records[0].messages.at(-1).log.score).toBe(0);
  expect(records).toMatchObject([{ score: null, metadata: { score_note: expect.stringContaining("late") } }]);
});

test("a recap that makes no attempt keeps its run's mark as approximate", async () => {
  const script = (_, call) => (call === 1 ? selects(1) : { content: "Anything else?" });
  const seeded = QUERIES.map((one) => ({ ...one, reference: { ...one.reference, rows: null } }));
  const { run, records } = await served(script, { conditions: ["recap"] }, seeded);
  await run({}, { tools: { sql: literalSql } });
  expect(records).toMatchObject(Array(2).fill({ score: 1, metadata: { approximate: true } }));
});

test("a simulated user that writes no JSON fails its conversation, and is named", async () => {
  const { run, records } = await served(() => says(7), { user: "model" });
  expect((await run()).failed[0].cause).toBe("The simulated user's reply was not the JSON asked for, in 2 tries.");
  expect(records).toEqual([]);
});

test("a query that several runs give is run once, unless it was stopped", async () => {
  const { run, records } = await served(() => selects(1), { ...FULL, runs: 3 }, QUERIES);
  let jobs = 0;
  const sql = async ({ query }) =>
    query.includes("SELECT 1;") && ++jobs === 1 ? { stopped: "too slow" } : { value: [{ rows: [[1]] }] };
  await run({}, { tools: { sql } });
  expect([jobs, records.map(({ score }) => score)]).toEqual([2, [0, 1, 1]]);
});

test("code that cannot be run is unscored, even where there is no answer", async () => {
  const code = STARTER.filter(({ task }) => task === "code").slice(0, 1);
  const { run, records } = await served(() => ({ content: "Which language?" }), FULL, code);
  await run();
  expect(records).toMatchObject([{ score: null }]);
});

test("a refused temperature is left out and recorded, and stops a comparison of temperatures", async () => {
  const script = ({ body }) => ("temperature" in body ? refusal(400, "Unsupported value: 'temperature'") : says(23));
  const { run, records, requests } = await served(script, { ...FULL, runs: 2 });
  await run();
  expect([requests.length, records[1].score, records[1].metadata.temperature]).toEqual([3, 1, "refused"]);
  const end = await run({ temperatures: [0, 1].map((assistant) => ({ assistant, user: 1 })) });
  expect([end.stoppedBy, records.length]).toEqual([expect.stringContaining("takes no temperature"), 2]);
});

test("after a pause, a recap builds on its saved run without paying for it again", async () => {
  const { run, records, requests } = await served(() => says(7), { conditions: ["sharded", "recap"] });
  expect(await run({}, { paused: () => records.length > 0 })).toMatchObject({ remaining: 1, stoppedBy: null });
  expect(await run()).toMatchObject({ finished: 2, spent: { calls: 6 } });
  await run();
  expect(requests).toHaveLength(6);
});

test.each([0, 900, 3000, 9000])("a budget of %i is never passed, by the server's count", async (budget) => {
  const faults = [{ ...says(7), finish: "length" }, refusal(429, "slow down"), { hang: true }];
  const { bill, billed } = billing((_, call) => faults[call % 7] ?? says(7));
  const { run } = await served(billed, { runs: 20, concurrency: 6, maxTokens: 200, timeoutSeconds: 0.3, budget });
  for (const _ of [1, 2]) expect((await run()).stoppedBy).toContain(OVER_BUDGET);
  expect(bill.tokens).toBeLessThanOrEqual(budget);
  expect(bill.tokens).toBeGreaterThanOrEqual(budget / 10);
});

test("a call is on record before the server gets it, and none is sent if that fails", async () => {
  const seen = [];
  const { run, account, requests } = await served(() => seen.push(heldTokens(account.spent)) && says(23), FULL);
  await run();
  expect([seen[0] > 1000, tokensOf(account.spent)]).toEqual([true, 750]);
  const end = await run({ runs: 2 }, { recordSpending: () => Promise.reject(new Error("disk full")) });
  expect([end.stoppedBy, requests.length]).toEqual([expect.stringContaining("disk full"), 1]);
});

test("the estimate counts the calls of an unsolved run, and its budget is enough", async () => {
  const conditions = ["full", "concat", "recap", "snowball", "consolidate", "gradual-3"];
  const { run, requests } = await served(billing(() => says(7)).billed, { conditions });
  const experiment = experimentSchema.parse({
    instructions: ["fruit"],
    models: ["m"],
    user: "fixed",
    runs: 1,
    conditions,
  });
  expect(await run()).toMatchObject({ finished: 7, stoppedBy: null });
  expect(estimateExperiment(experiment, [FRUIT])).toMatchObject({ conversations: 7, calls: requests.length });
});

test.each([
  [{ models: ["m", "typo"] }, 404, "not here"],
  [{ user: "model", userModel: "typo" }, 400, "typo is not a valid model ID"],
  [{ judgeModel: "typo" }, 400, "no"],
])("an unknown model in %j is named before any conversation", async (settings, status, message) => {
  const { run, requests } = await served(
    ({ body }) => (body.model === "typo" ? refusal(status, message) : says(7)),
    settings,
  );
  expect(await run()).toMatchObject({ finished: 0, stoppedBy: expect.stringContaining('"typo"') });
  expect(requests).toHaveLength(2);
});

test("an unreachable server is named, and costs nothing", async () => {
  const server = await modelServer(() => says(7));
  server.stop();
  const end = await inMemory({ models: ["m"], baseUrl: server.url }).run();
  expect(end).toMatchObject({ stoppedBy: expect.stringContaining("could not be reached"), spent: { calls: 0 } });
}, 20_000);

test.each([
  [refusal(401, `bad key ${KEY}`), "refused the API key"],
  [refusal(500, `bad key ${KEY}`), "bad key [key]"],
  [{ content: `Your key is ${KEY}.` }, "Your key is [key]"],
])("a key echoed in %j is in no record or error", async (reply, expected) => {
  const { run, records } = await served(() => reply, FULL);
  const everything = JSON.stringify([await run(), records]);
  expect(everything).toContain(expected);
  expect(everything).not.toContain(KEY);
});
