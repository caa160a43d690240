import { existsSync } from "node:fs";
import { Command, Option } from "commander";
import { positive } from "../../src/cli/values.ts";
import { count } from "../../src/stats/wording.ts";
import { measureCollect, SPANS } from "./collect/measure.ts";
import { COMMANDS, type CommandName, costOf, type Input, withAnnotated } from "./commands.ts";
import { type Cost, type FigureName, type Outcome, record, recordFailure, recordOne } from "./figures.ts";
import { duckdbScan, nodeFloor } from "./floor.ts";
import { canGrow, GROWTH, type Growing, growthOf } from "./growth.ts";
import { CORPUS_HELP, type Corpus, corpusNamed, folderOf, halvesOf, stressFile } from "./inputs.ts";
import { OVERSIZED, refusalOf } from "./limits.ts";
import { firstLoad, refusalIn } from "./page/loading.ts";
import { measurePage, PAGE_PARTS } from "./page/measure.ts";
import { APP } from "./page/site.ts";
import { measureStress } from "./page/stress.ts";
import { inFreshTab } from "./page/tab.ts";
import { Results } from "./results.ts";
import { mcpAnswers, watchDelay } from "./servers.ts";
import { table, writeToManual } from "./table.ts";
import { measureProbes, scoutScan } from "./text-checks.ts";
import { inTurn } from "./timing.ts";

const COMMAND_NAMES = Object.keys(COMMANDS) as CommandName[];
const GROWING = Object.keys(GROWTH) as Growing[];
const USUAL_PARTS = ["duckdb", ...PAGE_PARTS, ...COMMAND_NAMES, "resummary", "mcp", "watch"];
/** These write a file for each conversation, need the synthetic corpus, or install a peer. */
const CORPUS_PARTS = [...USUAL_PARTS, "folder", "pageFolder", "probes", "scout"];
const OTHER_PARTS = [...GROWING, "limits", "pageLimits", "script", "stress", "collect"];
const STRESS_INPUTS = [
  ["turns", "5,000 turns"],
  ["message", "a message of 10 MB"],
  ["calls", "a turn of 10,000 calls"],
] as const;

const program = new Command("npm run bench --")
  .description("Measures the built page, commands and library, and prints a Markdown table.")
  .option("--corpora <NAME...>", CORPUS_HELP, ["2000", "20000"])
  .addOption(
    new Option("--parts <PART...>", "what to measure")
      .choices([...CORPUS_PARTS, ...OTHER_PARTS, "phoenix"])
      .default([...USUAL_PARTS, ...OTHER_PARTS], "all but folder, pageFolder, probes, scout and phoenix"),
  )
  .addOption(
    new Option("--growing <COMMAND...>", `which to time on ten times the ${GROWING.join(", ")}`)
      .choices(COMMAND_NAMES)
      .default(["summary"]),
  )
  .option("--runs <N>", "of a command and of its floor, in turn; the median counts", positive, 3)
  .option("--timeout <SECONDS>", "for an import, a search or a command", positive, 600)
  .option(
    "--json <FILE>",
    "add each figure to this file as it comes, in milliseconds and bytes, and print all that it holds",
  )
  .option("--prepare", "only write the inputs that these parts need")
  .option("--print", "only print the table of --json")
  .option("--write", "also put the table in docs/measurements.md")
  .option("--processor", "print processor time where it is known, which a busy machine disturbs less")
  .parse();
const options = program.opts<{
  corpora: string[];
  parts: string[];
  growing: CommandName[];
  runs: number;
  timeout: number;
  json?: string;
  prepare?: true;
  print?: true;
  write?: true;
  processor?: true;
}>();
const { parts, runs } = options;
const timeout = options.timeout * 1000;
const wanted = (...names: string[]): boolean => names.some((name) => parts.includes(name));
const results = new Results(options.json);

