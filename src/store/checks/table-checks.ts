import { type CheckSource, type Outcome, outcomeOf, takeOutcome } from "../../query/checks/apply.ts";
import { faultOf, fieldsOf } from "../../query/checks/fields.ts";
import { planOf, probesOf } from "../../query/checks/probes.ts";
import type { NamedDataset } from "../../query/grammar/print.ts";
import { Vocabulary } from "../../query/grammar/vocabulary.ts";
import { metadataNames } from "../../query/table/packed.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import type { Answer, Check } from "../../transcript/check.ts";
import type { Database } from "../database.ts";
import type { Probing } from "./probing.ts";
import { loadAnswers, stampOfChecks } from "./stored.ts";

/** The checks as they lie over the workspace's rows. */
export interface TableChecks {
  checks: Check[];
  /** By conversation key. */
  answers: Map<string, Answer[]>;
  /** Of those that could be run. */
  outcomes: Outcome[];
  /** By id: why one could not. */
  failures: Map<string, string>;
}

export function sourceOver(
  rows: TableRow[],
  datasets: NamedDataset[],
  answers: TableChecks["answers"],
  probing: Probing,
): CheckSource {
  const keys = metadataNames([...new Set(rows.map(({ block }) => block.digests))]);
  return {
    vocabulary: new Vocabulary(rows, datasets, keys),
    hitsOf: (probe) => probing.hitsOf(probe),
    answersOf: ({ key }) => answers.get(key),
  };
}

/** Keeps the rows in step with the checks, which must be registered. */
export class CheckLayer {
  private last: { version: string; rows: TableRow[]; laid: TableChecks } | undefined;

  constructor(
    private readonly db: Database,
    private readonly probing: Probing,
  ) {}

  async lay(rows: TableRow[], datasets: NamedDataset[], checks: Check[]): Promise<TableChecks> {
    const { db, probing, last } = this;
    const version = await stampOfChecks(db, checks);
    // A stored query can stop being valid, as when a release takes a name. That must not close the workspace.
    const sound = checks.filter((check) => !faultOf(check));
    // A label leaves the rows as they were, and can change only what a field finds.
    const isSame =
      last?.version === version &&
      (last.rows === rows ||
        (last.rows.length === rows.length &&
          last.rows.every((row, at) => row === rows[at]) &&
          sound.every((check) => fieldsOf(check).length === 0)));
    if (isSame) return last.laid;
    await probing.keep(probesOf(sound), rows);
    const answers = await loadAnswers(db);
    const laid: TableChecks = { checks, answers, outcomes: [], failures: new Map() };
    if (checks.length > 0 || last?.laid.checks.length) for (const row of rows) row.removeChecks();
    let source: CheckSource | undefined;
    for (const check of checks) {
      const failure = faultOf(check)?.message ?? probing.failureOf(planOf(check).probes);
      if (failure) {
        laid.failures.set(check.id, failure);
        continue;
      }
      source ??= sourceOver(rows, datasets, answers, probing);
      const outcome = outcomeOf(check, source);
      takeOutcome(rows, outcome);
      laid.outcomes.push(outcome);
    }
    this.last = { version, rows, laid };
    return laid;
  }
}
