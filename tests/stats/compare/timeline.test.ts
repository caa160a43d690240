import { randomLcg, randomPoisson } from "d3-random";
import { expect, test } from "vitest";
import { repeated } from "../../../scripts/drift/splits.ts";
import { timelineOf } from "../../../src/stats/compare/timeline/timeline.ts";
import { cohort } from "./cohorts.ts";

const [HOUR, START] = [3_600_000, Date.UTC(2025, 0, 1)];

/** A run an hour. */
const history = (hours, make) =>
  cohort("a", hours, 1, (hour) => {
    const { signals, ...figures } = make(hour);
    return { taskId: null, ...figures, signals: { startedAt: START + hour * HOUR, ...signals } };
  });
const changesIn = ({ series }) => series.flatMap(({ name, changes }) => changes.map((change) => ({ name, ...change })));

test("a log that goes on to another task has no change of level", () => {
  const log = cohort("a", 80, 1, (at) => ({
    task: at < 40 ? "chat" : "coding",
    toolCalls: at < 40 ? 1 : 30,
    signals: { startedAt: at * 3_600_000 },
  }));
  expect(timelineOf(log).series.flatMap(({ changes }) => changes)).toEqual([]);
});

test("a rise and its repair are found where they happened", () => {
  const poisson = randomPoisson.source(randomLcg(0.5));
  const timeline = timelineOf(history(720, (hour) => ({ toolCalls: poisson(hour >= 240 && hour < 480 ? 10 : 5)() })));
  expect(timeline.bins.map(({ conversations }) => conversations)).toEqual(Array(30).fill(24));
  expect(changesIn(timeline)).toMatchObject([
    { name: "tool_calls", at: START + 240 * HOUR, before: expect.closeTo(5, 0), after: expect.closeTo(10, 0) },
    { name: "tool_calls", at: START + 480 * HOUR, before: expect.closeTo(10, 0), after: expect.closeTo(5, 0) },
  ]);
});

test("steady histories seldom show a change, even where repeats of one task run together", () => {
  const alarms = repeated(100, (random) => {
    const difficulty = Array.from({ length: 30 }, () => Math.floor(random() * 20));
    const taskAt = (hour) => Math.floor(hour / 8);
    const rows = history(240, (hour) => ({
      taskId: `${taskAt(hour)}`,
      toolCalls: difficulty[taskAt(hour)],
      score: Number(random() < 0.97),
    }));
    return changesIn(timelineOf(rows)).length > 0;
  });
  expect(alarms.filter(Boolean).length).toBeLessThanOrEqual(5);
});

test("a new model under one name, and its rollback, each raise one alert", () => {
  const rows = history(60, (hour) => ({
    signals: { requestedModel: "chat", answeredBy: hour >= 20 && hour < 40 ? "chat-2" : "chat-1" },
  }));
  const { alerts, aliases } = timelineOf(rows.toReversed());
  expect(alerts).toMatchObject([
    { kind: "model", at: START + 20 * HOUR, sentence: "The model answering chat changed from chat-1 to chat-2." },
    { kind: "model", ref: rows[40].ref, sentence: "The model answering chat changed from chat-2 back to chat-1." },
  ]);
  expect(aliases).toMatchObject([{ requested: "chat", answeredBy: ["chat-1", "chat-2"], conversations: 60 }]);
});

test("fingerprints that take turns raise one alert, and asking for another model raises none", () => {
  const alerts = (signalsAt) => timelineOf(history(40, (hour) => ({ signals: signalsAt(hour) }))).alerts;
  expect(alerts((hour) => ({ requestedModel: "m", fingerprint: `fp_${hour % 2}` }))).toHaveLength(1);
  expect(alerts((hour) => ({ requestedModel: `m${hour >> 4}`, answeredBy: `m${hour >> 4}` }))).toEqual([]);
});

test.each([
  ["gpt-4o", null, true],
  ["openai/gpt-4.1-mini", null, true],
  ["mistral-large-latest", null, true],
  ["support", "llama-3.1-8b", true],
  ["gpt-4o-2024-08-06", "gpt-4o-2024-08-06", false],
  ["anthropic/claude-3-5-sonnet-20241022", null, false],
  ["gpt-4-0613", null, false],
  ["gemini-2.0-flash-001", null, false],
  ["Qwen/Qwen2.5-7B-Instruct", "Qwen2.5-7B-Instruct", false],
  ["gpt-oss-120b", null, false],
])("%s, answered by %s, is an alias: %s", (requestedModel, answeredBy, isAlias) => {
  const timeline = timelineOf(cohort("a", 1, 1, () => ({ signals: { requestedModel, answeredBy } })));
  expect(timeline).toMatchObject({ undated: 1, bins: [], series: [] });
  expect(timeline.aliases).toHaveLength(Number(isAlias));
});
