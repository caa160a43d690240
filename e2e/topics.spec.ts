import { jsonl } from "../tests/data.ts";
import { modelServer } from "../tests/model-server.ts";
import { failedCancellations, supportChats } from "../tests/support-chats.ts";
import { button, expect, goTo, pick, region, test } from "./workbench.ts";

const dated = (records) =>
  records.map((one, at) => ({ ...one, timestamp: new Date(Date.UTC(2026, 0, 1 + at)).toISOString() }));

async function rename(page, from, action) {
  await page.getByRole("button", { name: new RegExp(`^Rename or merge .*${from}`) }).click();
  await action();
  await page.getByRole("dialog").locator("[type=submit]").click();
}

test("topics say what goes wrong, are renamed and merged, and take in a later import", async ({ page }) => {
  await pick(page, "support.jsonl", jsonl(dated([...supportChats(12), ...failedCancellations(12)])));
  const [findings, topics] = [region(page, "Main findings"), region(page, "Topics")];
  await expect(findings).toContainText("“cancel, subscription”: 100% of chats go wrong, against 0% elsewhere.");
  await expect(findings).toContainText("The share that goes wrong is rising.");

  await rename(page, "refund", () => page.getByLabel("Name", { exact: true }).fill("Orders"));
  await expect(topics).toContainText("Orders");
  await rename(page, "parcel", () => page.getByLabel("Or merge into").selectOption("Orders"));
  const orders = topics
    .getByRole("row", { name: /^Orders/ })
    .getByRole("cell")
    .first();
  await expect(orders).toHaveText("24");

  await pick(page, "later.jsonl", jsonl(supportChats(2, { later: ["A refund for my damaged chair, please."] })));
  await expect(orders).toHaveText("2");
  await page.goto("./#/overview?axis=topic");
  await page.reload();
  await expect(region(page, "Failure heatmap")).toContainText("Orders");
  await topics.getByRole("link", { name: "Orders" }).click();
  await expect(page.getByRole("main")).toContainText("26 conversations");
});

test("an endpoint's embeddings regroup the topics, and its refusal leaves them", async ({ page, allowed }) => {
  const server = await modelServer(({ body }) => {
    if (body.model !== "small") return { status: 404, error: { message: "no such model" } };
    const data = body.input.map((text, index) => ({ index, embedding: /password/.test(text) ? [1, 0] : [0, 1] }));
    return { raw: JSON.stringify({ data }) };
  });
  allowed.urls.push(server.url);
  await pick(page, "support.jsonl", jsonl(supportChats(12)));
  const topics = region(page, "Topics").getByRole("button", { name: /^Rename or merge/ });
  for (const [model, notice, count] of [
    ["large", "no such model", 3],
    ["small", "Found 2 topics by small.", 2],
  ]) {
    await button(page, "Group by meaning…").click();
    await page.getByLabel("Base URL").fill(server.url);
    await page.getByLabel("Embedding model").fill(model);
    await expect(page.getByRole("dialog")).toContainText("in 36 conversations go, unmasked, to 127.0.0.1");
    await button(page, "Send and group").click();
    await expect(page.getByText(notice)).toBeVisible();
    await expect(topics).toHaveCount(count);
  }
  await server.stop();
});

test("rulings correct a kind's rate", async ({ page }) => {
  await pick(page, "support.jsonl", jsonl([...supportChats(4), ...failedCancellations(12)]));
  await expect(region(page, "Topics")).toBeVisible();
  await goTo(page, "Review");
  await page.getByLabel("Your name").fill("Ana");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("link", { name: "Start reviewing" })).toHaveAttribute("href", /unreviewedBy=Ana/);
  await page.getByRole("link", { name: "Start reviewing" }).click();
  for (let at = 1; at <= 10; at++) {
    await expect(page.getByText(`${at} of 24`, { exact: true })).toBeVisible();
    await expect(region(page, "Transcript")).not.toContainText("by Ana");
    await page.keyboard.press(at % 2 ? "0" : "r");
    await expect(region(page, "Transcript")).toContainText("by Ana");
    await button(page, "Next conversation").click();
  }
  await goTo(page, "Review");
  await expect(region(page, "What the rulings show")).toContainText("5 of 10 findings were right");
  await expect(region(page, "What the rulings show")).toContainText("No threshold makes 80% of them right.");
});
