import { readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { annotate } from "../src/index.ts";
import { threadMessage } from "../src/transcript/conversation.ts";
import { exchange } from "../tests/build.ts";
import { jsonl, readRecords } from "../tests/data.ts";
import { conversationsHtml } from "./html-files.ts";
import { button, expect, goTo, pick, region, test } from "./workbench.ts";

const said = (role, text, rest) => ({ role, text, ...rest });
const toolUse = (name, input, output, rest) => [
  said("assistant", "", { toolCalls: [{ id: name, name, arguments: JSON.stringify(input) }] }),
  said("tool", output, { toolCallId: name, ...rest }),
];

const THREADED = [
  said("user", "Why does this fail on __init__?\n```python\nif ready:\n    start()\n```\nSee the picture.", {
    attachments: ["image"],
  }),
  threadMessage("branch", "Regenerated reply", [said("assistant", "It is the weather.")]),
  threadMessage("sub-agent", "Find <b>start</b>", [
    said("user", "Look for the definition."),
    ...toolUse("shell", { script: "cd src\ngrep start" }, "main.py:3", { attachments: ["screenshot.png"] }),
    threadMessage("sub-agent", "Read main.py", [said("assistant", "It takes one argument.")]),
    said("assistant", "Found it."),
  ]),
  said("assistant", "The call lacks an argument."),
];

async function annotated(messages) {
  const { conversations } = await readRecords([{ messages: exchange }]);
  return annotate({ ...conversations[0], messages });
}

async function replay(page, text) {
  await pick(page, "run.jsonl", text);
  await expect(region(page, "Notice")).toContainText("Imported");
  await goTo(page, "Conversations");
  await region(page, "Conversation list").getByRole("link").first().click();
}

const summary = (page, text) => page.locator("summary", { hasText: text });

/** The page and the HTML file must show the same. */
async function expectThreads(page) {
  await expect(page.locator(".message.user pre")).toHaveText("if ready:\n    start()");
  await expect(page.getByText("Why does this fail on __init__?").last()).toBeVisible();
  await expect(page.locator(".message.user .attachment")).toHaveText("image not shown");
  await expect(summary(page, "Regenerated reply")).toContainText(/Abandoned branch.*1 message/);
  await expect(summary(page, "Find <b>start</b>")).toContainText(/Sub-agent.*3 messages, 1 tool call/);
  await expect(page.getByText("It is the weather.")).toBeHidden();
  await expect(page.getByText("Found it.")).toBeHidden();
  for (const title of ["Regenerated reply", "Find <b>start</b>", "Read main.py"]) await summary(page, title).click();
  for (const text of ["It is the weather.", "Brief", "Found it.", "It takes one argument."]) {
    await expect(page.getByText(text, { exact: true })).toBeVisible();
  }
  await expect(page.getByText("main.py:3")).toBeHidden();
  await summary(page, "shell").click();
  await expect(page.getByText("main.py:3")).toBeVisible();
  await expect(page.getByText("screenshot.png not shown")).toBeVisible();
}

test("threads are folded apart, and make no turn", async ({ page }) => {
  await replay(page, JSON.stringify(await annotated(THREADED)));
  await expectThreads(page);
  await expect(page.getByRole("article")).toHaveCount(1);
  expect(await page.getByRole("definition").innerText()).toBe("cd src\ngrep start");
  expect((await new AxeBuilder({ page }).include(".transcript").analyze()).violations).toEqual([]);
});

test("the HTML file shows threads in the same way", async ({ page, allowed }) => {
  const path = test.info().outputPath("threads.html");
  await writeFile(path, await conversationsHtml([await annotated(THREADED)]));
  allowed.urls.push(pathToFileURL(path).href);
  await page.goto(pathToFileURL(path).href);
  await expectThreads(page);
});

test("a turn of hundreds of steps is drawn near the screen, and can be read to its end", async ({ page }) => {
  const steps = Array.from({ length: 600 }, (_, at) => toolUse(`tool_${at + 1}`, {}, `result ${at + 1}`));
  await replay(page, JSON.stringify(await annotated([said("user", "Run them all."), ...steps.flat()])));
  await expect(async () => {
    await page.mouse.move(400, 400);
    await page.mouse.wheel(0, 100_000);
    await expect(summary(page, "tool_600")).toBeVisible({ timeout: 500 });
  }).toPass({ timeout: 20_000 });
  await summary(page, "tool_600").click();
  await expect(page.getByText("result 600")).toBeVisible();
  expect(await page.locator(".message.assistant").count()).toBeLessThan(300);
});

test("a large record is shown in part, and copied and downloaded whole", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const record = `{"seed":12345678901234567890,"rate":1.0,"messages":${JSON.stringify(exchange)},"trace_log":"${"a, b ".repeat(600_000)}"}`;
  await replay(page, record);
  await page.getByText("Record", { exact: true }).click();
  const source = region(page, "Source record");
  await expect(source).toContainText('"seed": 12345678901234567890, "rate": 1.0,');
  await expect(source.getByRole("button", { name: /^Show more/ })).toBeVisible();
  await button(source, "Copy").click();
  await expect(button(source, "Copied")).toBeVisible();
  expect((await page.evaluate(() => navigator.clipboard.readText())) === record).toBe(true);
  const [download] = await Promise.all([page.waitForEvent("download"), button(source, "Download").click()]);
  expect((await readFile(await download.path(), "utf8")) === record).toBe(true);
});

