import { sum } from "d3-array";
import { fingerprintOf } from "../formats/copies.ts";
import { described } from "../query/table/row-table.ts";
import { SMALL_TABLE } from "./background.ts";
import type { Database } from "./database.ts";
import { lastRevision } from "./digests.ts";
import type { Dataset, Preferences } from "./model.ts";
import type { TableLoader } from "./table.ts";
import type { Scope } from "./workspace.ts";

/** A hash of all that a table is made from, without reading its digests. Null where no answer is worth keeping. */
export async function basisOf(db: Database, datasets: Dataset[], preferences: Preferences): Promise<string | null> {
  const isSettled = datasets.every(({ state, stamp }) => state === "ready" && stamp.thresholds !== null);
  if (!isSettled || sum(datasets, ({ conversations }) => conversations) <= SMALL_TABLE) return null;
  const parts = await Promise.all([
    ...datasets.map(({ id }) => lastRevision(db, id)),
    db.labels.toArray(),
    db.verdicts.count(),
    db.verdicts.orderBy("judgedAt").last(),
  ]);
  // A script's address holds the hash of its build, and another build may word or compute an answer otherwise.
  return fingerprintOf([new TextEncoder().encode(described([import.meta.url, datasets, preferences, parts]))]);
}

/** The page is drawn first, with no rival for the processor. */
const LOAD_AFTER_MS = 300;

/** A large table takes seconds to load, so the answers that drew the Overview are kept for the next visit. */
export class KeptAnswers {
  constructor(
    private readonly db: Database,
    private readonly loader: TableLoader,
  ) {}

  /** A visit most often starts with no filter, so a filtered answer is not kept. */
  async answer<Answer>(name: string, question: Partial<Scope>, compute: () => Promise<Answer>): Promise<Answer> {
    const { db, loader } = this;
    const { dataset: _, ...others } = question.filter ?? {};
    const basis = question.search || Object.keys(others).length > 0 ? null : await loader.basis();
    if (basis === null) return compute();
    const id = basis + described([name, question]);
    const kept = await db.answers.get(id);
    if (kept) {
      // If it fails, so will the next question, which shows it.
      setTimeout(() => loader.current().catch(() => {}), LOAD_AFTER_MS);
      return kept.answer as Answer;
    }
    const answer = await compute();
    // With a full store it is only computed again.
    if ((await loader.basis()) === basis) this.keep(basis, id, answer).catch(() => {});
    return answer;
  }

  private keep(basis: string, id: string, answer: unknown): Promise<void> {
    const { answers } = this.db;
    return this.db.transaction("rw", answers, async () => {
      const ids = await answers.toCollection().primaryKeys();
      await answers.bulkDelete(ids.filter((other) => !other.startsWith(basis)));
      await answers.put({ id, answer });
    });
  }
}
