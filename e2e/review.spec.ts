import { readFile } from "node:fs/promises";
import { fixture } from "./command.ts";
import { button, dropAndWait, expect, goTo, loaded, pick, region, shareLink, test } from "./workbench.ts";

const turn = (page, number) => page.getByRole("article", { name: `Turn ${number}` });

async function giveName(page, name) {
  await page.getByLabel("Your name").fill(name);
  await page.keyboard.press("Enter");
}

async function writeNote(page, text) {
  await page.keyboard.press("c");
  await page.getByLabel(/^Note \(/).fill(text);
  await page.keyboard.press("Enter");
  await expect(region(page, "Transcript")).toContainText(text);
}

async function saved(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFile(await download.path());
}

async function openMenu(page) {
  await dropAndWait(page, fixture("chat.jsonl"));
  await goTo(page, "Conversations");
  await page.getByRole("link", { name: /dinner menu/ }).click();
  await expect(turn(page, 1)).toBeVisible();
  await page.keyboard.press("n");
}

test("annotate, share, open, add notes, share back, merge, kappa", async ({ page: ana, colleague: bo }) => {
  await openMenu(ana);
  await ana.keyboard.press("3");
  await giveName(ana, "Ana");
  await expect(turn(ana, 4)).toContainText("Confirmed by Ana");
  await ana.keyboard.press("0");
  await expect(turn(ana, 4)).toContainText("Ana saw no other failure");
  await writeNote(ana, "Dangerous for the guest.");

  await bo.goto(await shareLink(ana));
  await expect(bo.getByText("Turn 4 of 4")).toBeVisible();
  await expect(turn(bo, 4)).toContainText(/Middle-turn neglect.*Confirmed by Ana.*Dangerous for the guest/);
  await expect(button(bo, "Confirm").or(loaded(bo))).toHaveCount(0);
  await button(bo, "Keep it, to add notes").click();
  await button(turn(bo, 4), "Confirm").click();
  await giveName(bo, "Bo");
  await expect(turn(bo, 4)).toContainText("Confirmed by Ana, Bo");
  for (const key of ["4", "0"]) await bo.keyboard.press(key);
  await expect(turn(bo, 4)).toContainText("Added by a reviewer");
  await writeNote(bo, "And never put right.");
  const back = await shareLink(bo);

  await writeNote(ana, "Written while the link was away.");
  await goTo(ana, "Data");
  await button(ana, "Paste text or a link").click();
  await ana.getByLabel(/or a share link/).fill(back.replace(/^[^#]*/, "https://elsewhere.example/"));
  await button(ana, "Import pasted text").click();
  await button(ana, "Merge its labels into my copy").click();
  await expect(turn(ana, 4)).toContainText(
    /Dangerous for the guest.*And never put right.*Written while the link was away/,
  );
  await expect(loaded(ana)).toHaveText("4 conversations");
  await goTo(ana, "Review");
  // Both marked one mode and passed two, and differ on the fourth: (3/4 − 1/2) / (1 − 1/2).
  await expect(region(ana, "Agreement")).toContainText("Ana and Bo: kappa 0.50 on 4 rulings, with 1 disagreement");
  await region(ana, "Agreement")
    .getByRole("link", { name: /Unrecovered error at turn 4, seen by Bo alone/ })
    .click();
  await expect(ana.getByText("Turn 4 of 4")).toBeVisible();
});

test("the queue is walked by keyboard, with undo, a quote, a verdict, a tag and the palette", async ({ page }) => {
  await dropAndWait(page, fixture("chat.jsonl"));
  await goTo(page, "Review");
  await giveName(page, "Ana");
  await button(page, "Worst first").click();
  await expect(page.getByRole("link", { name: "Start reviewing" })).toHaveAttribute("href", /sort=findings/);
  await expect(page.getByRole("link", { name: "Start reviewing" })).toHaveAttribute("href", /unreviewedBy=Ana/);
  await page.getByRole("link", { name: "Start reviewing" }).click();
  await expect(page.getByText("1 of 4", { exact: true })).toBeVisible();
  await page.keyboard.press("Shift+4");
  await expect(turn(page, 1)).toContainText("Rejected by Ana");
  await page.keyboard.press("u");
  await expect(turn(page, 1)).not.toContainText("Rejected by Ana");
  await page.keyboard.press("c");
  await page.getByLabel(/^Quote a passage/).selectOption({ index: 1 });
  await button(page, "Save").click();
  await expect(turn(page, 1).locator(".review-note q")).toContainText("Please refund");
  await page.keyboard.press("b");
  await page.keyboard.press("Control+k");
  await page.keyboard.type("tag the");
  await page.keyboard.press("Enter");
  await page.getByLabel("Tag", { exact: true }).fill("billing");
  await page.keyboard.press("Enter");
  await expect(page.getByText("#billing")).toBeVisible();
  await expect(page.getByText("Ana: bad")).toBeVisible();
  await page.keyboard.press("j");
  await expect(page.getByText("2 of 4", { exact: true })).toBeVisible();
  await page.goBack();
  await page.reload();
  await expect(page.getByText("3 in the list")).toBeVisible();
  await button(page, "Next conversation").click();
  await expect(page.getByText("1 of 3", { exact: true })).toBeVisible();
  await goTo(page, "Review");
  await page.reload();
  await expect(region(page, "Queue")).toContainText("1 of 4 conversations reviewed");
});

test("a redacted link to a hosted copy, a view's link and a damaged link", async ({ page, colleague }) => {
  await openMenu(page);
  await page.keyboard.press("s");
  await expect(page.getByRole("dialog")).toContainText(
    /characters long.*whole transcript \(4 turns\).*your own machine/,
  );
  await page.getByLabel(/Also redact/).fill("peanuts?");
  await expect(page.getByRole("dialog")).toContainText("masked");
  await page.getByLabel(/hosted copy/).fill("team.example/turnscope/");
  await expect(page.getByRole("dialog")).not.toContainText("your own machine");
  await page.keyboard.press("Escape");
  const link = (await shareLink(page)).replace("https://team.example/turnscope/", "/");
  await colleague.goto(link);
  await expect(turn(colleague, 4)).toContainText(/Middle-turn neglect.*No \[redacted\]/);
  await expect(colleague.locator("body")).not.toContainText("peanut");
  await colleague.goto(link.slice(0, -20));
  await expect(colleague.getByRole("alert")).toContainText("cut off or has been altered");
  await goTo(page, "Overview");
  await expect(button(page, "Report and share…")).toBeVisible();
  await colleague.goto((await shareLink(page)).replace("https://team.example/turnscope/", "/"));
  await expect(colleague.frameLocator("iframe").locator("body")).toContainText("the assistant reports success");
  await expect(loaded(colleague)).toHaveCount(0);
  await button(colleague, "Switch to the dark theme").click();
  await expect(colleague.frameLocator("iframe").locator("html")).toHaveCSS("background-color", "rgb(15, 18, 24)");
});

test("markup stays text through a link", async ({ page, colleague }) => {
  await dropAndWait(page, fixture("reading/markup.jsonl"));
  await page.getByRole("link", { name: /HYPERLINK/ }).click();
  await expect(turn(page, 1)).toBeVisible();
  await colleague.goto(await shareLink(page));
  await expect(colleague.getByRole("main")).toContainText(/suite\/task\/7#a\?b=100%.*<scratchpad>try 4<\/scratchpad>/);
});

test("labels travel in the HTML file, the export and the backup", async ({ page, colleague }) => {
  await openMenu(page);
  await page.keyboard.press("g");
  await giveName(page, "Ana");
  await expect(page.getByText("Ana: good")).toBeVisible();
  await page.keyboard.press("s");
  const html = await saved(page, () => button(page, "Download as HTML").click());
  await page.goto("/#/conversations?verdict=good");
  await button(page, "Export").click();
  expect(JSON.parse(await saved(page, () => button(page, "Annotated JSONL").click()))).toMatchObject({
    id: "menu",
    labels: [{ passed: true }],
  });
  expect(
    String(await saved(page, () => button(page, "CSV").click()))
      .trim()
      .split("\r\n"),
  ).toHaveLength(2);
  await goTo(page, "Settings");
  const backup = await saved(page, () => button(page, "Download a backup").click());

  await colleague.goto("/");
  await pick(colleague, "sent.html", html);
  await colleague.getByRole("link", { name: /Reviewed/ }).click();
  await expect(colleague.getByText("Ana: good")).toBeVisible();
  await goTo(colleague, "Settings");
  const [chooser] = await Promise.all([
    colleague.waitForEvent("filechooser"),
    button(colleague, "Restore a backup…").click(),
  ]);
  await chooser.setFiles({ name: "backup", mimeType: "text/plain", buffer: backup });
  await goTo(colleague, "Conversations");
  await expect(colleague.getByRole("heading", { name: "4 conversations" })).toBeVisible();
});

test("a namesake is asked and kept apart, and a new name keeps one's labels", async ({ page, colleague }) => {
  await openMenu(page);
  await page.keyboard.press("g");
  await giveName(page, "Ana");
  await expect(page.getByText("Ana: good")).toBeVisible();
  await colleague.goto(await shareLink(page));
  await button(colleague, "Keep it, to add notes").click();
  await expect(button(turn(colleague, 4), "Confirm")).toBeVisible();
  await colleague.keyboard.press("b");
  await giveName(colleague, "Ana");
  await button(colleague, "No, call me Ana (2)").click();
  await expect(colleague.getByText(/^Ana.*: (good|bad)$/)).toHaveText(["Ana (2): bad", "Ana: good"]);

  await goTo(page, "Review");
  await giveName(page, "Ana K");
  await expect(page.getByRole("link", { name: "Start reviewing" })).toHaveAttribute(
    "href",
    /unreviewedBy=Ana(\+|%20)K/,
  );
  await button(page, "Switch reviewer…").click();
  await page.getByRole("dialog").getByLabel("Your name").fill("Cy");
  await button(page, "Save").click();
  await expect(page.getByRole("link", { name: "Start reviewing" })).toHaveAttribute("href", /unreviewedBy=Cy/);
  await page.goto(await shareLink(colleague));
  await button(page, "Merge its labels into my copy").click();
  await expect(region(page, "Notice")).toContainText("Merged 1 label");
  await expect(page.getByText(/^Ana.*: (good|bad)$/)).toHaveText(["Ana (2): bad", "Ana K: good"]);
});

test("deleting a dataset clears its filter, and keeps its labels unless told otherwise", async ({ page }) => {
  await pick(page, "other.txt", "User: Hello\nAssistant: Hi");
  await expect(region(page, "Main findings")).toBeVisible();
  const remove = async (withLabels) => {
    await goTo(page, "Data");
    await expect(page).toHaveURL(/dataset=/);
    await button(page, "Delete chat.jsonl").click();
    await expect(page.getByRole("alert")).toContainText("Its 1 label will be kept");
    await page.getByLabel("Delete its labels too").setChecked(withLabels);
    await button(page, "Delete").click();
    await expect(page).not.toHaveURL(/dataset=/);
    await goTo(page, "Conversations");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("1 conversation");
  };
  await openMenu(page);
  await page.keyboard.press("3");
  await giveName(page, "Ana");
  await expect(turn(page, 4)).toContainText("Confirmed by Ana");
  await remove(false);
  await openMenu(page);
  await expect(turn(page, 4)).toContainText("Confirmed by Ana");
  await remove(true);
  await openMenu(page);
  await expect(button(turn(page, 4), "Confirm")).toBeVisible();
  await expect(turn(page, 4)).not.toContainText("Ana");
});
