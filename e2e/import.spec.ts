import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import sirv from "sirv";
import { exchange } from "../tests/build.ts";
import { fixture, serve } from "./command.ts";
import { button, dropAndWait, expect, goTo, loaded, pick, region, test } from "./workbench.ts";

test("a bad record is listed with file, line and cause, and costs only itself", async ({ page }) => {
  await page.locator("input[type=file][multiple]").setInputFiles(fixture("reading/broken-line.jsonl"));
  const problem = "broken-line.jsonl, line 2: not valid JSON: the record is cut off";
  await expect(region(page, "Notice")).toContainText(problem);
  await expect(loaded(page)).toHaveText("2 conversations");
  await goTo(page, "Data");
  await page.reload();
  await button(page, "Report").click();
  await expect(region(page, "Import report")).toContainText(problem);
});

test("an unknown format is named, with the formats that are read", async ({ page }) => {
  await pick(page, "table.csv", "city,rain\nOslo,763\n");
  await expect(page.getByRole("alert")).toContainText(
    /Nothing was imported.*table\.csv.*unknown format.*OpenAI-style messages/,
  );
  await expect(region(page, "Datasets")).toHaveCount(0);
});

test("pasted text and a chosen folder are imported; datasets are named and deleted", async ({ page }) => {
  await button(page, "Paste text or a link").click();
  await page.getByLabel("Transcripts as JSON or JSONL").fill(JSON.stringify(exchange, null, 2));
  await button(page, "Import pasted text").click();
  await expect(region(page, "Main findings")).toContainText("1 conversation");
  await goTo(page, "Data");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Choose a folder").click()]);
  await chooser.setFiles(fixture("reading"));
  await expect(page.getByText("16 of 17", { exact: true })).toBeVisible();
  await goTo(page, "Data");
  await page.getByLabel("Name of Pasted text").fill("Mine");
  await page.keyboard.press("Enter");
  await expect(button(page, "Delete Mine")).toBeVisible();
  await button(page, "Delete reading").click();
  await button(page, "Delete").click();
  await expect(loaded(page)).toHaveText("1 conversation");
  await page.reload();
  await expect(region(page, "Datasets").getByRole("textbox")).toHaveValue("Mine");
});

test("the same file is noticed under another name, and can be taken anyway", async ({ page }) => {
  await dropAndWait(page, fixture("chat.jsonl"));
  await pick(page, "copy", await readFile(fixture("chat.jsonl")));
  await expect(region(page, "Notice")).toContainText("1 file already imported");
  await expect(loaded(page)).toHaveText("4 conversations");
  await button(page, "Import again anyway").click();
  await expect(loaded(page)).toHaveText("8 conversations");
});

test("the command loads its files once, and a reload does not bring a deleted dataset back", async ({
  page,
  allowed,
}) => {
  const server = await serve([fixture("chat.jsonl")]);
  try {
    allowed.urls.push(server.url);
    await page.goto(server.printed);
    await expect(region(page, "Main findings")).toContainText("4 conversations");
    await goTo(page, "Data");
    await button(page, "Delete chat.jsonl").click();
    await button(page, "Delete").click();
    await expect(loaded(page)).toHaveCount(0);
    await Promise.all([page.waitForResponse(/preload/), page.reload()]);
    await pick(page, "one", JSON.stringify(exchange));
    await expect(loaded(page)).toHaveText("1 conversation");
  } finally {
    await page.close();
    server.stop();
  }
});

test("the static build works from a sub-path", async ({ page, allowed }) => {
  const host = createServer(sirv("dist"));
  await new Promise((resolve) => host.listen(0, "127.0.0.1", resolve));
  try {
    const url = `http://127.0.0.1:${host.address().port}/app/`;
    allowed.urls.push(url);
    await page.goto(url);
    await button(page, "Open the simulation").click();
    await expect(region(page, "Main findings")).toBeVisible();
    await goTo(page, "Accuracy");
    await expect(region(page, "Reliability spread").locator("a.mark")).toHaveCount(17);
  } finally {
    await page.close();
    host.close();
  }
});

test("a pasted chat is read, and a grader's report gives its run the failed tests", async ({ page }) => {
  await button(page, "Paste text or a link").click();
  await page
    .getByLabel("a chat as text")
    .fill("User: Is it open?\nAssistant: Yes.\nUser: Until when?\nAssistant: Six.");
  await button(page, "Import pasted text").click();
  await expect(region(page, "Main findings")).toContainText("1 conversation");
  await goTo(page, "Data");
  const tests_status = { PASS_TO_PASS: { success: [], failure: ["test_hours"] } };
  const report = { "shop-1": { patch_successfully_applied: true, resolved: false, tests_status } };
  const files = { "run.json": { id: "shop-1", task_id: "shop-1", messages: exchange }, "report.json": report };
  await page.locator("input[type=file][multiple]").setInputFiles(
    Object.entries(files).map(([name, value]) => ({
      name,
      mimeType: "application/json",
      buffer: Buffer.from(JSON.stringify(value)),
    })),
  );
  await expect(loaded(page)).toHaveText("2 conversations");
  await goTo(page, "Causes");
  await expect(page.getByText("The tests that passed before still pass").first()).toBeVisible();
});
