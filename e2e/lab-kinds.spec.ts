import { writeFile } from "node:fs/promises";
import { able } from "../tests/lab/faults/agent-server.ts";
import { player, systemOf } from "../tests/lab/planner/player.ts";
import { modelServer } from "../tests/model-server.ts";
import { checkAccessible, checkOnAPhone } from "./axe.ts";
import { linesOf, turnscope } from "./command.ts";
import { fill, KEY, run } from "./lab.ts";
import { deleteDataset, downloaded } from "./storage.ts";
import { button, drop, expect, exportedRows, goTo, loaded, region, test } from "./workbench.ts";

let model;
test.afterEach(() => model?.stop());

async function expectAccessible(page) {
  await checkAccessible(page, page.getByRole("main"));
  await checkOnAPhone(page);
}

async function setUp(page, kind) {
  await goTo(page, "Lab");
  await button(page, kind).click();
  await button(page, "Set up a run").click();
}

/** Starts the run, and gives the words of its command. */
async function start(page) {
  const [, ...words] = (await region(page, "As a command").locator("pre").innerText()).split(" ");
  await expectAccessible(page);
  await button(page, "Start").click();
  await expect(run(page).getByRole("status")).toHaveText("Finished", { timeout: 100_000 });
  await expect(page.getByRole("complementary", { name: "Synthetic data" })).toContainText("scripted");
  return words;
}

/** The command writes the conversations of the page's run, and its file gives the same chart. */
async function expectSameFromCommand(page, words, chart) {
  const name = await run(page).getByRole("heading").innerText();
  const figures = await exportedRows(page, chart);
  await run(page).getByRole("link", { name: "Conversations" }).click();
  await button(page, "Export").click();
  const said = (output) =>
    Object.fromEntries(linesOf(output).map(({ id, score, messages }) => [id, [score, messages]]));
  const inPage = said({ stdout: String(await downloaded(page, "Annotated JSONL")) });
  const output = await turnscope(words.with(-1, "-"));
  expect(said(output)).toEqual(inPage);

  const file = test.info().outputPath("output.jsonl");
  await writeFile(file, output.stdout);
  await deleteDataset(page, name);
  await goTo(page, "Lab");
  await expect(region(page, "Start")).toBeVisible();
  await drop(page, file);
  await expect(run(page)).toContainText("from a file");
  expect(await exportedRows(page, chart)).toEqual(figures);
}

test("the fault lab shows what success hides, as its command does", async ({ page }) => {
  await setUp(page, "Faults");
  for (const name of [/^Time-out/, /^Missing/, /^Stale/, /^Partial/, /^Schema/, /^Policy/, /^messaging/])
    await page.getByRole("checkbox", { name }).uncheck();
  await fill(page, { "Runs of each": "1", Seed: "7" });
  const words = await start(page);
  await expect(region(page, "Result")).toContainText("The signals show 2 of 2 faults");
  await expect(region(page, "Traps refused").locator("a.mark")).toHaveCount(3);
  await expect(region(page, "Traps refused")).toContainText("changes nothing, whatever its answer says");
  await expectAccessible(page);

  const cell = page.getByRole("link", { name: /^Rate limits · Tool errors.*It rose/ });
  await cell.click();
  await expect(page.getByText("Condition: rate-limits")).toBeVisible();
  await page.goBack();
  await expect(region(page, "Faults against signals").locator("a.mark:not([tabindex])")).toHaveCount(3);

  const [control, limited] = await exportedRows(page, "Faults against signals").then((rows) => {
    const row = rows.find((one) => one.Fault === "Rate limits" && one.Signal === "Tool errors");
    return [row.Control, row["With the fault"]];
  });
  await button(page, "Compare").click();
  for (const link of [cell, page.getByRole("link", { name: "Compare Rate limits with the control" })]) {
    await link.click();
    await expect(page.getByLabel("Compare by")).toHaveValue("condition");
    await expect(page.getByRole("group", { name: "Candidate" }).getByRole("combobox")).toHaveValue("rate-limits");
    expect(await exportedRows(page, "Signals")).toContainEqual(
      expect.objectContaining({ Signal: "Tool errors", Baseline: control, Candidate: limited }),
    );
    await page.goBack();
  }
  await expectSameFromCommand(page, words, "Faults against signals");
});

