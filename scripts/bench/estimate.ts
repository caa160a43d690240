import { readFile } from "node:fs/promises";
import { Command } from "commander";
import { ascending } from "d3-array";
import { number } from "../../src/cli/values.ts";
import { count, percent } from "../../src/stats/wording.ts";
import { CORPUS_HELP, corpusNamed } from "./inputs.ts";
import { coverageOf, STAGES } from "./page/coverage.ts";

const program = new Command("npm run bench:estimate --")
  .description(
    "Measures how often the intervals of an import's estimate hold the final figures, on files sorted by model.",
  )
  .argument("<CORPUS...>", CORPUS_HELP)
  .option("--draws <N>", "samples of each corpus", number({ min: 1, whole: true }), 200)
  .option("--files <N>", "split each corpus into this many files", number({ min: 1, whole: true }), 1)
  .parse();
const { draws, files: parts } = program.opts<{ draws: number; files: number }>();

const modelOf = (line: string): string => /"(?:assistant_)?model": ?"([^"]*)"/.exec(line)?.[1] ?? "";

for (const name of program.args) {
  const corpus = await corpusNamed(name);
  const lines = (await readFile(corpus.path, "utf8"))
    .trimEnd()
    .split("\n")
    .map((line) => ({ model: modelOf(line), line: `${line}\n` }))
    .sort((a, b) => ascending(a.model, b.model))
    .map(({ line }) => line);
  const size = Math.ceil(lines.length / parts);
  const files = Array.from({ length: parts }, (_, at) => ({
    name: `part-${at}.jsonl`,
    blob: new Blob([lines.slice(at * size, (at + 1) * size).join("")]),
  }));
  const coverage = await coverageOf(files, draws);
  console.log(
    `\n${corpus.name}, ${count(corpus.bytes / 1e6)} MB: the share of intervals that hold, and their median width\n`,
  );
  console.log(
    `| Figure | ${STAGES.map((stage) => `${percent(stage)} read`).join(" | ")} |\n|${" --- |".repeat(STAGES.length + 1)}`,
  );
  for (const figure of new Set(coverage.map((one) => one.figure))) {
    const cells = STAGES.map((stage) => {
      const own = coverage.find((one) => one.stage === stage && one.figure === figure);
      return own ? `${percent(own.held, 1)} of ${count(own.intervals)}, ${Number(own.medianWidth.toPrecision(2))}` : "";
    });
    console.log(`| ${figure} | ${cells.join(" | ")} |`);
  }
}
