// Retakes the manual's pictures by following its tutorials in the built page.
// Usage: npm run build && npm run pictures -- gpt-4o-airline.json

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { chromium, type Locator, type Page } from "@playwright/test";
import UPNG from "upng-js";
import { executablePath } from "./chromium.ts";

const VIEWPORT = { width: 1280, height: 720 };
/** A palette makes a screenshot a third of the size, and leaves its text sharp. */
const COLOURS = 256;

const airlineRuns = process.argv[2] ?? "../shared/data/formats/tau-bench/gpt-4o-airline.json";
if (!existsSync(airlineRuns)) {
  console.error(`There is no ${airlineRuns}. Name the tau-bench file that docs/tutorial-engineer.md links to.`);
  process.exit(2);
}

const button = (page: Page, name: string): Locator => page.getByRole("button", { name, exact: true }).first();
const region = (page: Page, name: string): Locator => page.getByRole("region", { name, exact: true });

async function take(page: Page, name: string, part: Page | Locator = page): Promise<void> {
  await page.mouse.move(0, 0);
  // Figures arrive from workers one after another, and no event marks the last.
  await page.waitForTimeout(2000);
  const image = UPNG.decode(new Uint8Array(await part.screenshot()).buffer);
  const small = UPNG.encode(UPNG.toRGBA8(image), image.width, image.height, COLOURS);
  writeFileSync(`docs/pictures/${name}.png`, new Uint8Array(small));
}

const dismissNotice = (page: Page): Promise<void> => region(page, "Notice").getByRole("button").last().click();

async function engineer(page: Page): Promise<void> {
  await page.locator("input[type=file]").first().setInputFiles(airlineRuns);
  await region(page, "Why runs failed").waitFor();
  await dismissNotice(page);
  await take(page, "causes");
  await page
    .getByRole("link", { name: /^Task 25/ })
    .first()
    .click();
  await page.getByRole("complementary", { name: "Cause" }).waitFor();
  await take(page, "replay");
  await page.goBack();
  await button(page, "Make tests…").click();
  await button(page, "Save the tests").click();
  await page.getByRole("article", { name: "Test" }).waitFor();
  await take(page, "tests");
}

async function productManager(page: Page): Promise<void> {
  await button(page, "Open the simulation").click();
  await region(page, "Main findings").waitFor();
  await dismissNotice(page);
  await take(page, "overview");
  await take(page, "heatmap", region(page, "Failure heatmap"));
}

async function reviewer(page: Page): Promise<void> {
  await button(page, "Open the chats").click();
  await region(page, "Main findings").waitFor();
  await dismissNotice(page);
  await page.getByRole("navigation").getByRole("link", { name: "Review", exact: true }).click();
  await page.getByRole("link", { name: "Start reviewing" }).click();
  await button(page, "Confirm").waitFor();
  await take(page, "review");
  await page.keyboard.press("s");
  await page.getByLabel("Link", { exact: true }).waitFor();
  await take(page, "share", page.getByRole("dialog"));
}

const server = spawn(process.execPath, ["dist/node/cli/main.js", "--port", "0", "--no-open"]);
const browser = await chromium.launch({ executablePath, args: ["--disable-lcd-text"] });
try {
  const [address] = await once(server.stdout, "data");
  for (const follow of [engineer, productManager, reviewer]) {
    const page = await browser.newPage({ viewport: VIEWPORT, serviceWorkers: "block" });
    await page.goto(String(address).trim());
    await follow(page);
    await page.close();
  }
} finally {
  await browser.close();
  server.kill();
}
