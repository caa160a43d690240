import { fixture } from "./command.ts";
import { button, dropAndWait, expect, goTo, openSample, pick, region, test } from "./workbench.ts";

const entries = (page) => page.getByRole("navigation").locator("a:visible, button");
const call = { id: "1", type: "function", function: { name: "refund", arguments: "{}" } };
const agentRun = (score) => ({
  score,
  messages: [
    { role: "user", content: `Refund order ${score}` },
    { role: "assistant", tool_calls: [call] },
    { role: "tool", tool_call_id: "1", content: "ok" },
    { role: "assistant", content: "Done." },
  ],
});

test("the navigation has at most six entries, and leads with what the data in view can answer", async ({ page }) => {
  await expect(entries(page)).toHaveText(["Data", "Lab", "More"]);
  await pick(page, "chat.txt", "User: Hello\nAssistant: Hi");
  await expect(entries(page)).toHaveText(["Overview", "Conversations", "Review", "Compare", "Accuracy", "More"]);
  await pick(page, "agent.json", JSON.stringify([agentRun(0), agentRun(1)]));
  await expect(entries(page)).toHaveText(["Causes", "Overview", "Conversations", "Accuracy", "Compare", "More"]);
  await goTo(page, "Data");
  await openSample(page);
  await expect(entries(page)).toHaveText(["Overview", "Accuracy", "Conversations", "Compare", "Review", "More"]);

  await page.setViewportSize({ width: 390, height: 800 });
  await expect(entries(page)).toHaveText(["Overview", "Accuracy", "Conversations", "Compare", "More"]);
  await expect(button(page, "More screens")).toBeInViewport({ ratio: 1 });
  await goTo(page, "Review");
  await expect(region(page, "Queue")).toBeVisible();
});

test("every screen opens at its address, wherever the navigation has put it", async ({ page }) => {
  await dropAndWait(page, fixture("chat.jsonl"));
  for (const screen of "Causes Conversations Accuracy Compare Remedies Review Checks Lab Settings".split(" ")) {
    await page.goto(`/#/${screen.toLowerCase()}`);
    await expect(page).toHaveTitle(`${screen} · Turnscope`);
    await expect(page.getByRole("heading", { level: 1 })).toBeAttached();
  }
});
