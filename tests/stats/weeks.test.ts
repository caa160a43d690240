import { range } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";
import { expect, test } from "vitest";
import { applyFilter } from "../../src/query/filter.ts";
import { weekFigures } from "../../src/stats/weeks/figures.ts";
import { weekSentences } from "../../src/stats/weeks/sentences.ts";
import { rowsFrom, rowsOf } from "../build.ts";
import { readRecords } from "../data.ts";
import { ASKS, failedCancellations, supportChats } from "../support-chats.ts";

const DAY = 86_400_000;
const END = Date.parse("2025-03-14T12:00Z");

/** Synthetic chats. `rate` gives the chance of each of the four modes, some days before the last. */
function chats(random, { days = 14, each = 15, rate, rest = () => ({}) }) {
  return range(days).flatMap((ago) => {
    const rates = range(4).map((mode) => rate(ago, mode));
    return range(each).map((at) => ({
      applies: [15],
      flagged: [rates.reduce((bits, own, mode) => bits | (Number(random() < own) << mode), 0)],
      signals: { startedAt: END - ago * DAY },
      ...rest(ago, at),
    }));
  });
}
const named = (runs) => weekFigures(rowsFrom(runs)).rising.map(({ id, verdict }) => `${id} ${verdict}`);
const alarms = (tries, make) => range(tries).filter((seed) => named(make(randomLcg(seed + 1))).length > 0).length;

test("steady traffic seldom raises an alarm, even where its days differ", () => {
  expect(alarms(60, (random) => chats(random, { rate: () => 0.1 }))).toBeLessThanOrEqual(3);
  const swinging = (random) => {
    const noise = randomNormal.source(random)(0, 0.6);
    return chats(random, { days: 21, each: 60, rate: () => 0.1 * Math.exp(noise()) });
  };
  expect(alarms(20, swinging)).toBeLessThanOrEqual(1);
});

test("a kind that rises in the middle of the week is named, and one never seen before is new", () => {
  const rate = (ago, mode) => (mode === 0 ? (ago < 4 ? 0.5 : 0.05) : mode === 1 && ago < 7 ? 0.15 : 0);
  expect(named(chats(randomLcg(1), { each: 30, rate }))).toEqual(["premature_attempt rising", "verbosity_growth new"]);
});

test("one instruction that is run many times is one sign, and another mix of tasks is none", () => {
  const rate = (ago, mode) => Number(mode === 0 && ago === 0);
  expect(named(chats(randomLcg(1), { rate }))).toEqual(["premature_attempt new"]);
  expect(
    named(chats(randomLcg(1), { rate, rest: (ago, at) => ({ taskId: ago === 0 ? "one" : `${ago} ${at}` }) })),
  ).toEqual([]);
  expect(named(chats(randomLcg(1), { rate, rest: (ago) => ({ task: ago === 0 ? "hard" : "easy" }) }))).toEqual([]);
});

test("the week ends with the data, whatever one misdated run says, and needs a week before it", () => {
  const runs = chats(randomLcg(1), { rate: () => 0.1 });
  expect(weekFigures(rowsFrom([...runs, { signals: { startedAt: END + 900 * DAY } }]))).toMatchObject({
    dates: ["2025-03-01", "2025-03-08", "2025-03-14", "2025-03-15"],
    conversations: [105, 105],
  });
  expect(weekFigures(rowsFrom(runs.slice(0, 105)))).toBeNull();
});

test("a new topic and a new cause are named, and each sentence leads to the conversations that it counts", async () => {
  const on = (day, records, rest) =>
    records.map((one) => ({ ...one, id: `${one.id} ${day}`, timestamp: `2025-03-${day}T10:00:00Z`, ...rest }));
  const steady = ["03", "12"].flatMap((day) => on(day, supportChats(12, ASKS)));
  const passing = ["03", "12"].flatMap((day) => on(day, supportChats(12), { score: 1 }));
  const failing = on("12", failedCancellations(15), { score: 0, expected_actions: ["refund_order"] });
  for (const [records, claim] of [
    [[...steady, ...on("12", failedCancellations(15))], /^The topic “.*subscription.*” is new\.$/],
    [[...passing, ...failing], /^The cause “.+” is new\.$/],
  ]) {
    const rows = rowsOf(await readRecords(records));
    const sentences = weekSentences(weekFigures(rows));
    expect(sentences.map((one) => one.claim)).toContainEqual(expect.stringMatching(claim));
    for (const { detail, pick } of sentences)
      expect(detail).toContain(`this week (${applyFilter(rows, pick).length} of`);
  }
});
