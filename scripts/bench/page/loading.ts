import type { Input } from "../commands.ts";
import type { Cost } from "../figures.ts";
import type { Corpus } from "../inputs.ts";
import { allAnalysed, CAUSES, FIRST_FIGURES, overviewOf, ROW, TRANSCRIPT } from "./sights.ts";
import { watchFor, whenInput, whenShown } from "./stopwatch.ts";
import { costIn, drop, peakMemory, showStart, type Tab } from "./tab.ts";

/** Until the start screen is drawn. The import's workers, which it then fetches in the background, do not hold it up. */
export async function firstLoad({ page, site }: Tab): Promise<{ script: number }> {
  await page.goto(site.url);
  await whenShown(page, [{ selector: ".drop-zone", text: "Reads OpenAI" }]);
  return { script: site.scriptBytes() };
}

/** From the drop to the text of a conversation, whose row is clicked as soon as there is one. */
export async function dropAndOpen(tab: Tab, path: string): Promise<number> {
  const { page, timeout } = tab;
  await showStart(tab);
  const start = await whenInput(page, "drop", () => drop(page, path));
  await whenShown(page, [{ selector: `${ROW}, ${CAUSES}` }], timeout);
  if (await page.locator(CAUSES).isVisible()) await page.goto(`${tab.site.url}#/conversations`);
  await whenShown(page, [{ selector: ROW }], timeout);
  // Playwright's click would wait for the row to stop moving, which it need not do during an import.
  await page.evaluate((row) => document.querySelector<HTMLElement>(row)?.click(), ROW);
  return (await whenShown(page, [TRANSCRIPT], timeout)) - start;
}

/** From the drop to the first figures. The import is left unfinished. */
export async function firstFigures(tab: Tab, path: string): Promise<Cost> {
  await showStart(tab);
  const shown = await watchFor(tab.page, [FIRST_FIGURES], tab.timeout);
  return costIn(tab, async () => {
    const start = await whenInput(tab.page, "drop", () => drop(tab.page, path));
    return (await shown()) - start;
  });
}

/** From the drop until all is stored, analysed and drawn. */
export async function importWhole(tab: Tab, { path, conversations }: Input): Promise<Cost & { longestTask: number }> {
  const { page, timeout } = tab;
  await showStart(tab);
  const tasks = await page.evaluateHandle(() => {
    const durations = [0];
    const observer = new PerformanceObserver((list) => durations.push(...list.getEntries().map((one) => one.duration)));
    observer.observe({ type: "longtask" });
    return durations;
  });
  const analysed = await watchFor(page, allAnalysed(conversations), timeout);
  const cost = await costIn(tab, async () => {
    const start = await whenInput(page, "drop", () => drop(page, path));
    return (await analysed()) - start;
  });
  return { ...cost, memory: await peakMemory(page), longestTask: Math.max(...(await tasks.jsonValue())) };
}

export async function refusalIn(tab: Tab, path: string): Promise<Cost> {
  await showStart(tab);
  const cost = await costIn(tab, async () => {
    await drop(tab.page, path);
    await tab.page.getByText("which is the limit").first().waitFor({ state: "attached", timeout: tab.timeout });
  });
  return { ...cost, memory: await peakMemory(tab.page) };
}

/** In a browser started anew. The page's clock starts with the navigation. */
export async function reopen(tab: Tab, { conversations }: Corpus): Promise<{ reopen: number }> {
  await tab.restart();
  await tab.page.goto(`${tab.site.url}#/overview`, { waitUntil: "commit" });
  const drawn = await whenShown(tab.page, [...overviewOf(conversations), ...allAnalysed(conversations)], tab.timeout);
  return { reopen: drawn };
}
