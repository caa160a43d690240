import { describe, expect, test } from "vitest";
import { isOver, scenarioIn } from "../../../src/lab/planner/advice/known-task.ts";
import { pastOf } from "../../../src/lab/planner/advice/past.ts";
import { adviseScripted } from "../../../src/lab/planner/advice/scripted.ts";
import { situationAt } from "../../../src/lab/planner/advice/situation.ts";
import { planExperimentSchema } from "../../../src/lab/planner/experiment.ts";
import { runPlanner } from "../../../src/lab/planner/run.ts";
import { STARTER_SCENARIOS } from "../../../src/lab/planner/scenarios/starter.ts";
import { actOf } from "../../../src/lab/planner/tasks/acts.ts";
import { askIn, bidIn } from "../../../src/lab/planner/tasks/bargaining.ts";
import { rulesOf } from "../../../src/lab/planner/tasks/tasks.ts";
import { jsonl, readRecords, readText } from "../../data.ts";
import { DINNER } from "../../imagining.ts";

const SOFA = { task: "bargaining", id: "sofa", title: "", description: "", listPrice: 3000, target: 2000 };
const HOST = { signal: new AbortController().signal, onProgress() {} };
const SEARCH = { level: 2, iterations: 4, seed: 1 };

describe("people's bargaining", () => {
  test.each([
    ["Would you take 2.1k?", "I could do 2,600.", 2100, 2600],
    ["3000 is too much. How about $2200?", "No, 2200 is too low. 2800.", 2200, 2800],
    ["How old is it?", "I bought it in 2019, and it seats 3.", null, 3000],
    ["Would you take 2200?", "Yes, that will work.", 2200, 2200],
    ["Would you take 2200?", "That will not work.", 2200, 3000],
    ["Is it clean?", "Yes.", null, 3000],
    ["Would you take 2200?", "[Offers $2150]", 2200, 2150],
  ])("%s / %s", (buyer, seller, bid, ask) => {
    const past = pastOf(rulesOf(SOFA), [
      { role: "user", text: "Hello." },
      { role: "assistant", text: buyer },
      { role: "user", text: seller },
    ]);
    expect([past.length, bidIn(past), askIn(past, SOFA)]).toEqual([1, bid, ask]);
  });
});

test("a dialogue of each of the benchmark's tasks is planned with no model, from its own earlier acts", async () => {
  const scenarios = STARTER_SCENARIOS.slice(0, 5);
  const records = [];
  const experiment = planExperimentSchema.parse({ scenarios: scenarios.map(({ id }) => id), conditions: ["none"] });
  await runPlanner(experiment, scenarios, {
    ...{ apiKey: "", name: "plan", finished: new Set(), spent: { calls: 0, inputTokens: 0, outputTokens: 0 } },
    save: async (record) => void records.push(record),
    recordSpending: async () => {},
    onProgress() {},
  });
  const { conversations } = await readText(jsonl(records));
  expect(new Set(conversations.map(({ task }) => task)).size).toBe(5);
  for (const conversation of conversations) {
    const scenario = scenarioIn(conversation);
    const acts = conversation.messages.flatMap(({ text }) => /^Act: ([\w-]+)/.exec(text)?.[1] ?? []);
    const situation = situationAt(conversation, acts.length);
    expect(pastOf(rulesOf(scenario), situation.messages).map(({ act }) => act)).toEqual(acts.slice(0, -1).map(actOf));
    expect(isOver(conversation, situation)).toBe(false);
    expect(isOver(conversation, situationAt(conversation, acts.length + 1))).toBe(true);
    const advice = await adviseScripted({ ...SEARCH, situation, scenario }, HOST);
    expect(advice).toMatchObject({ model: null, rollouts: 16, draft: expect.stringMatching(/\w/) });
    expect(await adviseScripted({ ...SEARCH, situation, scenario }, HOST)).toEqual(advice);
  }
});

test("a conversation that only shares a task's name is open", async () => {
  for (const task of ["support", "bargaining", "requirements"]) {
    expect(scenarioIn((await readRecords([{ ...DINNER, task }])).conversations[0])).toBeNull();
  }
});

test("a long scripted search can be cancelled, and keeps what it found", async () => {
  const controller = new AbortController();
  const situation = situationAt((await readRecords([DINNER])).conversations[0], 1);
  const host = { signal: controller.signal, onProgress: () => controller.abort() };
  const advice = await adviseScripted({ level: 3, iterations: 30, seed: 1, situation, scenario: SOFA }, host);
  expect(advice.stoppedBy).toBe("It was cancelled.");
  expect(advice.rollouts).toBeGreaterThan(0);
  expect(advice.rollouts).toBeLessThan(advice.planned);
});
