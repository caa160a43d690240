import { execFile } from "node:child_process";
import { createReadStream } from "node:fs";
import { promisify } from "node:util";
import type { Cost, Outcome } from "./figures.ts";
import { type Corpus, checkCount } from "./inputs.ts";
import { costIn, type Tab } from "./page/tab.ts";
import { inTurn, type Timing, timed } from "./timing.ts";

/** The least that any reader of JSONL does. Its source is also sent to a worker, so it refers to nothing outside. */
export async function parseLines(chunks: AsyncIterable<string>): Promise<number> {
  let records = 0;
  let rest = "";
  for await (const chunk of chunks) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) if (JSON.parse(line)) records++;
  }
  return records;
}

export function nodeFloor(corpus: Corpus): Promise<Cost> {
  return timed(async () => checkCount(await parseLines(createReadStream(corpus.path, "utf8")), corpus));
}

const WORKER = `onmessage = ({ data: file }) =>
  (${parseLines})(file.stream().pipeThrough(new TextDecoderStream())).then(postMessage, reportError);`;

/** In a tab of its own, beside the one that is measured. */
export async function pageFloor(tab: Tab, corpus: Corpus): Promise<Cost> {
  const page = await tab.page.context().newPage();
  await page.setContent("<input type=file>");
  await page.setInputFiles("input", corpus.path);
  const worker = await page.evaluateHandle((source) => new Worker(URL.createObjectURL(new Blob([source]))), WORKER);
  const countRecords = (reader: Worker): Promise<number> =>
    new Promise((resolve, reject) => {
      reader.onmessage = ({ data }) => resolve(Number(data));
      reader.onerror = ({ message }) => reject(new Error(message));
      reader.postMessage(document.querySelector("input")?.files?.[0]);
    });
  const cost = await costIn({ page }, async () => checkCount(await worker.evaluate(countRecords), corpus));
  await page.close();
  return cost;
}

/** Counting whole rows makes DuckDB build every column, where `count(*)` would build none. It uses every core. */
export async function duckdbScan(corpus: Corpus, { runs, timeout }: Timing): Promise<Outcome> {
  const query = `SELECT count(line) FROM read_json('${corpus.path.replaceAll("'", "''")}') AS line`;
  try {
    return await inTurn(
      runs,
      () => nodeFloor(corpus),
      async () => {
        const start = performance.now();
        const { stdout } = await promisify(execFile)("duckdb", ["-csv", "-noheader", "-c", query], { timeout });
        checkCount(Number(stdout), corpus);
        return { time: performance.now() - start };
      },
    );
  } catch (error) {
    if (error instanceof Error && "code" in error && error.code === "ENOENT") return { skipped: "no duckdb on PATH" };
    throw error;
  }
}
