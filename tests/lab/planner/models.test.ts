import { expect, onTestFinished, test } from "vitest";
import { OVER_BUDGET } from "../../../src/lab/model/budget.ts";
import { estimatePlanner } from "../../../src/lab/planner/estimate.ts";
import { billing, modelServer } from "../../model-server.ts";
import { inMemory, textsOf } from "./benchmark.ts";
import { player } from "./player.ts";

async function served(script, settings) {
  const server = await modelServer(script);
  onTestFinished(server.stop);
  const defaults = { model: "m", baseUrl: server.url, maxTurns: 3, iterations: 2, concurrency: 1 };
  return { ...inMemory({ ...defaults, ...settings }), requests: server.requests };
}

test("models play both sides within the estimate, and only the real user is told its type and floor", async () => {
  const { run, records, requests, experiment } = await served(player, { userModel: "u" });
  expect(await run()).toMatchObject({ finished: 4, failed: [] });
  const probes = 2;
  expect(requests.length - probes).toBeLessThanOrEqual(estimatePlanner(experiment()).calls);
  for (const record of records) {
    expect(record).toMatchObject({
      score: 0.5,
      synthetic: false,
      metadata: { deal_price: 80, answered_by: "judge-2026" },
    });
    expect(textsOf(record, "assistant").at(-1)).toContain("$80");
  }
  const told = requests.filter((asked) => /Never take less|You are someone who/.test(JSON.stringify(asked.body)));
  expect(new Set(told.map(({ body }) => body.model))).toEqual(new Set(["u"]));
});

test("a scripted user makes a model's dialogue synthetic", async () => {
  const { run, records } = await served(player, { userModel: "scripted", conditions: ["none"] });
  await run();
  expect(records).toMatchObject([{ model: "m", synthetic: true }]);
});

test.each(["Done, at $120.", "Continue"])(
  "a seller whose status is done, but who says %j, has made no deal",
  async (reply) => {
    const insists = () => ({ content: { reply, status: "done" } });
    const { run, records } = await served(insists, { model: "scripted", userModel: "u", conditions: ["none"] });
    await run();
    expect(records).toMatchObject([{ score: 0, metadata: { success: false, turns_counted: 3 } }]);
  },
);

test("a reply that cannot be read is an error, never a score of 0", async () => {
  const { run, records } = await served(() => ({ content: "Hmm." }), { conditions: ["none"] });
  expect((await run()).failed).toMatchObject([{ cause: expect.stringContaining("not the JSON asked for") }]);
  expect(records).toEqual([]);
});

test("it stops within its token budget, and a larger one resumes it", async () => {
  const { bill, billed } = billing(player);
  const { run, records } = await served(billed, { budget: 7000 });
  expect(await run()).toMatchObject({ stoppedBy: OVER_BUDGET });
  expect(bill.tokens).toBeLessThanOrEqual(7000);
  expect(await run({ budget: null })).toMatchObject({ finished: 4, stoppedBy: null });
  expect(records).toHaveLength(4);
});

test("a dialogue that a filter stops is saved without a score", async () => {
  const { run, records } = await served(() => ({ content: "", finish: "content_filter" }), { conditions: ["none"] });
  await run();
  expect(records).toMatchObject([{ score: null, ending: "filter" }]);
});
