import { proxyMarker } from "comlink";
import { complete, type Suggestion } from "../../query/grammar/complete.ts";
import { describeCondition } from "../../query/grammar/describe.ts";
import { conditionOf, type ReadQuery, readQuery } from "../../query/grammar/read.ts";
import { Vocabulary } from "../../query/grammar/vocabulary.ts";
import { metadataNames } from "../../query/table/packed.ts";
import type { Scope } from "../model.ts";
import type { WorkspaceTable } from "../table.ts";
import type { Searches, Subject } from "./searches.ts";

interface Source {
  table(): Promise<WorkspaceTable>;
  subject(scope: Scope): Promise<Subject>;
}

/** What the search box asks of the workspace. */
export class Searching {
  readonly [proxyMarker] = true as const;
  private readonly vocabularies = new WeakMap<WorkspaceTable, Vocabulary>();

  constructor(
    private readonly searches: Searches,
    private readonly source: Source,
  ) {}

  /** Starts the workers, so that the first search need not wait for them. */
  async prepare(): Promise<void> {
    this.searches.prepare((await this.source.table()).rows);
  }

  async read(text: string): Promise<ReadQuery> {
    return readQuery(text, await this.vocabulary());
  }

  async describe(expression: string): Promise<string> {
    return describeCondition(conditionOf(expression));
  }

  async complete(text: string, caret: number): Promise<Suggestion[]> {
    return complete(text, caret, await this.vocabulary());
  }

  async advance(scope: Scope, pauseMs: number, untilHit: boolean): Promise<void> {
    return this.searches.advance(await this.source.subject(scope), pauseMs, untilHit);
  }

  /** Waits for the table as earlier questions do, so that it runs after them. */
  async stop({ search }: Scope): Promise<void> {
    await this.source.table();
    this.searches.stop(search);
  }

  private async vocabulary(): Promise<Vocabulary> {
    const table = await this.source.table();
    const known = this.vocabularies.get(table);
    if (known) return known;
    const keys = metadataNames(table.blocks.map(({ digests }) => digests));
    const vocabulary = new Vocabulary(table.rows, table.datasets, keys.sort());
    this.vocabularies.set(table, vocabulary);
    return vocabulary;
  }
}
