import { readFile, writeFile } from "node:fs/promises";
import { AIRLINE, airlineRuns, FIVE, FIVE_FILE, withPlantedRise } from "../tests/airline-checks.ts";
import { assistant, user } from "../tests/build.ts";
import { hasShared, jsonl, NEEDS_SHARED } from "../tests/data.ts";
import { modelServer } from "../tests/model-server.ts";
import { button, drop, dropAndWait, expect, goTo, pick, region, shareLink, test } from "./workbench.ts";

const link = (within, name) => within.getByRole("link", { name });

async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return readFile(await download.path(), "utf8");
}

test(`five checks match the runs that a script finds, and one fails the gate (${NEEDS_SHARED})`, async ({
  page,
}, info) => {
  test.skip(!hasShared);
  const runs = airlineRuns();
  await writeFile(info.outputPath("checks.json"), FIVE_FILE);
  await dropAndWait(page, info.outputPath("checks.json"), AIRLINE);
  await goTo(page, "Conversations");
  await page.getByLabel("Order").selectOption("file");
  await button(page, "Export").click();
  const lines = (await downloaded(page, () => page.getByRole("button", { name: /JSONL/ }).click())).trim().split("\n");
  const kinds = lines.map((line) => JSON.parse(line).turns.flatMap(({ flags }) => flags.map(({ kind }) => kind)));
  for (const { check, script } of FIVE) expect(kinds.map((own) => own.includes(check.id))).toEqual(runs.map(script));

  await writeFile(
    info.outputPath("planted.json"),
    JSON.stringify(withPlantedRise(runs).map((run) => ({ ...run, trial: run.trial + 4 }))),
  );
  await drop(page, info.outputPath("planted.json"));
  await expect(region(page, "Notice")).toContainText("Imported");
  await expect(region(page, "Why runs failed")).toBeVisible({ timeout: 30_000 });
  await goTo(page, "Compare");
  await expect(region(page, "Check this in CI")).toContainText(
    /Would fail.*--checks checks.json.*Refund without a cancellation rose from 25% to 54%/,
  );
});

test("a check is written, ruled on, asked, shared and deleted, and others start from a replay", async ({
  page,
  allowed,
  colleague,
}) => {
  const model = await modelServer(({ transcript }) => ({
    content: {
      quotes: [{ turn: 1, quote: "voucher" }],
      reason: "It gives one.",
      answer: transcript.includes("gold") ? "yes" : "no",
    },
  }));
  allowed.urls.push(model.url);
  const replies = Array.from({ length: 30 }, (_, at) =>
    at < 22 ? `Here is a ${at < 3 ? "gold" : "goodwill"} voucher.` : "It is on its way.",
  );
  await pick(
    page,
    "chats.jsonl",
    jsonl(replies.map((reply, at) => ({ id: `c${at}`, messages: [user(`Where is parcel ${at}?`), assistant(reply)] }))),
  );
  await page.getByRole("combobox", { name: "Search" }).fill("assistant:voucher ");
  await button(page, "Save as a check").click();
  const [matches, query] = [region(page, "Matches"), page.getByRole("combobox", { name: "Query" })];
  await expect(matches).toContainText("22 of 30 conversations");
  await expect(page).not.toHaveURL(/voucher/);
  await query.fill("assistant:/(/ ");
  await expect(page.getByRole("alert")).toContainText("This pattern has a mistake");
  await query.fill("assistant:voucher ");
  await page.getByLabel("Name").fill("Gives a voucher");
  await button(page, "Save").click();
  await button(matches, "Right").first().click();
  await page.getByRole("dialog").getByRole("textbox").fill("Ana");
  await page.keyboard.press("Enter");
  await expect(matches).toContainText("Precision 100%");

  await page.getByLabel(/^Question/).fill("Is the voucher gold?");
  await expect(matches).toContainText("Not yet asked of its 22 conversations");
  await button(page, "Try on 20…").click();
  await page.getByLabel(/^Base URL/).fill(model.url);
  await page
    .getByRole("dialog")
    .getByLabel(/^Model/)
    .fill("m");
  await expect(page.getByRole("dialog")).toContainText("20 calls");
  expect(model.requests).toHaveLength(0);
  await button(page, "Start").click();
  await expect(matches).toContainText(/of the 20 asked, 2 not yet asked.*finds 1 of 1 confirmed.*Yes\. It gives one\./);
  model.stop();
  await button(page, "Undo the changes").click();
  await page.getByLabel("Name").fill("Hands out vouchers");
  await button(page, "Save").click();
  await link(matches, "Overview").click();
  await expect(region(page, "Failure heatmap")).toContainText("Hands out vouchers");

  await page.goBack();
  await link(matches, /parcel 5\?/).click();
  await page.reload();
  await expect(page.locator(".finding", { hasText: "Hands out vouchers" })).toContainText(
    "Here is a goodwill voucher.",
  );
  await colleague.goto(await shareLink(page));
  await expect(colleague.locator(".finding")).toContainText("Hands out vouchers");
  await page.locator(".message.assistant .passage").selectText();
  await button(page, "Check for this").click();
  await expect(query).toHaveValue('assistant:"Here is a goodwill voucher."');
  await page.goBack();
  await button(page, "More like this").click();
  for (let at = 0; at < 5; at++) await button(page, "Right").nth(at).click();
  await button(page, "Save as a check…").click();
  await expect(matches).toContainText("19 of 30 conversations");

  await link(page.getByRole("main"), "Checks").click();
  const { checks } = JSON.parse(await downloaded(page, () => button(page, "Export").click()));
  expect(checks).toEqual([{ id: "gives_a_voucher", title: "Hands out vouchers", where: "assistant:voucher" }]);
  await pick(page, "bad.json", '{"checks": [{"id": "odd", "where": "assistant:/(/"}]}');
  await expect(page.getByRole("alert")).toContainText('check "odd"');
  await link(page, "Hands out vouchers").click();
  await button(page, "Delete…").click();
  await button(page, "Delete it").click();
  await expect(region(page, "Notice")).toContainText("Its 1 ruling will count again");
  await expect(page).not.toHaveURL(/gives_a_voucher/);
});
