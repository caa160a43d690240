import { readFile, writeFile } from "node:fs/promises";
import { linesOf, turnscope } from "./command.ts";
import { button, expect, goTo, loaded, pick, region, test } from "./workbench.ts";

const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const odd = (nr) => ({
  nr,
  bewertung: { wert: nr % 2 },
  verlauf: [
    { wer: "Maschine", was: "Hello, how can I help?" },
    { wer: "Kundin", was: `Where is order ${nr}?` },
    { wer: "Maschine", was: "It is on its way." },
  ],
});
const CHATS = "Ticket;Sender;Message\r\nt1;Ann;Hi\r\nt1;Bo;Hello\r\nt2;Bo;Welcome\r\nt2;Ann;Thanks\r\nt2;Bo;Bye\r\n";

test("an unknown file is mapped with a preview, and the mapping serves the next file and the command", async ({
  page,
}, info) => {
  await pick(page, "export.jsonl", jsonl([1, 2, 3].map(odd)));
  await expect(region(page, "Notice")).toContainText("export.jsonl, line 1: unknown format");
  await button(page, "Map its fields").click();
  const dialog = page.getByRole("dialog");
  const choose = (label, value) => dialog.getByLabel(label, { exact: true }).selectOption(value);
  await expect(button(page, "Save and import")).toBeDisabled();
  await choose("Messages", "verlauf");
  await choose("Role", "wer");
  await choose("Text", "was");
  await expect(region(page, "Preview")).toContainText("the one who greets the others is read as the assistant");
  await choose("“Kundin” is", "user");
  await choose("“Maschine” is", "assistant");
  await choose("Id", "nr");
  await choose("Score", "bewertung.wert");
  await expect(region(page, "Preview")).toContainText(/3 conversations.*id: 1.*score: 1.*userWhere is order 1/);
  await expect(region(page, "Preview")).not.toContainText("not roles");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download for the command line").click(),
  ]);
  await button(page, "Save and import").click();
  await expect(loaded(page)).toContainText("3 conversations");

  await page.reload();
  await pick(page, "later.jsonl", jsonl([4, 5].map(odd)));
  await expect(region(page, "Notice")).toContainText("Imported 2 conversations");
  await page.goto("/#/settings");
  await button(page, "Delete the mapping of export.jsonl").click();
  await expect(region(page, "Saved mappings")).toBeHidden();

  const mapping = info.outputPath("mapping.json");
  await writeFile(mapping, await readFile(await download.path()));
  for (const given of [mapping, "messages=verlauf,role=wer,text=was,id=nr,score=bewertung.wert,roles.Kundin=user"]) {
    const lines = linesOf(await turnscope(["annotate", "-", "--mapping", given], { input: jsonl([6, 7].map(odd)) }));
    expect(lines.map(({ id, score, messages }) => [id, score, messages[1].role])).toEqual([
      ["6", 0, "user"],
      ["7", 1, "user"],
    ]);
  }
});

test("a corrected guess takes the place of the first import", async ({ page }) => {
  await pick(page, "chats.csv", CHATS);
  await expect(region(page, "Notice")).toContainText("Messages in “Sender” and “Message”, by “Ticket”");
  await button(page, "Check the mapping").click();
  await page.getByLabel("“Ann” is").selectOption("user");
  await page.getByLabel("“Bo” is").selectOption("assistant");
  await expect(region(page, "Preview")).toContainText("assistantWelcome");
  await button(page, "Save and import").click();
  await expect(region(page, "Notice")).toContainText("Imported 2 conversations");
  await expect(region(page, "Notice")).not.toContainText("warning");
  await expect(loaded(page)).toContainText("2 conversations");
});