async function measureCorpus(corpus: Corpus): Promise<void> {
  const { name, conversations, bytes } = corpus;
  const column = results.column({ name, conversations, bytes });
  const part = async (figure: FigureName, measure: () => Promise<Outcome>): Promise<unknown> =>
    wanted(figure) && recordOne(column, figure, measure);
  const floor = (): Promise<Cost> => nodeFloor(corpus);
  const summary = (input: Input) => (): Promise<Cost> => costOf(COMMANDS.summary, input, timeout);

  for (const command of COMMAND_NAMES) {
    await part(command, () => inTurn(runs, floor, () => costOf(COMMANDS[command], corpus, timeout)));
  }
  await part("resummary", () => withAnnotated(corpus, timeout, (lines) => inTurn(runs, floor, summary(lines))));
  await part("folder", async () =>
    inTurn(runs, summary(corpus), summary({ conversations, path: await folderOf(corpus) })),
  );
  if (wanted("mcp"))
    await record(column, ["mcp", "mcpAgain", "mcpSearch"], () => mcpAnswers(corpus, { runs, timeout }));
  await part("watch", () => watchDelay(corpus));
  if (wanted("probes")) await measureProbes(column, corpus, runs);
  await part("scout", () => scoutScan(corpus, runs));
  await part("duckdb", () => duckdbScan(corpus, { runs, timeout }));
  const [taken] = Object.values(column.figures).flatMap((one) => (one as Cost).against ?? []);
  if (taken && wanted(...COMMAND_NAMES)) await recordOne(column, "nodeFloor", async () => taken);

  await measurePage(column, corpus, parts, { runs, timeout });
}

async function measureOthers(): Promise<void> {
  for (const command of options.growing) {
    for (const growing of GROWING.filter((one) => wanted(one) && canGrow(command, one))) {
      await recordOne(results.column({ name: `\`${command}\`` }), growing, () =>
        growthOf(command, growing, { runs, timeout }),
      );
    }
  }
  for (const [name, input] of wanted("limits") ? Object.entries(OVERSIZED) : []) {
    await recordOne(results.column({ name }), "refusal", async () => refusalOf(await input(), timeout));
  }
  for (const [name, input] of wanted("pageLimits") ? Object.entries(OVERSIZED) : []) {
    const path = await input();
    await recordOne(results.column({ name }), "pageRefusal", () => inFreshTab(timeout, (tab) => refusalIn(tab, path)));
  }
  if (wanted("script"))
    await record(results.column({ name: "no data" }), ["script"], () => inFreshTab(timeout, firstLoad));
  for (const [kind, name] of wanted("stress") ? STRESS_INPUTS : []) {
    const [column, path] = [results.column({ name }), await stressFile(kind)];
    await inFreshTab(timeout, (tab) => measureStress(column, tab, path, kind)).catch((error) =>
      recordFailure(column, ["stressOpen"], error),
    );
  }
  if (wanted("collect", "phoenix"))
    await measureCollect(results.column({ name: `${count(SPANS)} synthetic spans` }), parts, runs);
}

/** All inputs are written first, so that nothing is timed while the disk is busy with them. */
async function prepared(): Promise<Corpus[]> {
  const corpora: Corpus[] = [];
  for (const name of wanted(...CORPUS_PARTS) ? options.corpora : []) {
    const corpus = await corpusNamed(name).catch(({ message }) => program.error(`error: ${message}`));
    if (wanted("compare")) await halvesOf(corpus);
    if (wanted("folder", "pageFolder")) await folderOf(corpus);
    corpora.push(corpus);
  }
  for (const growing of GROWING.filter((one) => wanted(one))) for (const times of [1, 10]) await GROWTH[growing](times);
  for (const input of wanted("limits", "pageLimits") ? Object.values(OVERSIZED) : []) await input();
  return corpora;
}

if (options.prepare) await prepared();
else {
  if (!options.print) {
    if (!existsSync(APP)) program.error('error: nothing is built; run "npm run build"');
    for (const corpus of await prepared()) await measureCorpus(corpus);
    await measureOthers();
  }
  const clock = options.processor ? "processor" : "time";
  const text = `Measured on ${results.machine}: ${options.processor ? "processor time" : "time by the clock"}, and peak memory.
Multiples are of the floor, unless the row names something else.\n\n${table(results.columns, clock)}`;
  console.log(text);
  if (options.write) writeToManual(text);
  const outcomes = results.columns.flatMap(({ figures }) => Object.values(figures));
  if (outcomes.some((outcome) => typeof outcome === "object" && "failed" in outcome)) process.exitCode = 1;
}
