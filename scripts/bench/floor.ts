import { execFile } from "node:child_process";
import { createReadStream } from "node:fs";
import { promisify } from "node:util";
import type { Page } from "@playwright/test";
import { median } from "d3-array";
import type { Outcome } from "./figures.ts";
import { type Corpus, checkCount } from "./inputs.ts";

const RUNS = 3;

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

async function medianTime(corpus: Corpus, countRecords: () => Promise<number>): Promise<number> {
  const times: number[] = [];
  while (times.length < RUNS) {
    const start = performance.now();
    checkCount(await countRecords(), corpus);
    times.push(performance.now() - start);
  }
  return median(times) ?? Number.NaN;
}

export function nodeFloor(corpus: Corpus): Promise<number> {
  return medianTime(corpus, () => parseLines(createReadStream(corpus.path, "utf8")));
}

const WORKER = `onmessage = ({ data: file }) =>
  (${parseLines})(file.stream().pipeThrough(new TextDecoderStream())).then(postMessage, reportError);`;

export async function pageFloor(page: Page, corpus: Corpus): Promise<number> {
  await page.setContent("<input type=file>");
  await page.setInputFiles("input", corpus.path);
  const worker = await page.evaluateHandle((source) => new Worker(URL.createObjectURL(new Blob([source]))), WORKER);
  return medianTime(corpus, () =>
    worker.evaluate(
      (reader) =>
        new Promise<number>((resolve, reject) => {
          reader.onmessage = ({ data }) => resolve(Number(data));
          reader.onerror = ({ message }) => reject(new Error(message));
          reader.postMessage(document.querySelector("input")?.files?.[0]);
        }),
    ),
  );
}

/** Counting whole rows makes DuckDB build every column, where `count(*)` would build none. It uses every core. */
export async function duckdbScan(corpus: Corpus, timeout: number): Promise<Outcome> {
  const query = `SELECT count(line) FROM read_json('${corpus.path.replaceAll("'", "''")}') AS line`;
  try {
    return await medianTime(corpus, async () => {
      const { stdout } = await promisify(execFile)("duckdb", ["-csv", "-noheader", "-c", query], { timeout });
      return Number(stdout);
    });
  } catch (error) {
    if (error instanceof Error && "code" in error && error.code === "ENOENT") return { skipped: "no duckdb on PATH" };
    throw error;
  }
}