test("the keys scroll at once, Caps Lock changes nothing, and Escape returns to the row", async ({ page }) => {
  const runs = Array.from({ length: 40 }, (_, at) => ({
    id: `run-${at}`,
    messages: [{ role: "user", content: `Request ${at}` }, exchange[1], ...Array(12).fill(exchange).flat()],
  }));
  await replay(page, jsonl(runs));
  const scrolled = () => region(page, "Transcript").evaluate(({ scrollTop }) => scrollTop);
  for (const [at, key] of ["ArrowDown", "Space", "PageDown"].entries()) {
    await expect(page.getByText(`${at + 1} of 40`)).toBeVisible();
    await expect(page.getByText("Turn 1 of 13")).toBeVisible();
    expect(await scrolled()).toBe(0);
    await page.keyboard.press(key);
    await expect.poll(scrolled).toBeGreaterThan(0);
    await page.keyboard.press("J");
  }
  for (let place = 4; place < 24; place++) {
    await expect(page.getByText(`${place} of 40`)).toBeVisible();
    await button(page, "Next conversation").click();
  }
  await expect(page.getByText("24 of 40")).toBeVisible();
  const title = await page.getByRole("heading", { level: 1 }).innerText();
  await button(page, "More on this turn").first().click();
  await page.keyboard.press("Escape");
  await expect(region(page, "Transcript")).toBeVisible();
  await page.keyboard.press("Escape");
  const row = region(page, "Conversation list").getByRole("link", { name: `${title} ` });
  await expect(row).toBeFocused();
  await expect(row).toBeInViewport();
});

test("a turn of thousands of calls is drawn only where it is read, and a search leads into it", async ({ page }) => {
  const calls = Array.from({ length: 3000 }, (_, at) => [
    { role: "assistant", tool_calls: [{ id: `c${at}`, function: { name: "read", arguments: `{"page":${at}}` } }] },
    { role: "tool", tool_call_id: `c${at}`, content: at === 2000 ? "A zebra." : `Page ${at}.` },
  ]);
  const messages = [{ role: "user", content: "Read it." }, ...calls.flat(), { role: "assistant", content: "The end." }];
  await pick(page, "long.jsonl", jsonl([{ messages }]));
  await expect(region(page, "Notice")).toContainText("Imported");
  await goTo(page, "Conversations");
  const search = page
    .locator(".filter-bar")
    .getByLabel(/^Search/)
    .and(page.locator("input"));
  await search.fill("zebra");
  await search.press("Enter");
  await expect(page).toHaveURL(/zebra/);
  await page.locator("a.conversation-row").click();
  await expect(page.locator("mark.current")).toBeInViewport();
  await region(page, "Transcript").hover();
  await expect(async () => {
    await page.mouse.wheel(0, 1e6);
    await expect(page.getByText("The end.")).toBeInViewport({ timeout: 1000 });
  }).toPass();
  expect(await page.locator(".message").count()).toBeLessThan(200);
});
