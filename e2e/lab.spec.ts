import { writeFile } from "node:fs/promises";
import { modelServer } from "../tests/model-server.ts";
import { linesOf, turnscope } from "./command.ts";
import { adder, allStored, chooseInstructions, fill, KEY, run, SUMS, setUp } from "./lab.ts";
import { hasLlama, llamaServer } from "./llama.ts";
import { deleteDataset, downloaded, restore, secondTab } from "./storage.ts";
import { button, expect, exportedRows, goTo, loaded, region, test } from "./workbench.ts";

let model;
test.afterEach(() => model?.stop());

const finished = (page, text) => expect(run(page)).toContainText(new RegExp(`Finished.*${text}`), { timeout: 100_000 });
const isOpening = ({ body }) => body.messages.filter(({ role }) => role === "user").length === 1;

test("one click runs the scripted experiment, and the charts fill as it goes", async ({ page }) => {
  await goTo(page, "Lab");
  await button(page, "Run it on the scripted model").click();
  await expect(region(page, "Full, concat and sharded").locator("a.mark").first()).toBeVisible();
  await expect(run(page).getByRole("status")).toHaveText("Running");
  await expect(page.getByRole("complementary", { name: "Synthetic data" })).toContainText("nothing about real models");
  await run(page).getByRole("link", { name: "Conversations" }).click();
  await region(page, "Experiment").getByRole("link", { name: "Scripted trial" }).click();
  await finished(page, "(\\d+) of \\1 conversations");
  await expect(region(page, "Full, concat and sharded").locator("a.mark")).toHaveCount(20);
  await expect(region(page, "Result")).toContainText(
    /in one turn and \d+% in shards .*, and (recap|snowball) brings it back/,
  );
  const kept = await exportedRows(page, "Accuracy kept over several turns");
  const share = (condition) => kept.find((row) => row.Condition === condition).Retained;
  expect(share("sharded")).toBeLessThan(share("concat"));
  await deleteDataset(page, "Scripted trial");
  await goTo(page, "Lab");
  await expect(region(page, "Start")).toBeVisible();
  await expect(region(page, "All runs")).toHaveCount(0);
});

test("rate limits, stalls, cut replies and a reload lose nothing and repeat nothing", async ({ page, allowed }) => {
  const faults = {
    2: { status: 429, error: { message: "slow down" } },
    3: { hang: "body" },
    5: { content: "The answer", finish: "length" },
    7: { raw: '{"choices": [{"mess' },
  };
  let stalling = true;
  model = await modelServer((asked, n) => (n > 12 && stalling ? { hang: true } : (faults[n] ?? adder(asked))));
  allowed.errors.push(/status of 429/);
  await setUp(page, allowed, model, { "Time-out": "2", "Calls at once": "1", "Token budget": "500000" });
  await expect(region(page, "Before you start")).toContainText(/12 conversations.*calls.*tokens.*127\.0\.0\.1/);
  expect(model.requests).toEqual([]);
  await button(page, "Start").click();
  await expect.poll(() => model.requests.length).toBeGreaterThan(12);

  const other = await secondTab(page, page.url());
  await expect(run(other)).toContainText("Running in another tab");
  await expect(button(other, "Resume")).toHaveCount(0);
  await page.reload();
  await expect(run(other)).toContainText("Interrupted");
  await other.close();
  await expect(run(page)).toContainText(/Interrupted.*[1-9] of 12/);
  const saved = Number.parseInt(await loaded(page).innerText(), 10);
  const before = model.requests.length;
  stalling = false;
  await fill(page, { "API key": KEY });
  await button(page, "Resume").click();
  await finished(page, "12 of 12");
  expect(model.requests.slice(before).filter(isOpening)).toHaveLength(12 - saved);
  await expect(loaded(page)).toHaveText("12 conversations");
  expect((await exportedRows(page, "Accuracy kept over several turns")).map((row) => row.Retained)).toEqual([1, 1]);
});

test("the budget stops a run, which goes on from a backup once it is raised", async ({ page, allowed, colleague }) => {
  model = await modelServer(adder);
  await setUp(page, allowed, model, { "Token budget": "6000" });
  await button(page, "Start").click();
  await expect(run(page).getByRole("alert")).toContainText("budget");
  await button(page, "Resume").click();
  await expect(run(page).getByRole("alert")).toContainText("budget");
  // The server bills 750 tokens for every call.
  expect(model.requests.length * 750).toBeLessThanOrEqual(6000);
  await goTo(page, "Settings");
  const backup = await downloaded(page, "Download a backup");

  await colleague.goto(allowed.urls[0]);
  await restore(colleague, backup);
  await colleague.getByRole("link", { name: "See why" }).click();
  await fill(colleague, { "Token budget": "100000" });
  await button(colleague, "Resume").click();
  await finished(colleague, "12 of 12");
});

