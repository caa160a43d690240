import type { Locator, Page } from "@playwright/test";
import { quantile, sum } from "d3-array";
import type { Corpus } from "../inputs.ts";
import { counting, HEATMAP, LIST_HEADING, overviewOf, ROW, TRANSCRIPT } from "./sights.ts";
import { timeAction, watchFor, whenInput, whenShown } from "./stopwatch.ts";
import type { Tab } from "./tab.ts";

const ACTIONS = 20;

function p95(times: number[]): number {
  if (times.length < ACTIONS) throw new Error(`this corpus offers only ${times.length} different actions`);
  return quantile(times, 0.95) ?? Number.NaN;
}

async function showOverview({ page, site }: Tab, conversations: number, filter = ""): Promise<void> {
  await page.goto(`${site.url}#/overview?${filter}`);
  await whenShown(page, overviewOf(conversations));
}

interface Choice {
  name: string;
  conversations: number;
  box: Locator;
}

async function openFacet(page: Page, facet: string): Promise<Choice[]> {
  await page.locator(".filter-bar").getByRole("button", { name: facet, exact: true }).click();
  await whenShown(page, [{ selector: ".choices label" }]);
  const names = await page.locator(".choices .clip").allTextContents();
  const counts = await page.locator(".choices .muted").allTextContents();
  return names.map((name, at) => ({
    name,
    conversations: Number(counts[at]?.replaceAll(",", "")),
    box: page.locator(".choices label", { has: page.getByTitle(name, { exact: true }) }).getByRole("checkbox"),
  }));
}

/** Ticks a facet's values one by one, then clears all but the last in the same order, so that no filter comes twice. */
export async function filtering(tab: Tab, corpus: Corpus): Promise<{ filter: number; filterAll: number }> {
  const times: number[] = [];
  const wholeTimes: number[] = [];
  for (const facet of ["Model", "Task", "Condition"]) {
    await showOverview(tab, corpus.conversations);
    const choices = await openFacet(tab.page, facet);
    const ticked = new Set<Choice>();
    for (const choice of choices.length > 1 ? [...choices, ...choices.slice(0, -1)] : []) {
      if (!ticked.delete(choice)) ticked.add(choice);
      const count = sum(ticked, ({ conversations }) => conversations);
      const counts = await watchFor(tab.page, [
        counting(".totals", count),
        // Where nothing was found there is no heatmap.
        { selector: `${HEATMAP} [aria-busy=true]`, absent: true },
      ]);
      const whole = await watchFor(tab.page, overviewOf(count));
      const start = await whenInput(tab.page, "click", () => choice.box.click());
      times.push((await counts()) - start);
      wholeTimes.push((await whole()) - start);
    }
    await tab.page.keyboard.press("Escape");
  }
  return { filter: p95(times), filterAll: p95(wholeTimes) };
}

async function regroupByEachAxis(page: Page): Promise<number[]> {
  const times: number[] = [];
  const select = page.locator(HEATMAP).getByLabel("By", { exact: true });
  const [, ...others] = await select.locator("option").allTextContents();
  for (const label of others) {
    const selector = `${HEATMAP} .chart-body[aria-busy=false] [aria-label="Heatmap by ${label}"] .cell`;
    times.push(await timeAction(page, "input", () => select.selectOption({ label }), [{ selector }]));
  }
  return times;
}

/** There are too few axes for a percentile, so after the whole corpus they are tried with one model after another left out. */
export async function regrouping(tab: Tab, corpus: Corpus): Promise<{ regroup: number }> {
  await showOverview(tab, corpus.conversations);
  const models = await openFacet(tab.page, "Model");
  await tab.page.keyboard.press("Escape");
  const times = await regroupByEachAxis(tab.page);
  for (const left of models.toReversed()) {
    if (times.length >= ACTIONS) break;
    const filter = new URLSearchParams(models.filter((model) => model !== left).map(({ name }) => ["model", name]));
    await showOverview(tab, corpus.conversations - left.conversations, filter.toString());
    times.push(...(await regroupByEachAxis(tab.page)));
  }
  return { regroup: p95(times) };
}

/** Opens conversations from evenly spaced places in the list. */
export async function opening({ page, site }: Tab, corpus: Corpus): Promise<{ open: number }> {
  const times = new Map<string | null, number>();
  for (let place = 0; place < 2 * ACTIONS; place++) {
    await page.goto(`${site.url}#/conversations`);
    await whenShown(page, [counting(LIST_HEADING, corpus.conversations), { selector: ROW }]);
    await page.locator(".list-scroller").evaluate(
      async (list, share) => {
        list.scrollTop = share * list.scrollHeight;
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      },
      place / (2 * ACTIONS),
    );
    const href = await page.locator(ROW).nth(10).getAttribute("href");
    if (times.has(href)) continue;
    const row = page.locator(`${ROW}[href="${href}"]`);
    const title = await row.locator(".clip").first().textContent();
    times.set(href, await timeAction(page, "click", () => row.click(), [TRANSCRIPT]));
    if ((await page.locator(".replay h1").textContent()) !== title) throw new Error("another conversation was opened");
  }
  return { open: p95([...times.values()]) };
}
