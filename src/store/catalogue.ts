import { sum } from "d3-array";
import { ANALYSIS_VERSION } from "../analysis/version.ts";
import { READABLE } from "../formats/readable.ts";
import { byName } from "../query/fields.ts";
import { countBy, countOf, groupBy } from "../query/grouping.ts";
import { metadataFields } from "../stats/facets.ts";
import type { Check } from "../transcript/check.ts";
import type { Family } from "../transcript/family.ts";
import type { Dataset, Preferences } from "./model.ts";
import { isCurrent, isNewer } from "./preferences.ts";
import type { WorkspaceTable } from "./table.ts";

/** What the workspace holds, whatever the filter. */
export interface Catalogue extends Preferences {
  datasets: Dataset[];
  conversations: number;
  /** `stale`: findings were made with other thresholds. `outdated`, `newer`: by another version, and cannot be shown. */
  analysis: "current" | "stale" | "outdated" | "newer";
  /** Conversations with a verdict, from this browser or from an annotated file. */
  judged: number;
  storedVerdicts: number;
  checks: Check[];
  /** The checks that some conversations still lack: a question not yet asked of them, or a pattern that was stopped. */
  unfinishedChecks: string[];
  scoreFields: string[];
  /** The models' names as the files give them, before any renaming. */
  models: string[];
  conditions: { name: string; family: Family; conversations: number }[];
  /** The files whose runs record no condition. */
  plainFiles: string[];
  /** The files with runs that record no model. */
  modellessFiles: string[];
  /** The formats that can be imported, in words. */
  readable: string;
}

export function catalogueOf({
  datasets,
  preferences,
  blocks,
  rows,
  verdicts,
  answers,
  checks,
  outcomes,
  failures,
}: WorkspaceTable): Catalogue {
  const { scores } = metadataFields(blocks.map(({ digests }) => digests));
  const sizes = countBy(rows, ({ setup }) => setup);
  const setups = [...sizes.keys()];
  const outdated = datasets.some(({ stamp }) => stamp.version !== ANALYSIS_VERSION);
  const stale = datasets.some(({ state, stamp }) => state === "ready" && !isCurrent(stamp, preferences.thresholds));
  const names = (values: (string | null)[]): string[] =>
    [...new Set(values)].filter((name) => name !== null).sort(byName);
  return {
    ...preferences,
    datasets,
    conversations: datasets.reduce((total, dataset) => total + dataset.conversations, 0),
    analysis: datasets.some(isNewer) ? "newer" : outdated ? "outdated" : stale ? "stale" : "current",
    readable: READABLE,
    judged: countOf(rows, (row) => row.judge),
    storedVerdicts: verdicts.size + sum(answers.values(), ({ length }) => length),
    checks,
    unfinishedChecks: [...failures.keys(), ...outcomes.flatMap(({ id, unasked }) => (unasked.length > 0 ? id : []))],
    scoreFields: scores,
    models: names(setups.map(({ recorded }) => recorded.model)),
    conditions: [...groupBy(setups, ({ condition }) => condition)]
      .flatMap(([name, own]) =>
        name !== null ? { name, family: own[0].family, conversations: sum(own, (setup) => sizes.get(setup)) } : [],
      )
      .sort((a, b) => byName(a.name, b.name)),
    plainFiles: names(setups.map(({ recorded, file }) => (recorded.condition === null ? file : null))),
    modellessFiles: names(setups.map(({ recorded, file }) => (recorded.model === null ? file : null))),
  };
}
