import AxeBuilder from "@axe-core/playwright";
import { jsonl } from "../tests/data.ts";
import { DINNER, imagining } from "../tests/imagining.ts";
import { modelServer } from "../tests/model-server.ts";
import { hasLlama, llamaServer, NEEDS_LLAMA } from "./llama.ts";
import { button, expect, goTo, onTurn, pick, region, test } from "./workbench.ts";

const KEY = "sk-plan-test-key";

async function openDinner(page) {
  await pick(page, "dinner.jsonl", jsonl([DINNER]));
  await expect(region(page, "Main findings")).toBeVisible();
  await goTo(page, "Conversations");
  await page.getByRole("link", { name: /book a table/ }).click();
}

async function nameServer(page, allowed, { url }) {
  allowed.urls.push(url);
  await page.getByLabel("Base URL").fill(url);
  await page.getByLabel("Model", { exact: true }).fill("imaginer");
  await page.getByLabel("API key").fill(KEY);
}

const planFrom = (page, turn) => onTurn(page, turn, "Plan from here");
const expectAccessible = async (page) => expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

test("the portrait develops turn by turn, from the built-in estimate and then from a model", async ({
  page,
  allowed,
}) => {
  await openDinner(page);
  await onTurn(page, 1, "Portrait");
  const portrait = region(page, "Portrait");
  await expect(portrait).toContainText("it knows little");
  await expect(portrait).not.toContainText("quiet room");
  await button(page, "Next turn").click();
  await expect(portrait).toContainText("Uneasy");
  await expect(portrait.getByRole("button", { name: /^New/ })).toHaveText([/quiet room/, /worried about the noise/]);
  await expectAccessible(page);
  await portrait.getByRole("button", { name: /book a table/ }).click();
  await expect(region(page, "Transcript").locator("mark").first()).toHaveText("I want to book a table for Friday.");

  const server = await modelServer(imagining);
  await button(page, "Ask a model…").click();
  await nameServer(page, allowed, server);
  await expect(page.getByRole("dialog")).toContainText("About 3 calls");
  await button(page, "Start").click();
  await expect(portrait).toContainText("1 invented quote");
  await expect(portrait).toContainText("Book a table");
  await expect(portrait).not.toContainText("band");
  await expect(region(page, "Drawing portraits")).toBeHidden();
  expect(server.requests.map(({ transcript }) => transcript.includes("LATER"))).toEqual([false, false, true]);
  server.stop();
});

test("a plan survives malformed replies, keeps to its budget and can be cancelled", async ({ page, allowed }) => {
  let script = (asked, number) => ([3, 4].includes(number) ? { content: "Certainly! {" } : imagining(asked));
  const server = await modelServer((...asked) => script(...asked));
  await openDinner(page);
  await planFrom(page, 2);
  await expect(region(page, "Plan from here")).toContainText("it needs a model");
  await expect(button(page, "Start planning")).toBeDisabled();
  await nameServer(page, allowed, server);
  await expect(region(page, "Plan from here")).toContainText("9 rollouts: up to about 29 calls");
  await page.getByLabel("Iterations").fill("4");
  expect(server.requests).toEqual([]);
  await button(page, "Start planning").click();
  const draft = region(page, "Draft reply");
  await expect(draft).toContainText("Best next act: Recap");
  await expect(draft).toContainText("The <b>full</b> draft.");
  await expect(draft).toContainText("not the JSON asked for");
  await expect(region(page, "Next acts").getByRole("row").nth(1)).toContainText("Goal met");
  await expect(region(page, "Rollout")).toContainText("Imagined userJust so.");
  await expectAccessible(page);
  const policy = region(page, "How the policy moved over imagined rollouts");
  await button(policy, "Show as a table").click();
  await expect(policy.getByRole("row")).toHaveCount(6);
  expect(JSON.stringify(server.requests)).not.toMatch(/RECORDED|LATER/);

  script = imagining;
  server.requests.length = 0;
  await page.getByLabel("Call budget").fill("9");
  await button(page, "Start planning").click();
  await expect(draft).toContainText(/A partial result, from \d of 16 rollouts. The budget of calls is spent/);
  expect(server.requests).toHaveLength(9);

  script = (asked, number) => (number < 6 ? imagining(asked) : { hang: true });
  server.requests.length = 0;
  await button(page, "Start planning").click();
  await expect(region(page, "Planning")).toContainText("5 calls");
  await expect.poll(() => server.requests.length).toBe(6);
  await button(region(page, "Planning"), "Cancel").click();
  await expect(draft).toContainText("It was cancelled.");
  expect(server.requests).toHaveLength(6);
  server.stop();
});

test("a negotiation is planned with no model, from the command palette", async ({ page }) => {
  const side = (Role, Target) => ({ personal: { Role, Target }, item: { Title: "Oak desk" } });
  const events = ["Is the desk still there?", "It is. I could do 180.", "Hm."].map((data, at) => ({
    agent: at % 2,
    action: "message",
    data,
  }));
  const scenario = { kbs: [side("buyer", 120), side("seller", 200)] };
  await pick(page, "desk.json", JSON.stringify([{ uuid: "desk", scenario, events, outcome: { reward: 0 } }]));
  await expect(region(page, "Main findings")).toBeVisible();
  await goTo(page, "Conversations");
  await page.getByRole("link", { name: /I could do 180/ }).click();
  await expect(region(page, "Transcript")).toBeVisible();
  await button(page, "Commands and keys").click();
  await button(page.getByRole("dialog"), "Plan from here").click();
  await button(page, "Start planning").click();
  await expect(region(page, "Draft reply")).toContainText("Synthetic A script imagined 225 rollouts");
  await expect(region(page, "Next acts")).toContainText(/Deal near \$1[2-7]\d/);
});

test(`a real llama-server plans within its budget, and is cancelled (${NEEDS_LLAMA})`, async ({ page, allowed }) => {
  test.skip(!hasLlama());
  const llama = await llamaServer(KEY);
  try {
    let calls = 0;
    let held = false;
    await page.context().route(`${llama.url}/chat/completions`, async (route) => {
      calls++;
      if (!held) await route.continue();
    });
    await openDinner(page);
    await planFrom(page, 2);
    await nameServer(page, allowed, llama);
    await page.getByLabel("Turns ahead").fill("1");
    await page.getByLabel("Call budget").fill("7");
    await button(page, "Start planning").click();
    await expect(region(page, "Draft reply")).toContainText("The budget of calls is spent", { timeout: 100_000 });
    await expect(region(page, "Rollout")).toContainText("Imagined assistant");
    expect(calls).toBe(7);

    held = true;
    await button(page, "Start planning").click();
    await expect.poll(() => calls).toBe(8);
    await button(region(page, "Planning"), "Cancel").click();
    await expect(region(page, "Notice")).toContainText("It was cancelled. The earlier plan is kept.");
  } finally {
    llama.stop();
  }
});
