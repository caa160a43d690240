import { riskIn } from "../../../src/analysis/analyse.ts";
import { Results } from "../../../src/analysis/results.ts";
import type { Conversation } from "../../../src/transcript/conversation.ts";
import { groupBy, opening } from "../data.ts";
import { auroc, figure, mean } from "../metrics.ts";
import { sideOf } from "../split.ts";

/** Agent runs have a risk of their own, which `scripts/causes` measures. */
export function measureRisk(simulated: Conversation[]): void {
  const runs = simulated.filter(
    (run) => (run.score === 0 || run.score === 1) && sideOf(run) === "held out" && run.family !== "concat",
  );
  const files = [...groupBy(runs.map(opening), ({ file }) => file).values()];
  const area = (rank: (run: Conversation) => number): string =>
    figure(
      mean(
        files
          .map((file) => auroc(file.map((run) => ({ truth: run.score === 0, value: rank(run) }))))
          .filter((one) => !Number.isNaN(one)),
      ),
    );
  console.log("Risk: AUROC for failure within each file, averaged");
  console.log(
    `  simulator logs, held out: risk ${area((run) => riskIn(new Results({ ...run, task: null })))}, messages ${area(({ messages }) => messages.length)} (${runs.length} runs)`,
  );
}
