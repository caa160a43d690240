import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { dataFolder, inProject, load, loadTau } from "./data.ts";
import { fitResponses } from "./fit-responses.ts";
import { fitRisk, riskSource, scoredRuns } from "./fit-risk.ts";

const data = dataFolder();

function write(path: string, source: string): void {
  writeFileSync(inProject(path), source);
  console.log(`Wrote ${path}`);
}

if (process.env.TURNSCOPE_FIT === "risk") {
  write("src/analysis/risk/weights.ts", riskSource(fitRisk(scoredRuns(await loadTau(data)))));
} else {
  write("src/analysis/response/weights.ts", fitResponses(data, await load(data, "lic")));
  // Risk reads findings, which depend on the weights just written. Only a new process loads those.
  const env = { ...process.env, TURNSCOPE_FIT: "risk" };
  execFileSync(process.execPath, [...process.execArgv, ...process.argv.slice(1)], { env, stdio: "inherit" });
}
