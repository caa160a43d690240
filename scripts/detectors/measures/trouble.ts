import { failureModes } from "../../../src/analysis/kinds/registry.ts";
import { chatRisk, troublesIn } from "../../../src/analysis/reactions/trouble.ts";
import { Results } from "../../../src/analysis/results.ts";
import { kindsOf } from "../../../src/transcript/kind-set.ts";
import { fitTrouble, modelOf, type Rated, USS_SETS } from "../fit-trouble.ts";
import { auroc, figure, mean } from "../metrics.ts";

const FOLDS = 3;

/** `chats` are always among what is fitted on. */
export function measureTrouble(rated: Rated[], chats: Rated[]): void {
  const modes = new Map(
    rated.map((one) => [
      one,
      kindsOf(new Results(one.index.conversation, undefined, failureModes()).fromText.findings),
    ]),
  );
  const bySet = (value: (source: string) => number): string => {
    const values = USS_SETS.map(value);
    return `${USS_SETS.map((source, at) => `${source} ${figure(values[at] ?? 0)}`).join(", ")}; mean ${figure(mean(values))}`;
  };
  const fine = (source: string): Rated[] => rated.filter((one) => one.source === source && !one.poor);
  console.log(
    `Dialogues rated fine with one of the four modes: ${bySet((source) => mean(fine(source).map((one) => Math.sign(modes.get(one)?.length ?? 0))))}`,
  );
  const splits: Record<string, (one: Rated, at: number) => unknown> = {
    dialogues: (_, at) => at % FOLDS,
    "whole sets": ({ source }) => source,
  };
  for (const [name, foldOf] of Object.entries(splits)) {
    const scored = [...new Set(rated.map(foldOf))].flatMap((fold) => {
      const weights = fitTrouble([...rated.filter((one, at) => foldOf(one, at) !== fold), ...chats]);
      const model = modelOf(weights);
      return rated
        .filter((one, at) => foldOf(one, at) === fold)
        .map((one) => {
          const troubles = troublesIn(one.index, model);
          const turns = one.poorTurns
            .slice(0, troubles.length)
            .map((truth, at) => ({ truth, value: troubles[at] ?? 0 }));
          return {
            source: one.source,
            turns,
            truth: one.poor === true,
            value: chatRisk(troubles, modes.get(one) ?? [], weights.risk),
          };
        });
    });
    const of = (source: string) => scored.filter((one) => one.source === source);
    console.log(`AUROC, ${name} left out`);
    console.log(`  trouble, for poor turns: ${bySet((source) => auroc(of(source).flatMap(({ turns }) => turns)))}`);
    console.log(`  risk, for poor dialogues: ${bySet((source) => auroc(of(source)))}`);
  }
}
