import { pathToFileURL } from "node:url";
import { hasShared, NEEDS_SHARED, shared } from "../tests/data.ts";
import { turnscope } from "./command.ts";
import { activate, add, command, enter, tabTo } from "./keyboard.ts";
import { button, dropAndWait, expect, exportedRows, region, test } from "./workbench.ts";

const LOGS = shared("data/lic/beyond-retention");
const FINE_TUNE = shared("data/formats/tau2-bench/base-vs-finetune");

const link = (within, name) => within.getByRole("link", { name });

async function copiedLink(page) {
  await page.keyboard.press("s");
  const field = page.getByLabel("Link", { exact: true });
  await expect(field).toHaveValue(/#\/share\/1\./);
  await activate(button(page, "Copy the link"));
  await expect(button(page, "Copied")).toBeVisible();
  await page.keyboard.press("Escape");
  return page.evaluate(() => navigator.clipboard.readText());
}

async function giveName(page, name) {
  await expect(page.getByRole("dialog").getByLabel("Your name")).toBeFocused();
  await enter(page, name);
}

test.describe(`each user's job, by keyboard alone (${NEEDS_SHARED})`, () => {
  test.skip(!hasShared);

  test("an engineer finds which model gets lost most, on what, and why", async ({ page }) => {
    await add(page, "folder", LOGS);
    const worst = link(region(page, "Main findings"), /^llama-3.1-8b loses 79% of its accuracy/);
    await expect(worst).toBeVisible();

    await page.keyboard.press("/");
    await enter(page, "model:llama-3.1-8b condition:sharded_llama_mh ");
    await expect(button(page, "Model: llama-3.1-8b")).toBeVisible();
    await tabTo(region(page, "Failure heatmap").getByLabel("By", { exact: true }));
    await page.keyboard.type("Task");
    await activate(link(page, /^Premature attempt · Task: actions/));
    await activate(region(page, "Conversation list").getByRole("link").first());
    await expect(page.getByRole("main")).toContainText(/Model llama-3.1-8b.*Task actions/);
    await expect(page.locator("[aria-current=step]")).toContainText(
      "The assistant answered before it had the whole task",
    );
  });

  test("a fine-tune dropped after its base model is set against it", async ({ page }) => {
    const domains = ["airline", "retail", "telecom", "telecom-no-user"];
    for (const model of ["gpt-4.1", "gpt-4.1-sft"])
      await dropAndWait(page, ...domains.map((domain) => `${FINE_TUNE}/${model}_${domain}.json`));
    await command(page, "go to compare");
    await expect(region(page, "Verdict")).toContainText("Better: success");
    await expect(region(page, "Verdict").getByRole("heading")).toContainText("Success rose from 59% to 79%");
    // Telecom with a user and without one are two set-ups, and stay two groups.
    await page.goto("/#/accuracy?model=gpt-4.1");
    const groups = (await exportedRows(page, "Every group")).filter(({ Task }) => /telecom/.test(Task));
    expect(groups.map((row) => `${row.n} at ${row.Accuracy}`)).toEqual(
      expect.arrayContaining(["40 at 0.45", "40 at 0.5"]),
    );
  });

  test("an engineer sees what a fine-tune changed, and gates it", async ({ page }) => {
    await add(page, "folder", FINE_TUNE);
    await command(page, "go to compare");
    const verdict = region(page, "Verdict").getByRole("heading");
    await expect(verdict).toContainText(/reply length fell.*from gpt-4.1 to ft:gpt-4.1/);
    const worst = region(page, "Within each condition").getByRole("listitem").first();
    await expect(worst).toContainText(/telecom.*Worse: tool calls.*tool calls rose 3.2 times/);
    await activate(worst.getByRole("link"));
    await expect(verdict).toContainText("tool calls rose 3.2 times");

    const gate = region(page, "Check this in CI");
    await expect(gate).toContainText("Would fail");
    const [, ...words] = (await gate.locator("pre").innerText()).match(/'[^']*'|[^\s\\]+/g);
    const args = words.map((word) => word.replaceAll("'", "").replace(/^base-vs-finetune/, FINE_TUNE));
    const { status, stdout } = await turnscope(args);
    expect(stdout).toContain("Tool calls rose 3.2 times");
    expect(status).toBe(1);
  });

  test("a product manager gets three problems, how common they are and what to try, in a report", async ({
    page,
    allowed,
  }, info) => {
    await add(page, "folder", shared("data/lic/snowball-stateful"));
    const problems = region(page, "Biggest problems, and what to try").getByRole("listitem");
    await expect(problems.nth(2)).toContainText(/In [\d,]+ of [\d,]+ conversations/);
    const shown = await Promise.all(
      [0, 1, 2].map((at) => problems.nth(at).locator("p > *, p:not(:has(a))").allInnerTexts()),
    );

    await page.keyboard.press("s");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      activate(button(page, "Download the report")),
    ]);
    await page.keyboard.press("Escape");
    await activate(problems.first().getByRole("link").last());
    await expect(page.getByRole("checkbox", { name: /^recap/i })).toBeChecked();

    const report = info.outputPath("report.html");
    await download.saveAs(report);
    allowed.urls.push("file:");
    await page.goto(pathToFileURL(report).href);
    for (const text of shown.flat()) await expect(region(page, "What to try")).toContainText(text);
    await expect(region(page, "Terms")).toContainText(/Finding\W*Something found at one turn/);
  });

  test("on agents' runs the causes come first, and a tool error leads to its call", async ({ page }) => {
    await add(page, "folder", shared("data/formats/tau2-bench/airline-50"));
    await expect(region(page, "Why runs failed")).toContainText("116 of 250 scored runs failed");
    const error = region(page, "Tool errors").getByRole("row").nth(1);
    const tool = await error.locator("code").innerText();
    await command(page, "go to the tool errors");
    await activate(error.getByRole("link").first());
    await activate(region(page, "Conversation list").getByRole("link").first());
    await expect(
      page.locator("[aria-current=step] summary").filter({ hasText: "Error" }).filter({ hasText: tool }).first(),
    ).toBeVisible();
  });

  test("a reviewer checks 20 findings, sends one to a colleague, and takes the answer back", async ({
    page,
    colleague,
  }) => {
    for (const one of [page, colleague]) await one.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await add(page, "folder", shared("data/lic/snowball-stateful"));
    await command(page, "go to review");
    await expect(link(page, "Start reviewing")).toBeVisible();
    await page.keyboard.press("n");

    const turn = (one) => one.locator("[aria-current=step]");
    const conversations = new Set();
    for (let checked = 0; checked < 20; checked++) {
      await expect(turn(page)).toContainText("Confirm");
      await expect(turn(page)).not.toContainText("by Ana");
      await page.keyboard.press("0");
      if (checked === 0) await giveName(page, "Ana");
      await expect(turn(page)).toContainText("Confirmed by Ana");
      conversations.add(page.url().split("?")[0]);
      await expect(page.getByTitle(/^Next (finding|in the list)/)).toBeEnabled();
      if (checked < 19) await page.keyboard.press("n");
    }
    expect(conversations.size).toBeGreaterThan(1);

    await colleague.goto(await copiedLink(page));
    await activate(button(colleague, "Keep it, to add notes"));
    await expect(region(colleague, "Review")).toBeVisible();
    await colleague.keyboard.press("c");
    await giveName(colleague, "Bo");
    await expect(colleague.getByLabel(/^Note \(/)).toBeFocused();
    await enter(colleague, "Agreed: it should have asked first.");
    await expect(turn(colleague)).toContainText("it should have asked first");
    await colleague.keyboard.press("0");
    await expect(turn(colleague)).toContainText("Confirmed by Ana, Bo");

    await page.goto(await copiedLink(colleague));
    await activate(button(page, "Merge its labels into my copy"));
    await expect(turn(page)).toContainText(/Confirmed by Ana, Bo.*it should have asked first/);
    await command(page, "go to review");
    await expect(region(page, "Queue")).toContainText(/reviewed[2-4]\d of [\d,]+ findings ruled on/);
    // The four modes, and whatever else was found at that turn.
    await expect(region(page, "Agreement")).toContainText(/Ana and Bo: kappa 1.00 on [4-9] rulings/);
  });
});
