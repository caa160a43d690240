import { max } from "d3-array";
import { type Column, type Cost, record, recordOne } from "../figures.ts";
import { pageFloor } from "../floor.ts";
import { type Corpus, folderOf } from "../inputs.ts";
import { inTurn, type Timing, typical } from "../timing.ts";
import { filtering, opening, regrouping } from "./actions.ts";
import { checking } from "./checks.ts";
import { backUpAndRestore, FEATURES } from "./features.ts";
import { dropAndOpen, firstFigures, importWhole, reopen } from "./loading.ts";
import { searching } from "./search.ts";
import { inFreshTab, peakMemory, type Tab } from "./tab.ts";

const FEATURE_NAMES = Object.keys(FEATURES) as (keyof typeof FEATURES)[];
/** These need the corpus in the tab, so each brings the import with it. */
const TAB_PARTS = ["import", "filter", "regroup", "open", "search", "reopen", ...FEATURE_NAMES, "backup", "check"];
export const PAGE_PARTS = ["estimate", "first", ...TAB_PARTS];

/** Each import has a browser of its own. The other parts are taken once, in that of the last import. */
export async function measurePage(column: Column, corpus: Corpus, parts: string[], timing: Timing): Promise<void> {
  const { runs, timeout } = timing;
  const importOf = (path: string) => (): Promise<Cost> =>
    inFreshTab(timeout, (tab) => importWhole(tab, { ...corpus, path }));
  if (parts.includes("estimate")) {
    await recordOne(column, "estimate", async () => {
      const costs: Cost[] = [];
      while (costs.length < runs) costs.push(await inFreshTab(timeout, (tab) => firstFigures(tab, corpus.path)));
      return typical(costs);
    });
  }
  if (parts.includes("first"))
    await recordOne(column, "first", () => inFreshTab(timeout, (tab) => dropAndOpen(tab, corpus.path)));
  if (parts.includes("pageFolder"))
    await recordOne(column, "pageFolder", async () =>
      inTurn(runs, importOf(corpus.path), importOf(await folderOf(corpus))),
    );
  const floors: Cost[] = [];
  const imports: Awaited<ReturnType<typeof importWhole>>[] = [];
  for (let isGoing = TAB_PARTS.some((part) => parts.includes(part)); isGoing; ) {
    isGoing = await inFreshTab(timeout, async (tab) => {
      const isImported = await record(column, ["analysed", "pageFloor", "longestTask"], async () => {
        floors.push(await pageFloor(tab, corpus));
        imports.push(await importWhole(tab, corpus));
        const longestTask = max(imports, (one) => one.longestTask) ?? 0;
        return { pageFloor: typical(floors), analysed: typical(imports), longestTask };
      });
      if (isImported && imports.length === runs) await measureTab(column, tab, corpus, parts);
      return isImported && imports.length < runs;
    });
  }
}

async function measureTab(column: Column, tab: Tab, corpus: Corpus, parts: string[]): Promise<void> {
  const wanted = (part: string): boolean => parts.includes(part);
  if (wanted("filter")) await record(column, ["filter", "filterAll"], () => filtering(tab, corpus));
  if (wanted("regroup")) await record(column, ["regroup"], () => regrouping(tab, corpus));
  if (wanted("open")) await record(column, ["open"], () => opening(tab, corpus));
  if (wanted("search")) {
    await record(column, ["commonFirst", "commonEnd"], async () => {
      const { first, end } = await searching(tab, corpus, corpus.words.common);
      return { commonFirst: first, commonEnd: end };
    });
    await record(column, ["rareFirst", "rareEnd"], async () => {
      const { first, end } = await searching(tab, corpus, corpus.words.rare);
      return { rareFirst: first, rareEnd: end };
    });
  }
  if (["filter", "regroup", "open", "search"].some(wanted))
    await recordOne(
      column,
      "tabMemory",
      async () => (await peakMemory(tab.page)) ?? { skipped: "needs Linux's /proc" },
    );
  if (wanted("reopen")) await record(column, ["reopen"], () => reopen(tab, corpus));
  for (const name of FEATURE_NAMES.filter(wanted)) await recordOne(column, name, () => FEATURES[name](tab, corpus));
  if (wanted("backup")) await record(column, ["backup", "restore"], () => backUpAndRestore(tab, corpus));
  // Last, since the checks stay in the workspace.
  if (!wanted("check")) return;
  await record(column, ["rareCheck"], async () => ({
    rareCheck: (await checking(tab, corpus, corpus.words.rare)).counted,
  }));
  await record(column, ["commonCheck", "checkSaved"], async () => {
    const { counted, saved } = await checking(tab, corpus, corpus.words.common);
    return { commonCheck: counted, checkSaved: saved };
  });
}
