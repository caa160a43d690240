import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { dataFolder, inProject, load } from "./data.ts";
import { fitKinds, weightsSource } from "./fit-kinds.ts";
import { fitResponses } from "./fit-responses.ts";
import { asRated, fitTrouble, loadRated, troubleSource } from "./fit-trouble.ts";
import { wordingSource } from "./fit-wording.ts";
import { loadLabelled } from "./labelled.ts";
import { measuredSource } from "./measured-source.ts";
import { outcomesOf } from "./measures/chats.ts";

const data = dataFolder();

function write(path: string, source: string): void {
  writeFileSync(inProject(path), source);
  execFileSync("npx", ["biome", "format", "--write", inProject(path)]);
  console.log(`Wrote ${path}`);
}

/** Each stage reads the weights that the one before wrote, which only a new process loads. */
const STAGES = [
  async () => write("src/analysis/response/weights.ts", fitResponses(data, await load(data, "lic"))),
  async () => {
    const labelled = await loadLabelled(data);
    const folds = await fitKinds(labelled, await load(data, "lic"));
    write("src/analysis/fitted/weights.ts", weightsSource(folds.get("")));
    write("src/analysis/reactions/wording-weights.ts", wordingSource(folds.get("")?.wording));
    write("src/analysis/kinds/measured.ts", measuredSource(outcomesOf(labelled, folds)));
    const rated = [...(await loadRated(data)), ...asRated(labelled)];
    write("src/analysis/reactions/trouble-weights.ts", troubleSource(fitTrouble(rated)));
  },
];

const stage = Number(process.env.TURNSCOPE_FIT ?? 0);
await STAGES[stage]?.();
if (stage + 1 < STAGES.length) {
  const env = { ...process.env, TURNSCOPE_FIT: String(stage + 1) };
  execFileSync(process.execPath, [...process.execArgv, ...process.argv.slice(1)], { env, stdio: "inherit" });
}
