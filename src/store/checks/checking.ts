import { proxyMarker } from "comlink";
import type { Check } from "../../transcript/check.ts";
import type { Database } from "../database.ts";
import type { WorkspaceTable } from "../table.ts";
import type { Taken } from "./changes.ts";
import type { CheckStatus, Preview, PreviewOrder } from "./preview.ts";
import type { Probing } from "./probing.ts";
import type { Ranking, RankingOrder, Similar } from "./similar.ts";

/** What the screens of checks ask of the workspace. Each part loads on first use. */
export class Checking {
  readonly [proxyMarker] = true as const;
  private similar: Similar | undefined;

  constructor(
    private readonly db: Database,
    private readonly probing: Probing,
    private readonly table: () => Promise<WorkspaceTable>,
  ) {}

  async save(check: Check): Promise<Taken> {
    return (await import("./changes.ts")).putChecks(this.db, [check]);
  }

  async importFile(text: string): Promise<Taken> {
    return (await import("./changes.ts")).importChecks(this.db, text);
  }

  async remove(id: string): Promise<void> {
    return (await import("./changes.ts")).removeCheck(this.db, id);
  }

  async statuses(datasets: string[]): Promise<CheckStatus[]> {
    return (await import("./preview.ts")).statusesOf(await this.table(), datasets);
  }

  async preview(order: PreviewOrder): Promise<Preview> {
    return (await import("./preview.ts")).preview(order, this.db, await this.table(), this.probing);
  }

  async rank(order: RankingOrder): Promise<Ranking> {
    this.similar ??= new (await import("./similar.ts")).Similar(this.db);
    return this.similar.rank(order, await this.table());
  }
}
