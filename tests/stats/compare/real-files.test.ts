import { beforeAll, describe, expect, test } from "vitest";
import { withRetries } from "../../../scripts/drift/planting.ts";
import { byTask, byTrial, changing, repeated, tasksOf, withoutTaskId } from "../../../scripts/drift/splits.ts";
import { compare } from "../../../src/stats/compare/compare.ts";
import { rowsOf } from "../../build.ts";
import { hasShared, NEEDS_SHARED, readPath, shared } from "../../data.ts";
import { signal } from "./cohorts.ts";

const SLOW = 120_000;

describe.skipIf(!hasShared)(`one agent against itself (${NEEDS_SHARED})`, () => {
  let conversations;
  let tasks;
  beforeAll(async () => {
    ({ conversations } = await readPath(shared("data/formats/tau-bench/gpt-4o-airline.json")));
    tasks = tasksOf(conversations);
  }, SLOW);

  test.each([
    ["two trials against two", byTrial(2, 2), true],
    ["the same without task ids", changing(byTrial(2, 2), withoutTaskId), false],
    ["half of the tasks against the others", byTask(2, 2), false],
  ])(
    "drifts in at most 10 of 200 splits: %s",
    (_, split, isPaired) => {
      const results = repeated(200, (random) => split(tasks, random)).map((one) =>
        compare(one.baseline, one.candidate),
      );
      expect(results.every(({ paired, tooFew }) => paired === isPaired && !tooFew)).toBe(true);
      expect(results.filter(({ drift }) => drift).length).toBeLessThanOrEqual(10);
    },
    SLOW,
  );

  test("a retry planted on a fifth of the calls is found", { timeout: SLOW }, () => {
    const [result] = repeated(1, (random) => {
      const planted = tasksOf(conversations.map((conversation) => withRetries(conversation, 0.2, random)));
      return compare(
        tasks.flatMap((runs) => runs.slice(0, 2)),
        planted.flatMap((runs) => runs.slice(2)),
      );
    });
    expect([result.masked, signal(result, "retries").worse, signal(result, "tool_errors").worse]).toEqual([
      true,
      true,
      true,
    ]);
  });
});

describe.skipIf(!hasShared)(`tau2-bench (${NEEDS_SHARED})`, { timeout: SLOW }, () => {
  const rows = async (name) => rowsOf(await readPath(shared(`data/formats/tau2-bench/${name}.json`)));
  const tuned = async (domain) =>
    compare(await rows(`base-vs-finetune/gpt-4.1_${domain}`), await rows(`base-vs-finetune/gpt-4.1-sft_${domain}`));
  const near = (baseline, candidate, digits) => ({
    baseline: expect.closeTo(baseline, digits),
    candidate: expect.closeTo(candidate, digits),
  });

  test("the fine-tune makes more calls and shorter replies in telecom", async () => {
    const result = await tuned("telecom");
    expect(signal(result, "tool_calls")).toMatchObject({ ...near(5.2, 16.4, 1), changed: true, direction: "rose" });
    expect(signal(result, "reply_length")).toMatchObject({ changed: true, direction: "fell" });
    expect(result.tools[0]).toMatchObject({ name: "get_details_by_id", changed: true });
  });

  test("over all four set-ups, success is 82 of 140 against 111, and rose", async () => {
    const side = async (model) =>
      (
        await Promise.all(
          ["airline", "retail", "telecom", "telecom-no-user"].map((domain) =>
            rows(`base-vs-finetune/${model}_${domain}`),
          ),
        )
      ).flat();
    const result = compare(await side("gpt-4.1"), await side("gpt-4.1-sft"));
    expect(signal(result, "success")).toMatchObject({ ...near(82 / 140, 111 / 140, 6), changed: true });
  });

  test("its calls hold steady in airline", async () => {
    expect(signal(await tuned("airline"), "tool_calls").state).toBe("steady");
  });

  test("Sonnet against Opus is masked", async () => {
    const result = compare(await rows("airline-50/claude-sonnet-4-5"), await rows("airline-50/claude-opus-4-6"));
    expect(result).toMatchObject({ paired: true, drift: true, masked: true });
    expect(signal(result, "success")).toMatchObject({ ...near(0.72, 0.76, 6), state: "steady" });
    expect(signal(result, "output_tokens")).toMatchObject({ ...near(3904, 1698, 0), changed: true });
  });
});
