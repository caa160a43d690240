import AxeBuilder from "@axe-core/playwright";
import { jsonl } from "../tests/data.ts";
import { modelServer } from "../tests/model-server.ts";
import { button, expect, exportedRows, goTo, loaded, onTurn, pick, region, test } from "./workbench.ts";

const KEY = "sk-fork-test-key";
const CHAT = jsonl([
  {
    id: "shop",
    model: "production",
    task_id: "bill",
    messages: [
      "What do I owe?",
      "What did you buy?",
      "Two pens at 3.",
      "You owe 6.",
      "And a pad at 4.",
      "Still 6.",
    ].map((content, at) => ({ role: at % 2 === 0 ? "user" : "assistant", content })),
  },
]);

const dialog = (page) => page.getByRole("dialog");

async function openFork(page, turn) {
  await pick(page, "chat.jsonl", CHAT);
  await expect(region(page, "Main findings")).toBeVisible();
  await goTo(page, "Conversations");
  await page.getByRole("link", { name: /What do I owe/ }).click();
  await onTurn(page, turn, "Fork…");
}

async function nameServer(page, allowed, script) {
  const server = await modelServer(script);
  allowed.urls.push(server.url);
  await button(page, "On a server").click();
  await dialog(page).getByLabel("Base URL").fill(server.url);
  await dialog(page).getByLabel("Model", { exact: true }).fill("candidate");
  await dialog(page).getByLabel("API key").fill(KEY);
  return server;
}

test("a production transcript gets its own sharded against concatenated comparison", async ({ page, allowed }) => {
  await openFork(page, 2);
  const server = await nameServer(page, allowed, ({ body }) => ({
    content: body.messages.length === 1 ? "You owe 10." : "You owe 7.",
  }));
  await button(page, "By a reference answer").click();
  await dialog(page).getByLabel("is right if").fill("10");
  await expect(dialog(page)).toContainText("10 forks: about 15 calls");
  await expect(dialog(page)).toContainText("Later user turns are replayed as they were");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  expect(server.requests).toEqual([]);
  await button(page, "Start").click();
  await expect(region(page, "Notice")).toContainText("Made 10 forks, with 15 calls");
  server.stop();

  const forks = region(page, "Forks");
  await expect(forks).toContainText("One message against turn by turn: +100 points (+39 to +100)");
  await button(forks, "fork-sharded, run 1: Failed").click();
  await expect(region(page, "Transcript")).toContainText("Still 6.");
  await expect(region(page, "Transcript")).toContainText("You owe 7.");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await page.reload();
  await expect(forks).toContainText("10 forks of this conversation");

  await goTo(page, "Conversations");
  await expect(page.getByRole("link", { name: /What do I owe/ })).toHaveCount(1);
  await page.goBack();
  await forks.getByRole("link", { name: "Show in the charts" }).click();
  expect(await exportedRows(page, "Accuracy kept over several turns")).toMatchObject([
    { Model: "candidate", Condition: "fork-sharded", Against: "fork-concat", Retained: 0 },
  ]);

  await goTo(page, "Conversations");
  await page
    .getByRole("link", { name: /What do I owe/ })
    .first()
    .click();
  await button(page, "Record").click();
  await expect(page.getByRole("main")).toContainText("fork_of");
  await expect(page.getByRole("main")).not.toContainText(KEY);
  await page.getByRole("link", { name: "Show it beside the original" }).click();
  await expect(forks).toBeVisible();
});

test("with no model set it says so, and does not start", async ({ page }) => {
  await openFork(page, 1);
  await expect(dialog(page)).toContainText("No model is set.");
  await button(page, "Scripted").click();
  await expect(dialog(page)).toContainText("The scripted model has no script for this conversation.");
  await expect(button(page, "Start")).toBeDisabled();
});

test("a wrong key is named after one call, and cancelling keeps what is finished", async ({ page, allowed }) => {
  allowed.errors.push(/401/);
  await openFork(page, 3);
  const replies = [{ status: 401, error: { message: `No such key: ${KEY}` } }, { content: "10" }];
  const server = await nameServer(page, allowed, (_, n) => replies[n - 1] ?? { hang: true });
  await button(page, "Start").click();
  await expect(page.getByText("refused the API key")).toBeVisible();
  expect(server.requests).toHaveLength(1);

  await onTurn(page, 3, "Fork…");
  await button(page, "Start").click();
  await expect(region(page, "Forking")).toContainText("1 of 10 made");
  await button(region(page, "Forking"), "Cancel").click();
  await expect(region(page, "Notice")).toContainText("cancelled");
  await expect(loaded(page)).toHaveText("2 conversations");
  server.stop();
});

test("a query is run against the reference in the instruction's file", async ({ page, allowed }) => {
  await openFork(page, 3);
  const server = await nameServer(page, allowed, ({ body }) => ({
    content: `\`\`\`sql\nSELECT ${body.messages.length === 1 ? "sum" : "max"}(price) FROM items;\n\`\`\``,
  }));
  const instruction = {
    ...{ task: "database", shards: ["What do I owe?"], fully_specified_question: "What do I owe?" },
    schema_sql: "CREATE TABLE items (price INTEGER);",
    rows_sql: "INSERT INTO items VALUES (3), (3), (4);",
    reference_sql: "SELECT total(price) FROM items",
  };
  const choose = (id) =>
    dialog(page)
      .locator("input[type=file]")
      .setInputFiles({
        name: `${id}.json`,
        mimeType: "text/plain",
        buffer: Buffer.from(jsonl([{ ...instruction, task_id: id }])),
      });
  await button(page, "By its instruction").click();
  await choose("other");
  await expect(dialog(page)).toContainText("other.json: no instruction has the task id bill");
  await choose("bill");
  await dialog(page).getByLabel("Runs of each").fill("1");
  await button(page, "Start").click();
  await expect(button(page, "fork-concat, run 1: Passed")).toBeVisible();
  await expect(button(page, "fork-sharded, run 1: Failed")).toBeVisible();
  server.stop();
});
