import { claim, modelServer } from "../tests/model-server.ts";
import { fixture, linesOf, turnscope } from "./command.ts";
import { hasLlama, llamaServer, NEEDS_LLAMA } from "./llama.ts";
import { button, dropAndWait, expect, goTo, region, test } from "./workbench.ts";

const CHAT = fixture("chat.jsonl");
const verdict = ({ transcript }) => ({
  content: {
    findings: transcript.includes("Lisbon")
      ? [claim("is Lisbon"), claim("is Porto", { mode: "premature_attempt" })]
      : [],
    score: 1,
    scoreReason: "Scripted.",
  },
});

let model;
test.afterEach(() => model?.stop());

async function fillDialog(page, allowed, fields = {}) {
  allowed.urls.push(model.url);
  await goTo(page, "Conversations");
  await button(page, "Judge…").click();
  for (const [label, value] of Object.entries({
    "Base URL": model.url,
    Model: "judge",
    Rubric: "The user is helped.",
    ...fields,
  })) {
    await page
      .getByRole("dialog")
      .getByLabel(new RegExp(`^${label}`))
      .fill(value);
  }
}

test("in the page, a 429, a time-out and malformed JSON lose nothing, and verdicts outlive the dataset", async ({
  page,
  allowed,
}) => {
  const faults = [{ status: 429, error: { message: "slow down" } }, { hang: true }];
  let broken = true;
  model = await modelServer(
    (request, number) =>
      faults[number - 1] ?? (broken && request.transcript.includes("aquarium") ? { content: "{" } : verdict(request)),
  );
  allowed.errors.push(/status of 429/);
  await dropAndWait(page, CHAT);
  await fillDialog(page, allowed, { "API key": "sk-secret", "Time-out": "2" });
  await expect(page.getByRole("dialog").getByRole("status")).toContainText(/4 calls: about [\d,]+ tokens/);
  expect(model.requests).toEqual([]);
  await button(page, "Start").click();
  await expect(region(page, "Notice")).toContainText(
    /Judged 3 conversations.*1 failed.*tickets: The model's reply was not the JSON/,
  );
  expect(model.requests[0].headers.authorization).toBe("Bearer sk-secret");
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("sk-secret");

  broken = false;
  await page.reload();
  await button(page, "Judge…").click();
  await expect(page.getByRole("dialog").getByRole("status")).toContainText(/^1 call:.*no further cost: 3/);
  await button(page, "Start").click();
  await expect(region(page, "Notice")).toContainText("Judged 4 conversations with 1 call");

  await goTo(page, "Data");
  await button(page, "Delete chat.jsonl").click();
  await button(page, "Delete").click();
  await expect(region(page, "Datasets")).toHaveCount(0);
  await dropAndWait(page, CHAT);
  await goTo(page, "Accuracy");
  await expect(page.getByRole("complementary", { name: "Model judge" })).toContainText("gave 4 of the scores");
  await expect(region(page, "Accuracy against turn count").locator("a.mark")).toHaveCount(3);
  await goTo(page, "Conversations");
  await page.getByRole("link", { name: /capital of Portugal/ }).click();
  await expect(page.getByText(/Judged by judge \(answered as judge-2026\): 1 finding\. Dropped 1 quote/)).toBeVisible();
  await expect(page.getByRole("article")).toContainText("From the model judge");
});

test("a paused run goes on without asking twice", async ({ page, allowed }) => {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  model = await modelServer((request) => held.then(() => verdict(request)));
  await dropAndWait(page, CHAT);
  await fillDialog(page, allowed);
  await button(page, "Start").click();
  await expect.poll(() => model.requests.length).toBe(1);
  await button(page, "Pause").click();
  release();
  await expect(region(page, "Judge")).toContainText(/paused.*1 of 4 judged/);
  await button(page, "Resume").click();
  await expect(region(page, "Notice")).toContainText("Judged 4 conversations with 4 calls");
});

test("a CORS refusal is explained, with the command as the way round", async ({ page, allowed }) => {
  model = await modelServer(verdict, { cors: false });
  allowed.errors.push(/CORS|ERR_FAILED/);
  await dropAndWait(page, CHAT);
  await fillDialog(page, allowed);
  await button(page, "Start").click();
  await expect(page.getByRole("alert")).toContainText(/CORS.*turnscope command/);
});

