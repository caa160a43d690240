import type { Page } from "@playwright/test";
import type { Stress } from "../corpus.ts";
import { type Column, record } from "../figures.ts";
import { dropAndOpen } from "./loading.ts";
import { timeAction } from "./stopwatch.ts";
import type { Tab } from "./tab.ts";

const STOPS = 5;
const NOTCHES = 30;
const NOTCH_PIXELS = 120;

async function longestFrame(page: Page, act: () => Promise<void>): Promise<number> {
  const frames = await page.evaluateHandle(() => {
    const seen = { longest: 0, last: performance.now(), watching: true };
    const onFrame = (): void => {
      const now = performance.now();
      seen.longest = Math.max(seen.longest, now - seen.last);
      seen.last = now;
      if (seen.watching) requestAnimationFrame(onFrame);
    };
    requestAnimationFrame(onFrame);
    return seen;
  });
  await act();
  return frames.evaluate(async (seen) => {
    seen.watching = false;
    await new Promise(requestAnimationFrame);
    return seen.longest;
  });
}

/** Unfolds a long reply to its end. Then jumps to evenly spaced places, and turns the wheel at each. */
async function scrollThrough(page: Page, unfold: boolean): Promise<void> {
  const transcript = page.locator('[aria-label="Transcript"]');
  const more = transcript.locator("button.more");
  while (unfold && (await more.count()) > 0) await more.first().click();
  await transcript.hover();
  for (let stop = 0; stop < STOPS; stop++) {
    const from = await transcript.evaluate((list, share) => {
      list.scrollTop = share * list.scrollHeight;
      return list.scrollTop;
    }, stop / STOPS);
    for (let notch = 0; notch < NOTCHES; notch++) await page.mouse.wheel(0, NOTCH_PIXELS);
    if ((await transcript.evaluate((list) => list.scrollTop)) === from) throw new Error("Replay did not scroll");
  }
}

export async function measureStress(column: Column, tab: Tab, path: string, kind: Stress): Promise<void> {
  const { page } = tab;
  const opened = await record(column, ["stressOpen", "stressNodes"], async () => {
    const stressOpen = await dropAndOpen(tab, path);
    await page.getByText(kind === "turns" ? /^Turn [\d,]+ of 5,000$/ : /^Turn 1 of 1$/).waitFor();
    return { stressOpen, stressNodes: await page.evaluate(() => document.querySelectorAll("*").length) };
  });
  if (!opened) return;
  await record(column, ["stressFrame"], async () => ({
    stressFrame: await longestFrame(page, () => scrollThrough(page, kind === "message")),
  }));
  await record(column, ["stressLedger"], async () => {
    const button = page.getByRole("button", { name: "Requirements", exact: true });
    const ledger = { selector: '[aria-label="Requirements against turns"]' };
    return { stressLedger: await timeAction(page, "click", () => button.click(), [ledger]) };
  });
}
