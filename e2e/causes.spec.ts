import { hasShared, NEEDS_SHARED, shared } from "../tests/data.ts";
import { modelServer } from "../tests/model-server.ts";
import { called, ORDERS, orderRun } from "../tests/orders.ts";
import { checkAccessible } from "./axe.ts";
import { drop, expect, goTo, pick, region, startJudge, test } from "./workbench.ts";

const causes = (page) => region(page, "Why runs failed");
const groups = (page) => causes(page).locator("ol > li");
const panel = (page) => page.getByRole("complementary", { name: "Cause" });
const example = (group) => group.getByRole("list", { name: "Examples" }).getByRole("link").first();

async function openOrders(page) {
  await pick(page, "orders.jsonl", ORDERS.map((run) => JSON.stringify(run)).join("\n"));
  await expect(groups(page).first()).toBeVisible();
}

test("the airline file gives its three biggest causes, each with an example, straight from the drop", async ({
  page,
}) => {
  test.skip(!hasShared, NEEDS_SHARED);
  test.setTimeout(60_000);
  await drop(page, shared("data/formats/tau-bench/gpt-4o-airline.json"));
  await expect(causes(page)).toContainText("116 of 200 scored runs failed", { timeout: 50_000 });
  const sizes = [];
  for (const rank of [0, 1, 2]) {
    const group = groups(page).nth(rank);
    const title = await group.getByRole("heading").innerText();
    sizes.push(Number.parseInt(await group.getByRole("link", { name: /^\d+ runs$/ }).innerText(), 10));
    await expect(example(group)).toBeInViewport();
    await example(group).click();
    await expect(panel(page).getByRole("heading", { level: 2 })).toHaveText(title);
    await expect(page.locator(".message.at-cause")).toBeInViewport();
    await page.goBack();
  }
  expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
  await groups(page)
    .first()
    .getByRole("link", { name: `${sizes[0]} runs` })
    .click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(`${sizes[0]} conversations`);

  await goTo(page, "Overview");
  await expect(region(page, "Main findings")).toContainText("14 tasks always fail, 26 are flaky, 10 always pass.");
  await expect(page.getByRole("main")).not.toContainText("Broken tools");
  await page.getByRole("link", { name: "26 are flaky" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("104 conversations");
  await goTo(page, "Accuracy");
  await expect(region(page, "Every group"), "the published pass^k").toContainText("0.420, 0.273, 0.220, 0.200");
  await expect(region(page, "Full, concat and sharded")).toContainText("This needs the same instructions");
});

test("a failed run opens at its cause, beside what was expected and a passing run", async ({ page }) => {
  const checkBothThemes = async (ready) => {
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      await checkAccessible(page, ready);
    }
  };
  await openOrders(page);
  await checkBothThemes(region(page, "Tool errors"));
  await example(groups(page).first()).click();
  const calls = region(page, "Expected against actual changes");
  await expect(calls.locator("mark")).toHaveText(["A100", "B200"]);
  await expect(page.locator(".message.at-cause")).toBeInViewport();
  await page.keyboard.press("a");
  await expect(page.locator(".run-names .score")).toHaveText(["Failed", "Passed"]);
  await checkBothThemes(calls);
});

test("a run of one long turn opens at the step of its cause", async ({ page }) => {
  const run = orderRun("long", "shoes", "B200");
  const musing = (from) =>
    Array.from({ length: 90 }, (_, at) =>
      called(
        `m${from + at}`,
        "get_note",
        { line: from + at },
        "Nothing here.",
        "Let me think.\n\n".repeat(5 + (at % 9)),
      ),
    ).flat();
  run.messages.splice(-1, 0, ...musing(100));
  run.messages.splice(2, 0, ...musing(0));
  await pick(page, "long.jsonl", JSON.stringify(run));
  await example(groups(page).first()).click();
  const step = page.locator(".message.at-cause");
  // The steps before it are drawn once they are near, and push it down.
  await expect(page.getByText("step 85", { exact: true })).toBeAttached();
  await expect(step).toContainText("cancel_order");
  await expect(step).toBeInViewport();
  await region(page, "Transcript").press("Home");
  await expect(page.getByRole("heading", { name: "Turn 1" })).toBeInViewport();
  await page.keyboard.press("f");
  await expect(step).toBeInViewport();
});

test("a reviewer confirms and changes a cause by keyboard, and the groups follow", async ({ page }) => {
  await openOrders(page);
  await example(groups(page).first()).click();
  await expect(panel(page)).toContainText("From the expected actions");
  await page.keyboard.press("y");
  await page.getByRole("dialog").getByRole("textbox").fill("Ada");
  await page.keyboard.press("Enter");
  await expect(panel(page)).toContainText("From a reviewer");
  await page.keyboard.press("x");
  await page.getByRole("dialog").getByLabel("Title").fill("Guesses the order");
  await checkAccessible(page, page.getByRole("dialog"));
  await page.keyboard.press("Enter");
  await expect(panel(page).getByRole("heading", { level: 2 })).toHaveText("Guesses the order");
  await page.reload();
  await goTo(page, "Causes");
  await expect(groups(page).filter({ hasText: "Guesses the order" })).toContainText("1 run");
});

test("the judge names a cause for the unexplained runs", async ({ page, allowed }) => {
  const cause = {
    quote: "opens at nine",
    reason: "It left out the closing time.",
    kind: "unrecovered_error",
    turn: 1,
    step: 1,
  };
  const model = await modelServer(() => ({ content: { findings: [], cause } }));
  allowed.urls.push(model.url);
  await openOrders(page);
  await expect(causes(page)).toContainText("1 unexplained");
  await startJudge(page, model.url);
  await expect(causes(page)).toContainText("0 unexplained");
  await expect(causes(page)).toContainText("From a model judge");
  expect(model.requests).toHaveLength(1);
  model.stop();
});
