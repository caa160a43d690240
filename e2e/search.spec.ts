import AxeBuilder from "@axe-core/playwright";
import { jsonl } from "../tests/data.ts";
import { button, expect, goTo, pick, region, test } from "./workbench.ts";

const chat = (id, model, score, content, rest) => ({
  id,
  model,
  score,
  ...rest,
  messages: [
    { role: "user", content: "Hello" },
    { role: "assistant", content: "How can I help?" },
    { role: "user", content },
    { role: "assistant", content: "I will look into it." },
  ],
});
const CHATS = [
  chat("one", "gpt-4o", 0, "My refund is late"),
  chat("two", "gpt-4o", 1, "No REFUND, thanks"),
  chat("three", "llama3:8b", 0, "TypeError: x is not a function, so refund me"),
  chat("four", "llama3:8b", 1, "A café in 東京"),
];

const box = (page) => page.getByRole("combobox", { name: "Search", exact: true });
const listed = (page, name) => expect(page.getByRole("heading", { name, exact: true })).toBeVisible();

async function open(page, records = CHATS) {
  await pick(page, "chats.jsonl", jsonl(records));
  await expect(region(page, "Notice")).toContainText("Imported");
  await expect(region(page, "Main findings")).toBeVisible();
  await goTo(page, "Conversations");
}

async function search(page, query) {
  await box(page).fill(query);
  await box(page).press("Enter");
}

test("the query and the facets edit one filter, which lives in the address", async ({ page }) => {
  await open(page);
  await search(page, 'model:GPT-4o score<1 "refund"');
  await listed(page, "1 conversation");
  await button(page, "Model: gpt-4o").click();
  await expect(page.getByRole("checkbox", { name: "gpt-4o 1" })).toBeChecked();
  await page.getByRole("checkbox", { name: "llama3:8b 1" }).check();
  await expect(box(page)).toHaveValue("model:gpt-4o,llama3:8b score<1 refund");
  await page.reload();
  await listed(page, "2 conversations");
  await page.goBack();
  await expect(box(page)).toHaveValue("model:gpt-4o score<1 refund");
  await page.goBack();
  await expect(box(page)).toHaveValue("");
  await listed(page, "4 conversations");

  await page.goto("/#/conversations?model=gpt-4o&q=refund+is");
  await expect(box(page)).toHaveValue('model:gpt-4o "refund is"');
  await listed(page, "1 conversation");
});

test("text applies after a pause, and Replay opens at it", async ({ page }) => {
  await open(page);
  await box(page).pressSequentially("refund -late");
  await listed(page, "2 conversations");
  await expect(box(page)).toHaveValue("refund -late");
  await box(page).fill("typeerror: X");
  await listed(page, "1 conversation");
  await page.locator(".conversation-row[href]").click();
  await expect(page.locator("mark", { hasText: "TypeError:" })).toBeVisible();
});

