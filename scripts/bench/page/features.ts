import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import type { Download } from "@playwright/test";
import { counted } from "../../../src/stats/wording.ts";
import type { Cost } from "../figures.ts";
import { type Corpus, checkCount } from "../inputs.ts";
import { allAnalysed, CAUSES, counting, HEATMAP, LIST_HEADING, ROW, SETTLED } from "./sights.ts";
import { type Sight, whenShown } from "./stopwatch.ts";
import { costIn, drop, inFreshTab, showStart, type Tab } from "./tab.ts";

/** It leaves nothing out, but no answer is stored for it. */
const FILTER = "-model=none+such";

/** From the list in a page just loaded, so that nothing which an earlier part worked out is at hand. */
async function showList({ page, site, timeout }: Tab, { conversations }: Corpus): Promise<void> {
  await page.goto("about:blank");
  await page.goto(`${site.url}#/conversations?${FILTER}`);
  await whenShown(page, [counting(LIST_HEADING, conversations), { selector: ROW }], timeout);
}

async function screen(tab: Tab, corpus: Corpus, address: string, sight: Sight): Promise<Cost> {
  await showList(tab, corpus);
  return costIn(tab, async () => {
    await tab.page.goto(`${tab.site.url}#${address}${FILTER}`);
    await whenShown(tab.page, [sight, SETTLED], tab.timeout);
  });
}

/** From the first of these buttons until the browser is handed the file. */
async function download(tab: Tab, buttons: (string | RegExp)[]): Promise<{ cost: Cost; path: string }> {
  const { page, timeout } = tab;
  async function press(): Promise<void> {
    for (const name of buttons) await page.getByRole("button", { name, exact: true }).click();
  }
  let file: Download | undefined;
  const cost = await costIn(tab, async () => {
    [file] = await Promise.all([page.waitForEvent("download", { timeout }), press()]);
  });
  return { cost, path: (await file?.path()) ?? "" };
}

async function exported(tab: Tab, corpus: Corpus, type: RegExp): ReturnType<typeof download> {
  await showList(tab, corpus);
  return download(tab, ["Export", type]);
}

export const FEATURES = {
  pageCauses: (tab, corpus) => screen(tab, corpus, "/causes?", { selector: CAUSES }),
  pageTopics: (tab, corpus) =>
    screen(tab, corpus, "/overview?axis=topic&", { selector: `${HEATMAP} .chart-body[aria-busy=false]` }),
  pageCompare: (tab, corpus) =>
    screen(tab, corpus, "/compare?", { selector: ".comparison, .compare .card > .empty:not(.loading)" }),
  async pageReport(tab, corpus) {
    await screen(tab, corpus, "/overview?", { selector: ".headlines" });
    return (await download(tab, ["Report and share…", "Download the report"])).cost;
  },
  async pageExport(tab, corpus) {
    const { cost, path } = await exported(tab, corpus, /^Annotated JSONL/);
    let lines = 0;
    for await (const _ of createInterface(createReadStream(path))) lines++;
    checkCount(lines, corpus);
    return cost;
  },
  pageParquet: async (tab, corpus) => (await exported(tab, corpus, /^Parquet/)).cost,
} satisfies Record<string, (tab: Tab, corpus: Corpus) => Promise<Cost>>;

/** The backup is restored in another browser, until all of it is analysed there. */
export async function backUpAndRestore(tab: Tab, { conversations }: Corpus): Promise<{ backup: Cost; restore: Cost }> {
  await tab.page.goto(`${tab.site.url}#/settings`);
  const { cost, path } = await download(tab, ["Download a backup"]);
  const restore = await inFreshTab(tab.timeout, async (other) => {
    await showStart(other);
    return costIn(other, async () => {
      await drop(other.page, path);
      await other.page.getByText(`Restored ${counted(conversations, "conversation")}`).waitFor(other);
      await other.page.goto(`${other.site.url}#/overview`);
      await whenShown(other.page, allAnalysed(conversations), other.timeout);
    });
  });
  return { backup: cost, restore };
}
