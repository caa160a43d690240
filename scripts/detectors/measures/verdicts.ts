import { analyse } from "../../../src/analysis/analyse.ts";
import { isFailure } from "../../../src/analysis/kinds/registry.ts";
import type { Conversation } from "../../../src/transcript/conversation.ts";
import { withoutLog } from "../../../src/transcript/conversation.ts";
import { type Finding, MODES, type Mode } from "../../../src/transcript/finding.ts";
import { groupBy, inProject, opening, readJson } from "../data.ts";

/** A model's verdicts on the samples that draw.ts prints. */
interface Verdicts {
  flags: Record<Mode, [key: string, turn: number, right: boolean][]>;
  glaive: [key: string, turn: number, right: boolean][];
  unflagged: [key: string, cause: string][];
}

export const textFindings = (run: Conversation): Finding[] =>
  analyse({ ...withoutLog(opening(run)), task: null }).turns.flatMap((turn) =>
    turn.findings.filter(({ kind }) => isFailure(kind)),
  );

export const isGlaive = ({ file }: Conversation): boolean => file.includes("glaive-toolcall");

/** A verdict counts only while the detectors still raise the flag that it was given on. */
export function measureVerdicts(runs: Conversation[]): void {
  const verdicts = readJson<Verdicts>(inProject("scripts/detectors/labels/verdicts.json"));
  const byKey = new Map(runs.map((run) => [run.key, run]));
  const findingsAt = (key: string): Finding[] => {
    const run = byKey.get(key);
    return run ? textFindings(run) : [];
  };
  console.log("Flags read (model-labelled)");
  for (const mode of MODES) {
    const read = verdicts.flags[mode];
    const raised = read.filter(([key, turn]) =>
      findingsAt(key).some((finding) => finding.kind === mode && finding.turn === turn),
    );
    console.log(
      `  ${mode}: ${raised.filter(([, , right]) => right).length} right of ${raised.length} (${read.length - raised.length} no longer raised)`,
    );
  }
  const glaive = runs.filter(isGlaive);
  const flagged = glaive.filter((run) => textFindings(run).length > 0);
  const isUpheld = (run: Conversation): boolean =>
    textFindings(run).every((finding) =>
      verdicts.glaive.some(([key, turn, right]) => right && key === run.key && turn === finding.turn),
    );
  console.log(
    `  glaive: ${flagged.length} of ${glaive.length} conversations flagged, ${flagged.filter((run) => !isUpheld(run)).length} wrongly or unread`,
  );
  const unflagged = verdicts.unflagged.filter(([key]) => byKey.has(key) && findingsAt(key).length === 0);
  const causes = [...groupBy(unflagged, ([, cause]) => cause)].map(([cause, items]) => `${cause} ${items.length}`);
  console.log(`  ${unflagged.length} failed and unflagged: ${causes.join(", ")}`);
}
