import { exchange } from "../tests/build.ts";
import { jsonl } from "../tests/data.ts";
import { fixture } from "./command.ts";
import {
  ACCURACY_CHARTS,
  button,
  dropAndWait,
  expect,
  exported,
  goTo,
  loaded,
  openSample,
  pick,
  region,
  test,
} from "./workbench.ts";

test("drop, heatmap cell, list, replay, evidence and reload", async ({ page }) => {
  await dropAndWait(page, fixture("chat.jsonl"));
  await expect(loaded(page)).toHaveText("4 conversations");
  await page.getByRole("link", { name: /^Middle-turn neglect · Turn: 4\. 100%: 1 of 1 turns/ }).click();
  await expect(page.getByRole("heading", { name: "1 conversation" })).toBeVisible();
  await page.getByRole("link", { name: /Help me pick a dinner menu.*Middle-turn neglect.*chat\.jsonl/ }).click();

  const turn = page.getByRole("article", { name: "Turn 4" });
  await expect(turn.getByRole("heading", { name: "Middle-turn neglect" })).toBeInViewport();
  await turn
    .getByRole("button", { name: /^Turn 2 .*No peanuts/ })
    .first()
    .click();
  const evidence = page.getByRole("article", { name: "Turn 2" }).locator("mark.sought");
  await expect(evidence).toContainText("No peanuts");
  await expect(evidence).toBeInViewport();

  await page.reload();
  await expect(page.getByText("Turn 2 of 4")).toBeVisible();
  await page.goBack();
  await expect(page.getByText("Turn 4 of 4")).toBeVisible();
  await expect(loaded(page)).toHaveText("4 conversations");
  await page.goBack();
  await expect(page.getByRole("heading", { name: "1 conversation" })).toBeVisible();
  await page.goBack();
  await expect(region(page, "Failure heatmap")).toBeVisible();
});

test("with no scores there are findings, and the accuracy charts say what they need", async ({ page }) => {
  await dropAndWait(page, fixture("chat.jsonl"));
  await expect(region(page, "Main findings")).toContainText("a tool call fails and the assistant reports success");
  await expect(region(page, "What each mode costs")).toContainText("The cost needs scores");
  await goTo(page, "Accuracy");
  for (const chart of ACCURACY_CHARTS.filter((name) => !/bloat|Middle/.test(name))) {
    await expect(region(page, chart)).toContainText("This needs scores");
    expect((await region(page, chart).boundingBox()).height, `${chart} is one line`).toBeLessThan(50);
  }
  const spread = region(page, "Reliability spread");
  await spread.getByText("This needs scores").click();
  await expect(spread.getByText(/^Give each record a score/)).toBeVisible();
});

test("one filter applies everywhere, lives in the address, and Back undoes it", async ({ page }) => {
  await dropAndWait(page, fixture("chat.jsonl"));
  await region(page, "Failure heatmap").getByLabel("By", { exact: true }).selectOption("channel");
  await expect(page.getByRole("link", { name: /^Premature attempt · channel: app/ })).toBeVisible();
  await button(page, "Other filters").click();
  await page.getByLabel("Field to filter by").selectOption("channel");
  await page.getByRole("checkbox", { name: /^web/ }).check();
  await goTo(page, "Conversations");
  await page.reload();
  await expect(page.getByRole("heading", { name: "2 conversations" })).toBeVisible();
  await page.getByRole("combobox", { name: "Search" }).fill("PEANUT");
  await expect(page.getByRole("heading", { name: "1 conversation" })).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("heading", { name: "2 conversations" })).toBeVisible();
});

test("the sample is labelled, fills every chart, and each mark lists its conversations", async ({ page }) => {
  await openSample(page);
  await expect(page.getByRole("complementary", { name: "Synthetic data" })).toBeVisible();
  await goTo(page, "Accuracy");
  for (const chart of ACCURACY_CHARTS) {
    const mark = region(page, chart).locator("a.mark").last();
    const stated = /(\d+) conversations?$/.exec(await mark.getAttribute("aria-label"))?.[1];
    await mark.click();
    await expect(
      page.getByRole("heading", { name: new RegExp(`^${stated ?? "[1-9]\\d*"} conversations?$`) }),
    ).toBeVisible();
    await page.goBack();
    await expect(mark).toBeInViewport();
  }
  for (const view of ["Solved by turn", "By number of shards"]) {
    await button(page, view).click();
    await expect(region(page, ACCURACY_CHARTS[0]).locator("a.mark").first()).toHaveAttribute(
      "aria-label",
      view === "Solved by turn" ? /Solved/ : /Shards/,
    );
  }
});