test("scores join by id, dropped later or given with the transcripts", async ({ page }, info) => {
  const scores = "id,passed\nt1,yes\nt2,no\nt9,no\n";
  await pick(page, "chats.csv", CHATS);
  await expect(region(page, "Main findings")).toContainText("2 conversations");
  await pick(page, "scores.csv", scores);
  await expect(region(page, "Notice")).toContainText(/Joined 2 scores.*scores.csv, line 4: 1 of its 3 scores/);
  await page.reload();
  await goTo(page, "Accuracy");
  await expect(page.getByRole("cell", { name: /^50/ }).first()).toBeVisible();

  const [chats, second] = [info.outputPath("chats.csv"), info.outputPath("scores.csv")];
  await writeFile(chats, CHATS);
  await writeFile(second, scores);
  for (const args of [
    [chats, second],
    [chats, "--scores", second],
  ]) {
    const lines = linesOf(
      await turnscope(["annotate", ...args, "--file-model", "chats.csv=m", "--file-condition", `${chats}=full`]),
    );
    expect(lines).toMatchObject([
      { score: 1, model: "m", family: "full" },
      { score: 0, model: "m", condition: "full" },
    ]);
  }
});

test("a scale is chosen, and other scores replace recorded ones only when asked, until that is undone", async ({
  page,
}, info) => {
  const messages = [
    { role: "user", content: "Hi" },
    { role: "assistant", content: "Hello" },
  ];
  const accuracyIs = async (figure) => {
    await button(page, "Done").click();
    await goTo(page, "Accuracy");
    await expect(page.getByRole("cell", { name: figure }).first()).toBeVisible();
  };
  await pick(page, "rated.jsonl", jsonl([1, 1, 1, 5].map((score, id) => ({ id, score, messages }))));
  await button(page, "Choose the scale").click();
  await page.getByLabel("Scale of rated.jsonl").fill("1..5");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("The scale is 1..5.");
  await accuracyIs(/^25/);

  await goTo(page, "Data");
  await pick(page, "other.csv", "id,score\n0,0.8\n1,0.8\n2,0.8\n3,0.8\n");
  await expect(region(page, "Notice")).toContainText("Held back 4 scores");
  await page.screenshot({ path: info.outputPath("notice.png") });
  await button(page, "Decide on the scores").click();
  await expect(button(page, "Use for all")).toBeVisible();
  await page.screenshot({ path: info.outputPath("dialog.png") });
  await button(page, "Use for all").click();
  await expect(page.getByRole("dialog")).toContainText("Used for 4 conversations");
  await accuracyIs(/^80/);

  await goTo(page, "Data");
  await button(page, "Scales and joins").click();
  await button(page, "Undo join").click();
  await expect(page.getByRole("dialog")).toContainText("The join is undone.");
  await accuracyIs(/^25/);
});

test("a mapping is reopened after a reload, and leaves one dataset", async ({ page }, info) => {
  await pick(page, "rated.csv", "id,prompt,reply,stars\na,q1,a1,5\nb,q2,a2,3\n");
  await expect(loaded(page)).toContainText("2 conversations");
  await page.reload();
  await goTo(page, "Data");
  await region(page, "Datasets").getByRole("button", { name: "Report" }).click();
  await button(page, "Map its fields").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Score", { exact: true }).selectOption("stars");
  await dialog.getByLabel("Scale").fill("1..5");
  await page.keyboard.press("Enter");
  await expect(region(page, "Preview")).toContainText("score: 0.5");
  await page.screenshot({ path: info.outputPath("mapping.png") });
  await button(page, "Save and read again").click();
  await expect(region(page, "Notice")).toContainText("was read again");
  await expect(region(page, "Datasets").getByRole("link", { name: /conversations/ })).toHaveText(["2 conversations"]);
  await goTo(page, "Accuracy");
  await expect(page.getByRole("cell", { name: /^75/ }).first()).toBeVisible();
});

test("answers find their questions in a file that was imported before", async ({ page }) => {
  const file = (name, record) => ({ name, mimeType: "text/plain", buffer: Buffer.from(jsonl([record])) });
  const questions = file("question.jsonl", { question_id: 1, category: "math", turns: ["What is 2 + 2?"] });
  for (const [at, model] of ["a", "b"].entries()) {
    const answers = file(`${model}.jsonl`, {
      question_id: 1,
      answer_id: model,
      model_id: model,
      choices: [{ index: 0, turns: ["4"] }],
    });
    await page.locator("input[type=file]").setInputFiles([questions, answers]);
    await expect(loaded(page)).toContainText(`${at + 1} conversation`);
  }
  await goTo(page, "Conversations");
  await expect(page.getByText("What is 2 + 2?")).toHaveCount(1);
  await page.goto("/#/conversations");
  await expect(page.getByText("What is 2 + 2?")).toHaveCount(2);
});
