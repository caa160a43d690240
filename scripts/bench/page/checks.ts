import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { count } from "../../../src/stats/wording.ts";
import type { Outcome } from "../figures.ts";
import type { Corpus } from "../inputs.ts";
import { watchFor, whenInput } from "./stopwatch.ts";
import type { Tab } from "./tab.ts";

interface Line {
  messages?: { role: string; content: unknown }[];
  trace?: Line["messages"];
  resourceSpans?: { scopeSpans: { spans: { attributes: { key: string; value: { stringValue?: string } }[] }[] }[] }[];
}

function repliesIn({ messages, trace, resourceSpans = [] }: Line): string[] {
  const spans = resourceSpans.flatMap(({ scopeSpans }) => scopeSpans).flatMap(({ spans }) => spans);
  return [
    ...(messages ?? trace ?? []).flatMap(({ role, content }) =>
      role === "assistant" ? (typeof content === "string" ? content : (JSON.stringify(content) ?? "")) : [],
    ),
    ...spans
      .flatMap(({ attributes }) => attributes)
      .flatMap(({ key, value }) => (key === "llm.output_messages.0.message.content" ? (value.stringValue ?? "") : [])),
  ];
}

/** By a plain reading of the file, which shares nothing with the page. */
async function assistantSays({ path }: Corpus, word: string): Promise<number> {
  const pattern = new RegExp(word, "i");
  let conversations = 0;
  for await (const line of createInterface(createReadStream(path))) {
    if (pattern.test(line) && repliesIn(JSON.parse(line)).some((reply) => pattern.test(reply))) conversations++;
  }
  return conversations;
}

/** From the last key of a new check's query to its whole count, and from Save to its place among the kinds. */
export async function checking(
  { page, site, timeout }: Tab,
  corpus: Corpus,
  word: string,
): Promise<{ counted: number; saved: Outcome }> {
  const found = await assistantSays(corpus, word);
  // By way of the list, so that the editor starts empty.
  await page.goto(`${site.url}#/checks`);
  await page.getByLabel("Name").waitFor({ state: "detached" });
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
  if (found === 0) return { counted: countTime, saved: { skipped: `no reply says "${word}"` } };
  const saved = await watchFor(
    page,
    [{ selector: ".check-links" }, { selector: '[aria-label="Analysis"]', absent: true }],
    timeout,
  );
  const clicked = await whenInput(page, "click", () => page.getByRole("button", { name: "Save", exact: true }).click());
  return { counted: countTime, saved: (await saved()) - clicked };
}