test("fields and values are completed by keyboard", async ({ page }) => {
  await open(page);
  await page.keyboard.press("/");
  await page.keyboard.type("mod");
  const options = page.getByRole("listbox").getByRole("option");
  await expect(options).toHaveText([/^model:/, /^mode:/]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(options).toHaveText(["gpt-4o2", "llama3:8b2"]);
  await page.keyboard.press("ArrowUp");
  await expect(box(page)).toHaveAttribute("aria-activedescendant", await options.last().getAttribute("id"));
  expect((await new AxeBuilder({ page }).include(".filter-bar").analyze()).violations).toEqual([]);
  await page.keyboard.press("Tab");
  await expect(box(page)).toHaveValue("model:llama3:8b ");
  await listed(page, "2 conversations");
});

test("a mistake is marked, is not applied, and offers its fix", async ({ page }) => {
  await open(page);
  await search(page, "refund modle:gpt-4o");
  await expect(page.getByRole("alert")).toContainText("There is no field “modle”");
  await expect(page.getByRole("alert").locator("mark")).toHaveText("modle");
  await listed(page, "4 conversations");
  await button(page, "Use model").click();
  await expect(box(page)).toHaveValue("refund model:gpt-4o");
  await listed(page, "2 conversations");
});

test("hits show while a search runs, and a stopped one gives no figure or export", async ({ page, context }) => {
  // Each record fills a block. All but the first are kept from the scanning workers until the gate opens.
  await context.route(/workspace\.worker-/, async (route) => {
    const gate = `{
      const post = Worker.prototype.postMessage;
      const opened = new Promise((resolve) => { (self.gate = new BroadcastChannel("gate")).onmessage = resolve; });
      Worker.prototype.postMessage = async function (message, transfer) {
        const [id = "one"] = message.argumentList?.[0]?.value?.ids ?? [];
        if (!id.startsWith("one")) await opened;
        post.call(this, message, transfer);
      };
    }`;
    const response = await route.fetch();
    await route.fulfill({ response, body: gate + (await response.text()) });
  });
  await page.reload();
  await open(
    page,
    CHATS.map((one) => ({ ...one, padding: "x".repeat(1_100_000) })),
  );
  await search(page, "refund");
  await listed(page, "1 conversation so far");
  await expect(page.getByTestId("search-progress")).toContainText("1 of 4 conversations");
  await button(page, "Stop").click();
  await expect(page.getByRole("alert")).toContainText("stopped after 1 of 4 conversations");
  await expect(page.getByTestId("search-progress")).toHaveCount(0);
  await expect(button(page, "Export")).toBeDisabled();
  await goTo(page, "Overview");
  await expect(page.getByText("This screen needs the whole search")).toBeVisible();
  await button(page, "Search the rest").click();
  await page.evaluate(() => new BroadcastChannel("gate").postMessage("open"));
  await expect(region(page, "Main findings")).toBeVisible();
  await expect(page.getByRole("search").getByRole("status")).toHaveText("3 of 4");
});

test("data that is held in memory is searched too", async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(globalThis, "indexedDB", { value: undefined }));
  await page.reload();
  await expect(page.getByRole("complementary", { name: "Unsaved" })).toBeVisible();
  await open(page);
  await search(page, "CAFÉ 東京");
  await listed(page, "1 conversation");
});

test("a rich query shows its reading, and Replay steps through its hits", async ({ page }) => {
  const long = "Nothing of note here.\n\n".repeat(2000);
  const call = { id: "1", function: { name: "pay", arguments: '{"why": "a refund"}' } };
  const messages = [
    { role: "system", content: "Never promise a refund." },
    { role: "user", content: "A refund, please" },
    { role: "assistant", content: `${long}Your **refund** is coming.` },
    { role: "user", content: "Sure?" },
    { role: "assistant", reasoning_content: "The refund is not made yet.", tool_calls: [call] },
    { role: "tool", tool_call_id: "1", content: '{"state": "refund sent"}' },
    { role: "assistant", content: "Yes." },
  ];
  await open(page, [...CHATS, { id: "five", messages }]);
  await search(page, 'assistant:"your refund" NOT AFTER tool:pay (reasoning:refund OR result:/ref\\w+/ OR score>0)');
  await listed(page, "1 conversation");
  await expect(page.locator(".chip").first()).toHaveText(
    "The assistant says “your refund”, with no earlier: calls pay",
  );
  await page.reload();
  await page.locator(".conversation-row[href]").click();
  const current = page.locator("mark.current");
  await expect(current).toHaveText("Your **refund");
  await expect(current).toBeInViewport();
  await expect(page.locator("mark")).toHaveCount(3);
  await button(page, "Next hit").click();
  await expect(page.getByText("Hit 2 of 3")).toBeVisible();
  await expect(page.locator(".fold", { hasText: "Reasoning" }).locator(current)).toBeInViewport();
  await page.keyboard.press(".");
  await expect(page.locator(".fold", { hasText: '"state": "refund' }).locator(current)).toBeInViewport();
  await page.keyboard.press(".");
  await expect(page.getByText("Your **refund", { exact: true })).toBeInViewport();

  await goTo(page, "Conversations");
  await page.getByRole("button", { name: /^Remove: The assistant says/ }).click();
  await listed(page, "3 conversations");
  await search(page, "user:/a(?=b)/");
  await expect(page.getByRole("alert").locator("mark")).toHaveText("(?=");
});
