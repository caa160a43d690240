import { turnIndexOf } from "../query/table/turn-index.ts";
import type { BackgroundFigures } from "./background.ts";
import type { WorkspaceTable } from "./table.ts";
import { pause } from "./watched.ts";

/** A table that is replaced sooner is not prepared. */
const QUIET_MS = 500;
/** A smaller one takes little time when it is asked, and so need not start a second worker at every visit. */
const FEWEST_PREPARED = 10_000;
const SLICE_MS = 8;

/** Works out, between questions, what the first filter or regrouping of a large table would otherwise wait for. */
export class Preparing {
  private latest: WorkspaceTable | undefined;
  private readonly placing = new WeakMap<WorkspaceTable, Promise<void>>();

  constructor(private readonly background: BackgroundFigures) {}

  /** A failure is ignored, since the question that needs the work then does it, and reports its own. */
  start(table: WorkspaceTable): void {
    this.latest = table;
    const isSettled = table.datasets.every(
      ({ state, watched, stamp }) => state === "ready" && !watched && stamp.thresholds,
    );
    if (isSettled && table.rows.length >= FEWEST_PREPARED) this.prepare(table).catch(() => {});
  }

  /** Settles once `topic` can be read without holding up this thread, where a second one can see to that. */
  async topics(table: WorkspaceTable): Promise<void> {
    const ranks = table.rows[0]?.block.ranks;
    if (!ranks || ranks.hasTopics || table !== this.latest || !this.background.serves(table.rows.length)) return;
    const placing =
      this.placing.get(table) ??
      this.background
        .topics(table, () => table === this.latest)
        .then((placed) => void (placed && ranks.takeTopics(table.rows, placed)));
    this.placing.set(table, placing);
    await placing.catch(() => {});
  }

  private async prepare(table: WorkspaceTable): Promise<void> {
    await pause(QUIET_MS);
    void this.topics(table);
    let due = 0;
    for (let at = 0, row = table.rows[0]; row && table === this.latest; row = table.rows[at]) {
      for (const unit of ["turns", "steps"] as const) turnIndexOf(row.block).flagged(unit);
      for (const own of row.block.rows) own.block.ranks.riskOf(own);
      at += row.block.rows.length;
      if (performance.now() < due) continue;
      await pause();
      due = performance.now() + SLICE_MS;
    }
  }
}
