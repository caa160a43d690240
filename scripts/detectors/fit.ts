import { execFileSync } from "node:child_process";
import { dataFolder, load } from "./data.ts";
import { fitKinds, weightsSource } from "./fit-kinds.ts";
import { fitResponses } from "./fit-responses.ts";
import { asRated, fitTrouble, loadRated, troubleSource } from "./fit-trouble.ts";
import { wordingSource } from "./fit-wording.ts";
import { loadLabelled } from "./labelled.ts";
import { measuredSource } from "./measured-source.ts";
import { outcomesOf } from "./measures/chats.ts";
import { writeSource } from "./write-source.ts";

const data = dataFolder();

/** Each stage reads the weights that the one before wrote, which only a new process loads. */
const STAGES = [
  async () => writeSource("src/analysis/response/weights.ts", fitResponses(data, await load(data, "lic"))),
  async () => {
    const labelled = await loadLabelled(data);
    const folds = await fitKinds(labelled, await load(data, "lic"));
    writeSource("src/analysis/fitted/weights.ts", weightsSource(folds.get("")));
    writeSource("src/analysis/reactions/wording-weights.ts", wordingSource(folds.get("")?.wording));
    writeSource("src/analysis/kinds/measured.ts", measuredSource(outcomesOf(labelled, folds)));
    const rated = [...(await loadRated(data)), ...asRated(labelled)];
    writeSource("src/analysis/reactions/trouble-weights.ts", troubleSource(fitTrouble(rated)));
  },
];

const stage = Number(process.env.TURNSCOPE_FIT ?? 0);
await STAGES[stage]?.();
if (stage + 1 < STAGES.length) {
  const env = { ...process.env, TURNSCOPE_FIT: String(stage + 1) };
  execFileSync(process.execPath, [...process.execArgv, ...process.argv.slice(1)], { env, stdio: "inherit" });
}
