import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { availableParallelism, cpus } from "node:os";
import { Command, Option } from "commander";
import { z } from "zod";
import { number } from "../../src/cli/values.ts";
import { measureCommands } from "./commands.ts";
import { type Column, record, recordFailure } from "./figures.ts";
import { duckdbScan, nodeFloor, pageFloor } from "./floor.ts";
import { CORPUS_HELP, type Corpus, corpusNamed, stressFile } from "./inputs.ts";
import { dropAndOpen, firstLoad } from "./page/loading.ts";
import { measureTab, TAB_PARTS } from "./page/measure.ts";
import { APP } from "./page/site.ts";
import { measureStress } from "./page/stress.ts";
import { inFreshTab } from "./page/tab.ts";
import { table } from "./table.ts";

const CORPUS_PARTS = ["floor", "duckdb", "first", ...TAB_PARTS, "summary", "annotate"];
const PARTS = [...CORPUS_PARTS, "script", "stress"];
const STRESS_INPUTS = [
  ["turns", "5,000 turns"],
  ["message", "A message of 10 MB"],
] as const;

const program = new Command("npm run bench --")
  .description("Measures the built page and commands, and prints a Markdown table.")
  .option("--corpora <SIZE...>", CORPUS_HELP, ["2000", "20000", "200000"])
  .addOption(new Option("--parts <PART...>", "what to measure").choices(PARTS).default(PARTS, "all"))
  .option("--timeout <SECONDS>", "for an import, a search or a command", number({ min: 1, whole: true }), 600)
  .option("--json <FILE>", "also write the figures here, in milliseconds and bytes")
  .parse();
const options = z
  .object({
    corpora: z.array(z.string()),
    parts: z.array(z.string()),
    timeout: z.number(),
    json: z.string().optional(),
  })
  .parse(program.opts());
const { parts } = options;
const timeout = options.timeout * 1000;

async function measureCorpus(corpus: Corpus): Promise<Column> {
  const column: Column = { name: corpus.name, conversations: corpus.conversations, figures: {} };
  if (parts.includes("floor")) {
    await record(column, ["nodeFloor"], async () => ({ nodeFloor: await nodeFloor(corpus) }));
    await record(column, ["pageFloor"], async () => ({
      pageFloor: await inFreshTab(timeout, ({ page }) => pageFloor(page, corpus)),
    }));
  }
  if (parts.includes("first")) {
    await record(column, ["first"], async () => ({
      first: await inFreshTab(timeout, (tab) => dropAndOpen(tab, corpus.path)),
    }));
  }
  if (TAB_PARTS.some((part) => parts.includes(part))) {
    await inFreshTab(timeout, (tab) => measureTab(column, tab, corpus, parts)).catch((error) =>
      recordFailure(column, ["listed"], error),
    );
  }
  await measureCommands(column, corpus, parts, timeout);
  if (parts.includes("duckdb")) {
    await record(column, ["duckdb"], async () => ({ duckdb: await duckdbScan(corpus, timeout) }));
  }
  return column;
}

async function measureOthers(): Promise<Column[]> {
  const columns: Column[] = [];
  if (parts.includes("script")) {
    const column: Column = { name: "No data", figures: {} };
    await record(column, ["script"], () => inFreshTab(timeout, firstLoad));
    columns.push(column);
  }
  for (const [kind, name] of parts.includes("stress") ? STRESS_INPUTS : []) {
    const column: Column = { name, figures: {} };
    const path = await stressFile(kind);
    await inFreshTab(timeout, (tab) => measureStress(column, tab, path, kind)).catch((error) =>
      recordFailure(column, ["stressOpen"], error),
    );
    columns.push(column);
  }
  return columns;
}

if (!existsSync(APP)) program.error('error: nothing is built; run "npm run build"');

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`;
console.log(`${machine}. Multiples are of the floor, and targets are for 200,000 conversations.\n`);
const corpora: Column[] = [];
for (const name of CORPUS_PARTS.some((part) => parts.includes(part)) ? options.corpora : []) {
  corpora.push(await measureCorpus(await corpusNamed(name)));
}
if (corpora.length > 0) console.log(`${table(corpora)}\n`);
const others = await measureOthers();
if (others.length > 0) console.log(table(others));

const columns = [...corpora, ...others];
if (options.json) await writeFile(options.json, `${JSON.stringify({ machine, columns }, null, 2)}\n`);
const outcomes = columns.flatMap(({ figures }) => Object.values(figures));
if (outcomes.some((outcome) => typeof outcome === "object" && "failed" in outcome)) process.exitCode = 1;
