import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { count } from "../../../src/stats/wording.ts";
import type { Corpus } from "../inputs.ts";
import { watchFor, whenInput } from "./stopwatch.ts";
import type { Tab } from "./tab.ts";

/** By a plain reading of the file, which shares nothing with the page. */
async function assistantSays({ path }: Corpus, word: string): Promise<number> {
  const pattern = new RegExp(word, "i");
  let conversations = 0;
  for await (const line of createInterface(createReadStream(path))) {
    const record = pattern.test(line) ? JSON.parse(line) : {};
    const messages: { role: string; content: unknown }[] = record.messages ?? record.trace ?? [];
    if (messages.some(({ role, content }) => role === "assistant" && pattern.test(String(content)))) conversations++;
  }
  return conversations;
}

/** From the last key of a new check's query to its whole count, and from Save to its place among the kinds. */
export async function checking(
  { page, site, timeout }: Tab,
  corpus: Corpus,
  word: string,
): Promise<{ counted: number; saved: number }> {
  const found = await assistantSays(corpus, word);
  await page.goto(`${site.url}#/checks/new`);
  await page.getByLabel("Name").fill(`Says ${word}`);
  const whole = {
    selector: '[aria-label="Matches"] h2',
    text: `^${count(found)} of ${count(corpus.conversations)} [^,]*$`,
  };
  const counted = await watchFor(page, [whole], timeout);
  const typed = await whenInput(page, "input", () =>
    page.getByRole("combobox", { name: "Query" }).fill(`assistant:${word} `),
  );
  const countTime = (await counted()) - typed;
  const saved = await watchFor(
    page,
    [{ selector: ".check-links" }, { selector: '[aria-label="Analysis"]', absent: true }],
    timeout,
  );
  const clicked = await whenInput(page, "click", () => page.getByRole("button", { name: "Save", exact: true }).click());
  return { counted: countTime, saved: (await saved()) - clicked };
}
