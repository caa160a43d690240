import { mkdir, mkdtemp, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { sum } from "d3-array";
import { executablePath } from "../../chromium.ts";
import type { Cost } from "../figures.ts";
import { CACHE } from "../inputs.ts";
import { type Site, serveSite } from "./site.ts";
import { whenShown } from "./stopwatch.ts";

export interface Tab {
  page: Page;
  site: Site;
  /** For the longest waits, in milliseconds. */
  timeout: number;
  /** Quits the browser, and starts it again on the same profile with a blank page. */
  restart(): Promise<void>;
}

async function launch(profile: string): Promise<Page> {
  const context = await chromium.launchPersistentContext(profile, {
    executablePath,
    viewport: { width: 1280, height: 800 },
  });
  // tsx wraps named functions in this helper, and so the functions sent to the page call it.
  await context.addInitScript("globalThis.__name = (named) => named");
  return context.pages()[0] ?? context.newPage();
}

/** Lends a blank tab of a browser with a fresh profile on disk. */
export async function inFreshTab<Result>(timeout: number, use: (tab: Tab) => Promise<Result>): Promise<Result> {
  await mkdir(CACHE, { recursive: true });
  const profile = await mkdtemp(join(CACHE, "profile-"));
  const tab: Tab = {
    page: await launch(profile),
    site: await serveSite(),
    timeout,
    async restart() {
      await tab.page.context().close();
      tab.page = await launch(profile);
    },
  };
  try {
    return await use(tab);
  } finally {
    await tab.page.context().close();
    tab.site.close();
    await rm(profile, { recursive: true, maxRetries: 3 });
  }
}

/** About what a person takes to find a file and drag it over. The page starts its workers meanwhile. */
const FINDING_MS = 3000;

export async function showStart({ page, site }: Tab): Promise<void> {
  await page.goto(site.url);
  await whenShown(page, [{ selector: ".drop-zone", text: "Reads OpenAI" }]);
  await page.waitForTimeout(FINDING_MS);
}

/** Drops a file or a folder through the browser's own drag handling. */
export async function drop(page: Page, path: string): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
  }
}

async function processesOf(page: Page): Promise<{ type: string; id: number; cpuTime: number }[]> {
  const session = await page.context().browser()?.newBrowserCDPSession();
  return (await session?.send("SystemInfo.getProcessInfo"))?.processInfo ?? [];
}

/** Processor time is that of all the browser's processes. Work that reads the page's own clock gives its time. */
export async function costIn({ page }: Pick<Tab, "page">, work: () => Promise<unknown>): Promise<Cost> {
  const before = new Map((await processesOf(page)).map(({ id, cpuTime }) => [id, cpuTime]));
  const start = performance.now();
  const own = await work();
  const time = typeof own === "number" ? own : performance.now() - start;
  return { time, processor: 1000 * sum(await processesOf(page), ({ id, cpuTime }) => cpuTime - (before.get(id) ?? 0)) };
}

/** Linux's high-water mark of the tab's resident memory. Workers are threads of the tab's process, the largest renderer. */
export async function peakMemory(page: Page): Promise<number | undefined> {
  if (process.platform !== "linux") return undefined;
  const renderers = (await processesOf(page)).filter(({ type }) => type === "renderer");
  if (renderers.length === 0) throw new Error("the tab's process was not found");
  const statuses = await Promise.all(renderers.map(({ id }) => readFile(`/proc/${id}/status`, "utf8")));
  return Math.max(...statuses.map((status) => Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) * 1024));
}
