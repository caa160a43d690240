import { turnscope } from "./command.ts";
import { expect, goTo, pick, region, test } from "./workbench.ts";

const runs = Array.from({ length: 2400 }, (_, at) => ({
  id: `run ${at}`,
  task: at % 2 ? "odd" : "even",
  score: (at % (at % 2 ? 3 : 5)) / 4,
  messages: [
    { role: "user", content: `What is ${at} + 1, in ${at % 3 ? "red apples" : "green trains"}?` },
    { role: "assistant", content: `It is ${at + 1}.` },
  ],
}));
const jsonl = (records) => records.map((record) => JSON.stringify(record)).join("\n");

test("figures from the second worker agree with the command, and follow the filter and a file's model", async ({
  page,
}) => {
  const headlines = region(page, "Main findings").getByRole("listitem");
  const told = async (records) =>
    JSON.parse((await turnscope(["summary", "-", "--json"], { input: jsonl(records) })).stdout).headlines;
  await pick(page, "sums.jsonl", jsonl(runs));
  await expect(headlines).toHaveText(await told(runs));
  expect(page.workers().some((worker) => worker.url().includes("replica"))).toBe(true);

  await page.reload();
  await expect(headlines).toHaveText(await told(runs));
  expect(page.workers().some((worker) => worker.url().includes("replica"))).toBe(false);

  await page.goto("/#/overview?task=odd");
  await expect(headlines).toHaveText(await told(runs.filter(({ task }) => task === "odd")));

  await page.goto("/#/overview?topic=green, trains");
  await expect(
    region(page, "Main findings").getByRole("link", { name: "800 conversations", exact: true }),
  ).toBeVisible();

  await page.goto("/#/settings");
  await page.getByLabel("Model of sums.jsonl").fill("adder");
  await page.keyboard.press("Enter");
  await goTo(page, "Accuracy");
  await expect(region(page, "Every group").getByText("adder")).toHaveCount(2);
});
