import { analyse } from "../../../src/analysis/analyse.ts";
import { MODES } from "../../../src/transcript/finding.ts";
import { loadPairs } from "../cases.ts";

const SETS = {
  "fresh pairs": "scripts/detectors/labels/fresh-pairs.jsonl",
  "earlier pairs (seen)": "scripts/detectors/labels/earlier-pairs.jsonl",
  "seed cases (seen)": "tests/analysis/fixtures/modes.jsonl",
  "development pairs (seen)": "tests/analysis/fixtures/development-pairs.jsonl",
};

export async function measurePairs(): Promise<void> {
  console.log("Failures and near misses: cases right");
  for (const [name, path] of Object.entries(SETS)) {
    const cases = (await loadPairs(path)).map(({ id, conversation: run, expect: { mode, turns } }) => {
      const flagged = analyse(run).turns.filter(({ findings }) => findings.some((finding) => finding.kind === mode));
      return {
        id,
        mode,
        right: turns.length === 0 ? flagged.length === 0 : flagged.some(({ index }) => turns.includes(index)),
      };
    });
    const tallies = MODES.map((mode) => {
      const own = cases.filter((item) => item.mode === mode);
      return `${mode} ${own.filter(({ right }) => right).length}/${own.length}`;
    });
    const wrong = cases.filter(({ right }) => !right).map(({ id }) => id);
    console.log(`  ${name}: ${tallies.join(", ")}${wrong.length > 0 ? ` (wrong: ${wrong.join(" ")})` : ""}`);
  }
}