test("a run is paused, resumed and cancelled, also where nothing can be stored", async ({ page, allowed }) => {
  await page.addInitScript(() => Object.defineProperty(globalThis, "indexedDB", { value: undefined }));
  await page.reload();
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  model = await modelServer((asked, n) => (n > 2 ? { hang: true } : held.then(() => adder(asked))));
  await setUp(page, allowed, model, { "Calls at once": "1" });
  await button(page, "Start").click();
  await expect.poll(() => model.requests.length).toBe(1);
  await button(page, "Pause").click();
  release();
  await expect(run(page)).toContainText(/Paused.*1 of 12/);
  await button(page, "Resume").click();
  await expect(run(page)).toContainText(/Running.*2 of 12/);
  await button(page, "Cancel").click();
  await expect(run(page)).toContainText(/Cancelled.*2 of 12/);
  await expect(loaded(page)).toHaveText("2 conversations");
});

test("the key is in no error, address, stored data, export or backup", async ({ page, allowed }) => {
  let answer = () => ({ status: 401, error: { message: `Bad key ${KEY}` } });
  model = await modelServer((asked, n) => answer(asked, n));
  allowed.errors.push(/status of 40[01]/);
  await setUp(page, allowed, model);
  const seen = [await region(page, "As a command").innerText()];
  await button(page, "Start").click();
  await expect(run(page).getByRole("alert")).toContainText("refused the API key");
  expect(model.requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${KEY}`]);
  answer = (asked) =>
    asked.transcript.includes("14 pears")
      ? { status: 400, error: { message: `Too long for ${KEY}` } }
      : { content: `Your key is ${KEY}. ${adder(asked).content}` };
  await button(page, "Resume").click();
  await expect(page.getByRole("list", { name: "Errors by cause" })).toContainText(/3 × .*Too long for \[key\]/);
  await expect(run(page)).toContainText(/Stopped.*9 of 12/);
  seen.push(await page.locator("body").innerText(), page.url(), await allStored(page));
  expect(seen.at(-1)).toContain("Your key is");
  await goTo(page, "Conversations");
  await button(page, "Export").click();
  seen.push(String(await downloaded(page, "Annotated JSONL")));
  await goTo(page, "Settings");
  seen.push(String(await downloaded(page, "Download a backup")));
  expect(seen.join()).not.toContain(KEY);
});

for (const [fault, reply, options, message] of [
  ["an unknown model", { status: 404, error: { message: "not found" } }, {}, /has no model "adder"/],
  ["a CORS refusal", {}, { cors: false }, /CORS.*turnscope command/],
  ["an unreachable server", null, {}, /could not be reached/],
]) {
  test(`${fault} is named before the rest is spent`, async ({ page, allowed }) => {
    model = await modelServer(() => reply, options);
    if (!reply) model.stop();
    allowed.errors.push(/status of 404|CORS|ERR_FAILED|ERR_CONNECTION_REFUSED/);
    await setUp(page, allowed, model);
    await button(page, "Start").click();
    await expect(run(page).getByRole("alert")).toContainText(message);
    expect(model.requests.length).toBeLessThanOrEqual(1);
  });
}

test("the command that the set-up shows gives the same conversations as the page", async ({ page }) => {
  await goTo(page, "Lab");
  await button(page, "Set up a run").click();
  await page.getByText("Adjust the flaws").click();
  for (const name of [/^math/, /^scripted-wordy/, /^gradual/, /^recap/])
    await page.getByRole("checkbox", { name }).click();
  await fill(page, { "Only the first": "1", "Runs of each": "1", Seed: "7", Forgets: "0.9", Assistant: "0, 1" });
  const [, ...words] = (await region(page, "As a command").locator("pre").innerText()).split(" ");
  await button(page, "Start").click();
  await finished(page, "20 of 20");
  await goTo(page, "Conversations");
  await button(page, "Export").click();
  const said = (output) =>
    Object.fromEntries(linesOf(output).map(({ id, messages }) => [id, messages.map(({ text }) => text)]));
  const inPage = said({ stdout: String(await downloaded(page, "Annotated JSONL")) });
  expect(said(await turnscope(words.with(-1, "-")))).toEqual(inPage);
});

test("a malformed instruction is named before anything starts", async ({ page }) => {
  await chooseInstructions(
    page,
    [SUMS[0], { ...SUMS[1], answer: "many" }].map((one) => JSON.stringify(one)).join("\n"),
  );
  await expect(page.getByRole("alert")).toContainText(/sums\.jsonl.*2.*sum-12.*should end in a number/);
  await expect(region(page, "Before you start")).toContainText("1 instruction ");
});

test("a prompt is sharded, edited, verified, kept, and read by the command", async ({ page, allowed }) => {
  const shards = SUMS[0].shards.map(({ shard }) => shard);
  model = await modelServer((asked) => (asked.body.response_format ? { content: { shards } } : adder(asked)));
  allowed.urls.push(model.url);
  const verdict = region(page, "Verify").locator(".verdict");
  await goTo(page, "Lab");
  await button(page, "Shard my prompt").click();
  await fill(page, { Instruction: "Ada has 11 pears. She buys 100 more. How many has she?", Reference: "111" });
  await button(page, "Make shards").click();
  await expect(region(page, "Shards")).toContainText("A plain split");
  await button(page, "Move shard 3 up").click();
  await expect(page.getByLabel("Shard 2", { exact: true })).toHaveValue("She buys 100 more.");
  await button(page, "Verify").click();
  await expect(verdict).toHaveText("inconclusive");

  await button(page, "With a model").click();
  await fill(page, { "Base URL": model.url, Model$: "adder" });
  await button(page, "Replace the shards").click();
  await expect(region(page, "Shards")).toContainText("Written by adder");
  expect(JSON.stringify(model.requests[0].body)).not.toContain("111");
  await fill(page, { "Shard 3$": "She buys more." });
  await button(page, "Verify").click();
  await expect(verdict).toHaveText("not valid");
  await button(page, "Add a shard").click();
  await fill(page, { "Shard 4$": "It is 100 more.", Name: "pears" });
  await button(page, "Remove shard 3").click();
  await expect(verdict).toHaveCount(0);
  await button(page, "Verify").click();
  await expect(verdict).toHaveText("valid");
  await button(page, "Keep").click();
  await page.reload();
  await expect(region(page, "My prompts")).toContainText(/pears.*3 shards.*valid/);

  const file = test.info().outputPath("pears.json");
  await writeFile(file, await downloaded(page, "Download"));
  const flags = `--conditions sharded --runs 1 --user fixed --model adder --base-url ${model.url}`.split(" ");
  expect(linesOf(await turnscope(["simulate", "--instructions", file, "-o", "-", ...flags]))).toMatchObject([
    { taskId: "pears", score: 1 },
  ]);
  await button(page, "Use in a run").click();
  await expect(region(page, "Before you start")).toContainText("1 instruction ");
});

test("a run against llama-server (needs it on PATH and TURNSCOPE_TEST_GGUF, skipped without)", async ({
  page,
  allowed,
}) => {
  test.skip(!hasLlama());
  model = await llamaServer(KEY);
  allowed.errors.push(/status of 401/);
  await setUp(page, allowed, model, {
    "API key": "wrong",
    "Tokens a reply": "16",
    "Only the first": "2",
    "Token budget": "100000",
  });
  await button(page, "Start").click();
  await expect(run(page).getByRole("alert")).toContainText("refused the API key");
  await fill(page, { "API key": KEY });
  await button(page, "Resume").click();
  // The model's weights are random: this proves the protocol, and nothing about quality.
  await finished(page, "6 of 6");
  await expect(page.getByRole("complementary", { name: "Synthetic data" })).toHaveCount(0);
});

test("each sample is fetched when it is opened, and is labelled for what it is", async ({ page }) => {
  const fetched = [];
  page.on("request", (request) => request.url().includes("/sample/") && fetched.push(request.url().split("/").at(-1)));
  const synthetic = page.getByRole("complementary", { name: "Synthetic data" });
  await button(page, "Open the real run").click();
  await expect(region(page, "Result")).toContainText(
    /SmolLM2-360M-Instruct scores \d+% in one turn and \d+% in shards/,
  );
  await expect(synthetic).toHaveCount(0);
  expect(fetched).toEqual(["SmolLM2-360M-Instruct.jsonl.gz"]);
  await goTo(page, "Data");
  await button(page, "Open the agent runs").click();
  await expect(page.getByText("Refunds payments when it should not").first()).toBeVisible();
  await expect(synthetic).toBeVisible();
  await goTo(page, "Data");
  await button(page, "Open the chats").click();
  await expect(region(page, "Main findings")).toContainText("22");
  await expect(synthetic).toBeVisible();
});
