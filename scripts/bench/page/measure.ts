import { type Column, record } from "../figures.ts";
import type { Corpus } from "../inputs.ts";
import { filtering, opening, regrouping } from "./actions.ts";
import { checking } from "./checks.ts";
import { reopen, startImport } from "./loading.ts";
import { searching } from "./search.ts";
import { peakMemory, type Tab } from "./tab.ts";

/** These need the corpus in the tab, so each brings the import with it. */
export const TAB_PARTS = ["import", "filter", "regroup", "open", "search", "reopen", "check"];

export async function measureTab(column: Column, tab: Tab, corpus: Corpus, parts: string[]): Promise<void> {
  const imported = await record(column, ["listed", "analysed", "longestTask"], async () => {
    const { listed, finish } = await startImport(tab, corpus);
    column.figures.listed = listed;
    return { listed, ...(await finish()) };
  });
  const wanted = (part: string): boolean => imported && parts.includes(part);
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
  await record(column, ["tabMemory"], async () => ({
    tabMemory: process.platform === "linux" ? await peakMemory(tab.page) : { skipped: "needs Linux's /proc" },
  }));
  if (wanted("reopen")) await record(column, ["reopen"], () => reopen(tab, corpus));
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
