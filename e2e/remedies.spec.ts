import AxeBuilder from "@axe-core/playwright";
import { hasShared, jsonl, NEEDS_SHARED, shared } from "../tests/data.ts";
import { turnscope } from "./command.ts";
import { dropAndWait, expect, exported, exportedRows, goTo, pick, region, test } from "./workbench.ts";

const GAP = "Share of the gap closed";
const ROUTING = "Which model for which task";

/** Of twelve instructions, the first `right` pass. */
const runs = (model, condition, right, metadata = {}) =>
  Array.from({ length: 12 }, (_, at) => ({
    ...{ model, condition, task: "math", task_id: `q${at}`, score: Number(at < right) },
    metadata: { shards: 3 + (at % 2), total_tokens: 100, ...metadata },
    messages: [
      { role: "user", content: `Question ${at}` },
      { role: "assistant", content: "An answer." },
    ],
  }));

const EXPERIMENT = jsonl([
  ...runs("lost", "full", 12),
  ...runs("lost", "sharded", 2, { temperature: 1 }),
  ...runs("lost", "sharded-at0.0-ut1.0", 6),
  ...runs("lost", "gradual-2", 9),
  ...runs("lost", "recap", 7, { total_tokens: 150 }),
  ...runs("lost", "snowball", 1, { total_tokens: 300 }),
  ...runs("steady", "full", 12),
  ...runs("steady", "sharded", 11),
  ...runs("steady", "recap", 12),
]);

test("the remedies view gives the command's figures, and each leads to its conversations", async ({ page }) => {
  await pick(page, "experiment.jsonl", EXPERIMENT);
  await expect(region(page, "Main findings")).toBeVisible();
  await goTo(page, "Remedies");
  const gap = region(page, GAP);
  await expect(gap).toContainText("The gap cannot be told from zero");
  await expect(gap).toContainText("Published: GPT-4o · recap");
  await expect(region(page, ROUTING).getByRole("cell", { name: "steady", exact: true })).toBeVisible();
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  const rows = await exportedRows(page, GAP);
  expect(rows.map((row) => [row.Model, row.Remedy, row["Gap closed"], row["Extra tokens"]])).toEqual([
    ["lost", "recap", 0.5, 50],
    ["lost", "snowball", -0.1, 200],
    ["steady", "recap", null, 0],
  ]);
  const { remedies } = JSON.parse((await turnscope(["summary", "--json", "-"], { input: EXPERIMENT })).stdout);
  expect(remedies.closures[0].closed.low).toBe(rows[0]["Gap closed, low"]);
  expect((await exported(page, GAP, "SVG")).bytes.toString()).toContain("Published");
  expect((await exportedRows(page, "Loss by temperature")).map((row) => [row.Temperature, row.Loss])).toEqual([
    [0, 0.5],
    [1, 10 / 12],
  ]);
  expect(await exportedRows(page, "Loss by number of shards")).toContainEqual(
    expect.objectContaining({ Series: "lost · gradual-N / full", Shards: 2, Loss: 0.25, Instructions: 12 }),
  );

  await gap.getByRole("link", { name: /^lost · recap/ }).click();
  await expect(page.getByRole("main")).toContainText("12 conversations");
});

test("the paper's logs say what they lack, and show what they can", async ({ page }) => {
  test.skip(!hasShared, NEEDS_SHARED);
  await dropAndWait(page, shared("data/lic"));
  await goTo(page, "Remedies");
  const gap = region(page, GAP);
  await expect(gap).toContainText("No plain sharded runs for gemma-2-9b and llama-3.1-8b");
  await gap.getByText(/^This needs/).click();
  await expect(gap.getByRole("link", { name: "Run it in the Lab" })).toBeVisible();
  await expect(region(page, ROUTING)).toContainText("snowball-stateful");
  await gap.getByLabel("No remedy").selectOption("sharded_llama_mca");
  await expect(gap.getByRole("link", { name: /^llama-3.1-8b · cacheguard_llama_mca/ })).toBeVisible();
});
