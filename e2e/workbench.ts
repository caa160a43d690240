import { readFile } from "node:fs/promises";
import { test as base, expect } from "@playwright/test";
import Papa from "papaparse";
import { serve } from "./command.ts";

/** Every test fails on a console error, and on a request to any address but the ones in `allowed`. */
export const test = base.extend({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await serve();
      await use(server);
      server.stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ server }, use) => use(server.url),
  allowed: ({ server }, use) => use({ urls: [server.url], errors: [] }),
  async page({ page, context, allowed }, use) {
    const faults = watch(context, allowed);
    await page.goto("/");
    await expect(page.getByText(/^Reads OpenAI/)).toBeVisible();
    await use(page);
    expect(faults).toEqual([]);
  },
  /** A page in a second, empty profile. */
  async colleague({ browser, allowed }, use) {
    const context = await browser.newContext();
    const faults = watch(context, allowed);
    await use(await context.newPage());
    await context.close();
    expect(faults).toEqual([]);
  },
});

function watch(context, allowed) {
  const faults = [];
  const fault = (text) => allowed.errors.some((pattern) => pattern.test(text)) || faults.push(text);
  context.on("console", (message) => message.type() === "error" && fault(message.text()));
  context.on("weberror", (error) => fault(String(error.error())));
  context.on("request", (request) => {
    const url = request.url().replace(/^blob:/, "");
    // The sandbox has no origin, so its worker's address is `blob:null/…`.
    if (!/^(data:|null\/)/.test(url) && !allowed.urls.some((start) => url.startsWith(start)))
      fault(`request to ${url}`);
  });
  return faults;
}

export { expect };

export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const loaded = (page) => page.getByTestId("loaded");

/** Through the navigation, or its menu. The data in view decides which of the two holds a screen. */
export async function goTo(page, screen) {
  const navigation = page.getByRole("navigation");
  const link = navigation.getByRole("link", { name: screen, exact: true });
  const closedMenu = navigation.getByRole("button", { expanded: false });
  await expect(async () => {
    if (!(await link.isVisible())) await closedMenu.click({ timeout: 5000 });
    await link.click({ timeout: 5000 });
  }).toPass({ timeout: 30_000 });
}

/** Chooses from the menu in a turn's header. */
export async function onTurn(page, turn, item) {
  const article = page.getByRole("article", { name: `Turn ${turn}`, exact: true });
  await button(article, "More on this turn").click();
  await article.locator(".menu-item", { hasText: item }).click();
}

/** Drops files or folders from disk, through the browser's own drag handling, on an element reached at the last moment. */
export async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 200,
      y: type === "drop" ? 300 : 20,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

/** Ends on the Overview, also where the causes are shown first. */
export async function dropAndWait(page, ...files) {
  // The notice of an earlier import would pass for this one's.
  const earlier = region(page, "Notice").filter({ hasText: "Imported" });
  await earlier.getByRole("button", { name: "Dismiss" }).evaluateAll((buttons) => buttons[0]?.click());
  await expect(earlier).toHaveCount(0);
  const [before, hadOverview] = [page.url(), await region(page, "Main findings").isVisible()];
  await drop(page, ...files);
  // Any key keeps a long import from moving on to the causes as it ends.
  await page.keyboard.press("Shift");
  await expect(region(page, "Notice")).toContainText("Imported", { timeout: 90_000 });
  // So would its Overview, until the page has moved on. It stays where it is if nothing new came in.
  if (hadOverview) await page.waitForURL(({ href }) => href !== before, { timeout: 3000 }).catch(() => {});
  const causes = region(page, "Why runs failed");
  await expect(region(page, "Main findings").or(causes)).toBeVisible();
  if (page.url().includes("#/causes")) await expect(causes).toBeVisible();
  if (await causes.isVisible()) await goTo(page, "Overview");
  await expect(region(page, "Main findings")).toBeVisible();
}

export const pick = (page, name, text) =>
  page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

export async function startJudge(page, url) {
  await button(page, "Judge…").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel(/^Base URL/).fill(url);
  await dialog.getByLabel(/^Model/).fill("judge");
  await button(page, "Start").click();
}

export async function openSample(page) {
  await button(page, "Open the simulation").click();
  await expect(region(page, "Main findings")).toBeVisible();
}

export async function exported(page, chart, type) {
  await button(region(page, chart), "Export").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, type).click()]);
  await page.keyboard.press("Escape");
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

export async function exportedRows(page, chart) {
  const { bytes } = await exported(page, chart, "CSV");
  return Papa.parse(bytes.toString(), { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
}

export const ACCURACY_CHARTS = [
  "Accuracy against turn count",
  "Accuracy kept over several turns",
  "Full, concat and sharded",
  "Paired by instruction",
  "Reliability spread",
  "Passing every time (pass^k)",
  "First attempt",
  "Answer bloat",
  "Middle turns",
  "Verbosity",
];

/** The heatmap's flagged and checked turns, as it exports them and as `summary --json` gives them. */
export const heatmapCells = async (page) =>
  (await exportedRows(page, "Failure heatmap")).map((row) => [row["Flagged turns"], row["Checked turns"]]);
export const summaryCells = ({ modes, kinds }) =>
  [...modes, ...kinds].flatMap(({ flagged, byTurn }) =>
    flagged > 0 ? byTurn.map((cell) => [cell.flagged, cell.applicable]) : [],
  );

export async function shareLink(page) {
  await page.keyboard.press("s");
  const field = page.getByLabel("Link", { exact: true });
  await expect(field).toHaveValue(/#\/share\/1\./);
  const link = await field.inputValue();
  await page.keyboard.press("Escape");
  return link;
}
