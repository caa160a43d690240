import { jsonl } from "../tests/data.ts";
import { chat, log } from "../tests/repeats.ts";
import { changeThreshold, downloaded } from "./storage.ts";
import { button, expect, goTo, loaded, pick, region, test } from "./workbench.ts";

test("a log that grew counts once, and the address of a conversation that grew still opens", async ({ page }) => {
  await pick(page, "log.jsonl", jsonl([chat(1)]));
  await expect(loaded(page)).toHaveText("1 conversation");
  await goTo(page, "Conversations");
  await page.getByText("Question 0 on a?").click();
  await expect(page).toHaveURL(/replay/);
  const address = page.url();
  await goTo(page, "Data");
  await pick(page, "day1.jsonl", jsonl(log(20)));
  await expect(loaded(page)).toHaveText("21 conversations");
  await goTo(page, "Data");
  await pick(page, "day2.jsonl", jsonl([...log(40), chat(2)]));
  await expect(region(page, "Notice")).toContainText(
    "20 conversations of day1.jsonl are also in day2.jsonl, and count only there. Kept only the longer state of 1 conversation that grew.",
  );
  await expect(region(page, "Notice")).toContainText("mean to compare, drop day1.jsonl again");
  await expect(loaded(page)).toHaveText("41 conversations");
  await page.goto(address);
  await expect(page.getByText("Answer 1 on a.").first()).toBeVisible();
});

test("a backup given to the start page is restored, and its settings are taken only on request", async ({ page }) => {
  await pick(page, "day1.jsonl", jsonl(log(20)));
  await expect(loaded(page)).toHaveText("20 conversations");
  await goTo(page, "Settings");
  const backup = await downloaded(page, "Download a backup");
  await changeThreshold(page);
  await goTo(page, "Data");
  await button(page, "Delete day1.jsonl").click();
  await button(page, "Delete").click();
  await pick(page, "part.jsonl", jsonl(log(5)));
  await expect(loaded(page)).toHaveText("5 conversations");
  await goTo(page, "Data");
  await pick(page, "backup.jsonl", backup);
  await expect(region(page, "Notice")).toContainText("Restored 15 conversations");
  await expect(loaded(page)).toHaveText("20 conversations");
  await button(page, "Use the backup's settings").click();
  await expect(region(page, "Notice")).toContainText("The backup's settings are in use.");
});