test("a chart gives its table, an SVG and a PNG, labelled synthetic", async ({ page }) => {
  await openSample(page);
  const svg = await exported(page, "Failure heatmap", "SVG");
  expect(svg.bytes.toString()).toMatch(/^<svg xmlns=.*Failure heatmap \(synthetic data\).*Premature attempt/);
  expect(svg.bytes.toString()).not.toContain("var(--");
  await goTo(page, "Accuracy");
  const png = await exported(page, "First attempt", "PNG");
  expect([png.name, png.bytes.subarray(1, 4).toString()]).toEqual(["first-attempt-synthetic-data.png", "PNG"]);
  await button(region(page, "First attempt"), "Show as a table").click();
  // A header, and five fifths for each of the five multi-turn conditions.
  await expect(region(page, "First attempt").getByRole("row")).toHaveCount(26);
});

test("replay plays, steps, scrubs, diffs, and sets two runs side by side", async ({ page }) => {
  await openSample(page);
  await page.goto("/#/conversations?mode=verbosity_growth&task=code&turns=8");
  await region(page, "Conversation list").getByRole("link").first().click();
  await page.getByRole("slider", { name: "Turn" }).fill("6");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("heading", { name: "Turn 7" })).toBeInViewport();
  await button(page, "Play").click();
  await expect(page.getByText("Turn 8 of 8")).toBeVisible();
  await page
    .getByRole("article", { name: "Turn 8" })
    .getByRole("button", { name: /Changes since turn/ })
    .click();
  await expect(region(page, "Changes since the previous attempt")).toContainText(/carried over|same as before/);
  await page.getByLabel("Side by side").selectOption({ index: 1 });
  await expect(page.getByRole("article", { name: "Turn 1" })).toHaveCount(2);
  await page.keyboard.press("Tab");
  await page.keyboard.press("j");
  await expect(page.getByText(/^2 of \d+$/)).toBeVisible();
});

test("the ledger shows which requirement was dropped, and where", async ({ page }) => {
  await dropAndWait(page, fixture("chat.jsonl"));
  await page.getByRole("link", { name: /Help me pick a dinner menu/ }).click();
  await button(page, "Requirements").click();
  const cells = page.getByRole("row", { name: /No peanuts/ }).getByRole("cell");
  await expect(cells.nth(1).getByRole("img", { name: "Given" })).toBeVisible();
  await expect(cells.nth(3).getByRole("img", { name: "Dropped" })).toBeVisible();
});

test("markup in a transcript stays text", async ({ page }) => {
  await dropAndWait(page, fixture("reading/markup.jsonl"));
  await goTo(page, "Conversations");
  await page.getByRole("link", { name: /HYPERLINK/ }).click();
  await page.reload();
  await expect(page.getByText("suite/task/7#a?b=100%")).toBeVisible();
  await expect(region(page, "Transcript")).toContainText(
    "<scratchpad>try 4</scratchpad> It is 4. </script><!-- ![x](https://example.com/x.png)",
  );
  await expect(region(page, "Transcript").locator("img, script, a:not([href^='#/replay/'])")).toHaveCount(0);
});

test("changed thresholds are applied in the background, and kept", async ({ page }) => {
  await openSample(page);
  await goTo(page, "Settings");
  await page.getByLabel(/characters longer/).fill("100000");
  await button(page, "Apply").click();
  await page.goto("/#/conversations?mode=verbosity_growth");
  await expect(page.getByText("No conversation passes this filter")).toBeVisible();
  await page.reload();
  await expect(page.getByText("No conversation passes this filter")).toBeVisible();
});

test("a chart of many conditions still shows the sharded ones, however small", async ({ page }) => {
  const conditions = [..."abcdefghijkl"].flatMap((name) => [name, name]);
  const runs = [...conditions, "sharded"].map((condition, id) => ({ id, condition, score: 1, messages: exchange }));
  await pick(page, "conditions.jsonl", jsonl(runs));
  await expect(region(page, "Main findings")).toBeVisible();
  await goTo(page, "Accuracy");
  const chart = region(page, "Accuracy against turn count");
  await expect(button(chart, "sharded")).toHaveAttribute("aria-pressed", "true");
  await expect(button(chart, "l")).toHaveAttribute("aria-pressed", "false");
});
