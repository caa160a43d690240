import { described } from "../query/table/row-table.ts";
import type { Database } from "./database.ts";
import type { Scope } from "./model.ts";
import type { TableLoader } from "./table.ts";

/** A delay that lets the page be drawn before the table loads. */
const LOAD_AFTER_MS = 300;

/** A large table takes seconds to load, so the answers that drew the Overview are kept for the next visit. */
export class AnswerCache {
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
      // A failed load is ignored here. The next question fails in the same way, and reports it.
      setTimeout(() => loader.current().catch(() => {}), LOAD_AFTER_MS);
      return kept.answer as Answer;
    }
    const answer = await compute();
    // A failed write is ignored, since the answer can be computed again.
    this.keep(basis, id, answer).catch(() => {});
    return answer;
  }

  private async keep(basis: string, id: string, answer: unknown): Promise<void> {
    if ((await this.loader.basis()) !== basis) return;
    const { answers } = this.db;
    return this.db.transaction("rw", answers, async () => {
      const ids = await answers.toCollection().primaryKeys();
      await answers.bulkDelete(ids.filter((other) => !other.startsWith(basis)));
      await answers.put({ id, answer });
    });
  }
}
