import { proxyMarker } from "comlink";
import type { Check } from "../../transcript/check.ts";
import { stands } from "../../transcript/label.ts";
import type { Database } from "../database.ts";
import type { WorkspaceTable } from "../table.ts";
import type { Taken } from "./changes.ts";
import type { CheckStatus, Preview, PreviewOrder } from "./preview.ts";
import type { Probing } from "./probing.ts";
import type { Ranking, RankingOrder, Similar, TurnRef } from "./similar.ts";

/** What the screens of checks ask of the workspace. Each part loads on first use. */
export class Checking {
  readonly [proxyMarker] = true as const;
  private similar: Similar | undefined;

  constructor(
    private readonly db: Database,
    private readonly probing: Probing,
    private readonly table: () => Promise<WorkspaceTable>,
  ) {}

  async save(check: Check, isNew: boolean): Promise<void> {
    if (isNew && (await this.db.checks.get(check.id))) throw new Error(`another check has the id ${check.id}.`);
    await (await import("./changes.ts")).putChecks(this.db, [check]);
  }

  async importFile(text: string): Promise<Taken> {
    return (await import("./changes.ts")).importChecks(this.db, text);
  }

  /** Removes a check, and returns how many of its rulings are kept. */
  async remove(id: string): Promise<number> {
    await (await import("./changes.ts")).removeCheck(this.db, id);
    return this.db.labels.filter(({ label }) => label.kind === "mode" && label.mode === id && stands(label)).count();
  }

  async statuses(datasets: string[]): Promise<CheckStatus[]> {
    return (await import("./preview.ts")).statusesOf(await this.table(), datasets);
  }

  async preview(order: PreviewOrder): Promise<Preview> {
    return (await import("./preview.ts")).preview(order, this.db, await this.table(), this.probing);
  }

  async usualTools(datasets: string[]): Promise<{ write?: string; read?: string }> {
    return (await import("./preview.ts")).usualTools(await this.table(), datasets);
  }

  /** By kind: the turns where reviewers saw it. */
  async confirmed(datasets: string[]): Promise<Map<string, TurnRef[]>> {
    return (await import("./similar.ts")).confirmedTurns(await this.table(), datasets);
  }

  async rank(order: RankingOrder): Promise<Ranking> {
    this.similar ??= new (await import("./similar.ts")).Similar(this.db);
    return this.similar.rank(order, await this.table());
  }
}
