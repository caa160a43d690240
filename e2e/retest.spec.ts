import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { jsonl } from "../tests/data.ts";
import { modelServer } from "../tests/model-server.ts";
import { ORDER_RUNS, obeys, POLICY } from "../tests/retest-mocks.ts";
import { checkOnAPhone } from "./axe.ts";
import { button, expect, pick, region, test } from "./workbench.ts";

test("a cause becomes tests, and a new prompt is proved against the unchanged one", async ({ page, allowed }) => {
  const server = await modelServer(obeys);
  allowed.urls.push(server.url);
  await pick(page, "orders.jsonl", jsonl(ORDER_RUNS));
  await button(page, "Make tests…").click();
  await expect(page.getByRole("dialog")).toContainText("6 tests (2 held back) and 3 guards.");
  await button(page, "Save the tests").click();

  const shown = page.getByRole("article", { name: "Test" });
  await expect(shown).toContainText("Must not call cancel_order");
  const titles = await page.locator(".test-list a > :first-child").allInnerTexts();
  expect(new Set(titles).size).toBe(4);
  await button(shown, "Edit").click();
  await button(shown, "Add a rule").click();
  await expect(button(shown, "Save")).toBeDisabled();
  await shown.getByLabel("Text", { exact: true }).fill("cannot");
  await expect(shown.getByRole("status")).toContainText("The recorded move fails, as it should");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await button(shown, "Save").click();
  await expect(region(page, "The next move")).toContainText("Must say");
  await page.reload();
  await expect(region(page, "The next move")).toContainText("Must say");
  await button(page, "Export").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "For turnscope retest (JSON)").click(),
  ]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8")).tests[0].rules).toBeInstanceOf(Array);

  await page.getByRole("link", { name: "Retest…" }).click();
  await button(page, "Edit it").click();
  await page.getByLabel("The new system prompt").fill(`${POLICY}\nNever cancel anything.`);
  await page.getByLabel("Base URL").fill(server.url);
  await page.getByRole("textbox", { name: "Model", exact: true }).fill("new");
  await page.getByLabel("Runs of each").fill("1");
  await expect(region(page, "Before you start")).toContainText("18 conversations");
  expect(server.requests).toEqual([]);
  await button(page, "Start").click();
  await expect(region(page, "Run")).toContainText("Finished");
  await expect(region(page, "Result")).toContainText(
    "The new prompt mends 6 of 6 failing tests and breaks 2 of 2 guards.",
  );
  server.stop();

  await region(page, "Test by test")
    .getByRole("button", { name: /Rightly calls cancel_order/ })
    .first()
    .click();
  await expect(region(page, "Control")).toContainText("as it must");
  await expect(region(page, "New prompt")).toContainText("I cannot cancel it.");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await checkOnAPhone(page);
  await page.goto("/#/causes");
  await expect(region(page, "Why runs failed")).toContainText("6 of 9 scored runs failed");
});
