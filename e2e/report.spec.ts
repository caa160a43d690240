import { readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { test as base, expect } from "@playwright/test";
import { fixture, linesOf, turnscope } from "./command.ts";
import { conversationsHtml } from "./html-files.ts";

/** Offline, and failing on any console error or any request beyond the file itself. */
const test = base.extend({
  offline: true,
  async page({ page }, use) {
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("request", (request) => /^file:.*\.html/.test(request.url()) || faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

const MARKUP = fixture("reading/markup.jsonl");
const INERT = "</script><!-- ![x](https://example.com/x.png)";

/** The markup case, and the same again over three turns with a reviewer's work on it. */
async function reviewed() {
  const [plain] = linesOf(await turnscope(["annotate", MARKUP]));
  const signed = { key: "long", reviewer: "Ana", at: 1, turn: 2 };
  const labels = [
    { ...signed, kind: "note", id: "a", text: "<img src=https://example.com/y.png>", quote: "It is 4." },
    { ...signed, kind: "mode", mode: "unrecovered_error", present: true },
  ];
  const turns = [1, 2, 3].map((index) => ({ ...plain.turns[0], index }));
  return [plain, { ...plain, key: "long", labels, turns, messages: turns.flatMap(() => plain.messages) }];
}

async function openConversations(page) {
  const path = test.info().outputPath("conversations.html");
  await writeFile(path, await conversationsHtml(await reviewed(), { key: "long", turn: 2 }));
  await page.goto(pathToFileURL(path).href);
}

test("the report opens from disk, and fits a phone", async ({ page }) => {
  const path = test.info().outputPath("report.html");
  const args = ["report", MARKUP, fixture("annotated-v1.jsonl"), "-o", path, "--title", INERT];
  expect(await turnscope(args)).toMatchObject({ status: 0, stdout: "" });
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto(pathToFileURL(path).href);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(INERT);
  await expect(page.getByRole("region", { name: "Where in a conversation it goes wrong" })).toBeVisible();
  await expect(page.locator("script, img")).toHaveCount(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("report refuses an output that it cannot or should not write", async () => {
  const unwritable = await turnscope(["report", MARKUP, "-o", test.info().outputPath("absent", "report.html")]);
  expect(unwritable).toMatchObject({ status: 2, stderr: expect.stringContaining("could not be written") });
  const input = test.info().outputPath("input.jsonl");
  await writeFile(input, await readFile(MARKUP));
  expect((await turnscope(["report", input, "-o", input])).status).toBe(2);
  expect(await readFile(input)).toEqual(await readFile(MARKUP));
});

test("the conversations replay from disk, at the chosen turn", async ({ page }) => {
  await openConversations(page);
  const position = page.getByRole("status");
  await expect(position).toHaveText("Turn 2 of 3");
  const current = page.locator("article[aria-current=true]:visible");
  for (const text of [INERT, "Note by Ana", "Confirmed by Ana", "<img src="]) await expect(current).toContainText(text);
  await expect(current.locator("mark").first()).toBeVisible();
  await page.getByRole("button", { name: "Previous turn" }).click();
  await expect(position).toHaveText("Turn 1 of 3");
  await page.getByRole("button", { name: "Play" }).click();
  await expect(position).toHaveText("Turn 3 of 3");
  await page.getByRole("link").first().click();
  await expect(position).toHaveText("Turn 1 of 1");
  await expect(page.locator("img")).toHaveCount(0);
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("every conversation can be read", async ({ page }) => {
    await openConversations(page);
    await expect(page.getByRole("article")).toHaveCount(4);
    await expect(page.getByText("Note by Ana")).toBeVisible();
    await expect(page.getByRole("toolbar")).toBeHidden();
  });
});