test("annotate --judge estimates first, caches, and writes every conversation even when stopped", async () => {
  let keyWorks = false;
  model = await modelServer((request) =>
    keyWorks ? verdict(request) : { status: 401, error: { message: "Bad key sk-secret" } },
  );
  const args = [
    "annotate",
    CHAT,
    "--judge",
    "judge",
    "--rubric",
    "Helped.",
    "--cache",
    test.info().outputPath("cache"),
  ];
  const run = (...flags) =>
    turnscope([...args, ...flags], { env: { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: "sk-secret" } });
  expect(await run("--estimate", "--prices", "100,100")).toEqual({
    status: 0,
    stdout: "",
    stderr: expect.stringMatching(/4 calls: .* or \$0\.\d\d/),
  });
  const refused = await run();
  expect([refused.status, linesOf(refused).length, model.requests.length]).toEqual([2, 4, 1]);
  expect(refused.stderr).not.toContain("sk-secret");
  keyWorks = true;
  const first = await run();
  expect([(await run()).stdout, model.requests.length]).toEqual([first.stdout, 5]);
  expect(linesOf(first)[3]).toMatchObject({
    score: null,
    judgement: { score: 1 },
    turns: [{ findings: [{ source: "judge" }] }],
  });
  expect((await turnscope(["annotate", "-"], { input: first.stdout })).stdout).toBe(first.stdout);
  expect(
    JSON.parse((await turnscope(["summary", "-", "--json"], { input: first.stdout })).stdout).groups,
  ).toMatchObject([{ performance: 1, judgeScored: 4 }]);
});

test(`the judge runs in the page against llama-server (${NEEDS_LLAMA})`, async ({ page, allowed }) => {
  test.skip(!hasLlama());
  model = await llamaServer("local-key");
  allowed.errors.push(/status of 401/);
  await dropAndWait(page, CHAT);
  await fillDialog(page, allowed, { "API key": "wrong" });
  await button(page, "Start").click();
  await expect(page.getByRole("alert")).toContainText("refused the API key");
  await fillDialog(page, allowed, { "API key": "local-key", "Calls at once": "1", "Token budget": "200000" });
  await button(page, "Start").click();
  // The model's weights are random: this proves the protocol and the schema, and nothing about quality.
  await expect(region(page, "Notice")).toContainText("Judged 4 conversations", { timeout: 90_000 });
  await expect(page.getByRole("complementary", { name: "Model judge" })).toContainText("gave 4 of the scores");
});

test("a second judge is announced, and the first one's verdicts are kept", async ({ page, allowed }, info) => {
  model = await modelServer((asked) =>
    asked.body.model === "judge" ? verdict(asked) : { content: { findings: [], score: 0, scoreReason: "Strict." } },
  );
  const judge = (name, input, ...more) =>
    turnscope(
      ["annotate", "-", "--judge", name, "--base-url", model.url, "--cache", info.outputPath("cache"), ...more],
      { input },
    );
  const first = await judge("judge", (await turnscope(["annotate", CHAT])).stdout, "--rubric", "Helped.");
  const second = await judge("strict", first.stdout);
  expect([first.stderr.includes("Judged before"), second.stderr]).toEqual([
    false,
    expect.stringContaining("Judged before by another model or rubric: 4"),
  ]);
  const kept = { judgement: linesOf(first)[3].judgement, findings: [{ evidence: [{ quote: "is Lisbon" }] }] };
  expect(linesOf(second)[3].judgement).toMatchObject({ model: "strict", score: 1, scoredBy: "judge", earlier: [kept] });
  expect((await judge("strict", second.stdout)).stdout).toBe(second.stdout);
  const back = linesOf(await judge("judge", second.stdout, "--rubric", "Helped."))[3];
  expect(back.turns).toEqual(linesOf(first)[3].turns);
  expect(back.judgement.earlier).toMatchObject([{ judgement: { model: "strict", score: null } }]);

  await dropAndWait(page, CHAT);
  await fillDialog(page, allowed);
  await button(page, "Start").click();
  await expect(region(page, "Notice")).toContainText("Judged 4");
  await fillDialog(page, allowed, { Model: "strict" });
  await expect(page.getByRole("dialog")).toContainText("Judged before by another model or rubric: 4");
  await button(page, "Start").click();
  await page.getByRole("link", { name: /capital of Portugal/ }).click();
  await expect(page.getByText(/^Judged by strict.*0 findings. Score 0.00/)).toBeVisible();
  await page.getByText(/^Judged earlier by judge.*1 finding.*Score 1.00/).click();
  await expect(page.getByText(/at turn 1: Scripted reason. “is Lisbon”/)).toBeVisible();
});