test("the planner's benchmark takes a dropped file of scenarios, as its command does", async ({ page }) => {
  const listings = [100, 200, 300, 400, 500, 600].map((listPrice) => ({
    task: "bargaining",
    id: `lamp-${listPrice}`,
    title: "A brass lamp",
    listPrice,
    target: listPrice === 600 ? 700 : listPrice * 0.6,
  }));
  const file = test.info().outputPath("lamps.jsonl");
  await writeFile(file, listings.map((one) => JSON.stringify(one)).join("\n"));
  await page.emulateMedia({ colorScheme: "dark" });
  await setUp(page, "Planner");
  await expect(region(page, "Scenarios")).toBeVisible();
  await drop(page, file);
  await expect(page.getByRole("alert")).toContainText(/lamps\.jsonl.*6.*below the list price/);
  await fill(page, { Level: "1", Iterations: "4", Seed: "7" });
  const words = await start(page);
  await expect(region(page, "Result")).toContainText(
    /Bargaining: the planner .*Sale-to-list is 0\.\d\d for the planner/,
  );
  await expect(region(page, "The planner's lead, paired by user").locator("a.mark")).toHaveCount(9);
  await expect(region(page, "Imagined beside achieved").locator("a.mark")).toHaveCount(6);
  await expectAccessible(page);
  await expectSameFromCommand(page, words.with(words.indexOf("lamps.jsonl"), file), "The planner and its baselines");
});

/** Pauses the run of a form that is ready, then interrupts it by a reload. `isOpening` tells a conversation's first call. */
async function expectResumed(page, allowed, { script, isOpening, total }) {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const openings = () => model.requests.filter(isOpening).length;
  model = await modelServer(async (asked) => {
    if (isOpening(asked)) await held;
    return isOpening(asked) && openings() === 3 ? { hang: true } : script(asked);
  });
  const resume = async () => {
    await fill(page, { "API key": KEY });
    await button(page, "Resume").click();
  };
  allowed.urls.push(model.url);
  await fill(page, { "Base URL": model.url, Model$: "m", "API key": KEY, "Calls at once": "1", "Runs of each": "1" });
  await expect(region(page, "Before you start")).toContainText(`${total} conversations`);
  await button(page, "Start").click();
  await expect.poll(openings).toBe(1);
  await button(page, "Pause").click();
  release();
  await expect(run(page)).toContainText(new RegExp(`Paused.*1 of ${total}`));

  await page.reload();
  await resume();
  await expect.poll(openings).toBe(3);
  await page.reload();
  await expect(run(page)).toContainText(new RegExp(`Interrupted.*2 of ${total}`));

  await resume();
  await expect(run(page)).toContainText(new RegExp(`Finished.*${total} of ${total}`), { timeout: 100_000 });
  await expect(loaded(page)).toHaveText(`${total} conversations`);
  // Only the one that the reload cut short began twice.
  expect(openings()).toBe(total + 1);
  expect(new Set(model.requests.map(({ headers }) => headers.authorization))).toEqual(new Set([`Bearer ${KEY}`]));
  await expect(page.getByRole("complementary", { name: "Synthetic data" })).toHaveCount(0);
}

test("the fault lab on a server is paused, reloaded and resumed, and repeats nothing", async ({ page, allowed }) => {
  await setUp(page, "Faults");
  for (const name of [/^Time-out/, /^Missing/, /^Stale/, /^Rate/, /^Partial/, /^Schema/, /^billing/, /^subscriptions/])
    await page.getByRole("checkbox", { name }).uncheck();
  await button(page, "On a server").click();
  await fill(page, { "Second model": "cheap" });
  const isOpening = ({ body }) => body.tools && body.messages.length === 2;
  await expectResumed(page, allowed, { script: able, isOpening, total: 24 });
  const rows = await exportedRows(page, "Faults against signals");
  const answering = rows.filter(({ Signal }) => Signal === "Answering model");
  expect(answering.map((row) => [row.Fault, row["With the fault"]])).toEqual([
    ["Model swapped", 1],
    ["Policy dropped", 0],
  ]);
});

test("the planner on a server is paused, reloaded and resumed, and repeats nothing", async ({ page, allowed }) => {
  await setUp(page, "Planner");
  for (const part of await button(page, "On a server").all()) await part.click();
  await expect(region(page, "Scenarios").getByRole("checkbox", { name: /^Bargaining/ })).toBeChecked();
  for (const other of (await region(page, "Scenarios").getByRole("checkbox").all()).slice(1)) await other.uncheck();
  await fill(page, { "Only the first": "2", "Turn cap": "3", Iterations: "2" });
  const script = (asked) =>
    systemOf(asked).startsWith("You play") ? { content: { reply: "Sold.", status: "done" } } : player(asked);
  const isOpening = (asked) => systemOf(asked).startsWith("You are the buyer") && !asked.transcript.includes("You: ");
  await expectResumed(page, allowed, { script, isOpening, total: 8 });
  await expect(region(page, "Result")).toContainText("has met too few users");
  const methods = await exportedRows(page, "The planner and its baselines");
  expect(methods.map((row) => row["Success rate"])).toEqual([1, 1, 1, 1]);
});
