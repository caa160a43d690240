import { cumsum, rollup, sort } from "d3-array";
import { learnTerms, likenessOf, termsOfTurn } from "../../analysis/topics/likeness.ts";
import { Terms } from "../../analysis/topics/terms.ts";
import { detectionsOf } from "../../query/checks/probes.ts";
import { groupBy, hashPrefix } from "../../query/grouping.ts";
import { rulingsOf } from "../../query/reviews.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import type { Likeness } from "../../transcript/check.ts";
import type { Conversation } from "../../transcript/conversation.ts";
import type { Explanation } from "../../transcript/finding.ts";
import { splitTurns } from "../../transcript/turns.ts";
import { conversationAt, conversationFrom, recordsOf } from "../blocks.ts";
import type { Database } from "../database.ts";
import { addressOf, type WorkspaceTable } from "../table.ts";
import { inDatasets } from "./preview.ts";

export interface TurnRef {
  key: string;
  turn: number;
}

export interface RankingOrder {
  alike: TurnRef[];
  unlike: TurnRef[];
  datasets: string[];
}

export interface RankedTurn extends TurnRef, Explanation {
  title: string;
  likeness: number;
  /** How many of the turns that were read are at least as alike. */
  asAlike: number;
}

export interface Ranking {
  terms: Likeness["terms"];
  /** The weightiest terms, as words. */
  words: string[];
  alike: RankedTurn[];
  /** Without the marked ones, the most alike first. */
  ranked: RankedTurn[];
  read: { conversations: number; of: number };
}

/** Turns are ranked in whole blocks of about this many conversations. A saved check then reads them all. */
const SAMPLE_SIZE = 2000;
const MOST_RANKED = 60;
const MOST_WORDS = 8;

interface ReadTurn extends TurnRef {
  terms: string[];
}

/** Ranks turns by how much they share with some marked ones. It keeps the terms of the turns that it has read. */
export class Similar {
  private readonly terms = new Terms();
  private readonly words = new Map<string, string>();
  private readonly byKey = new Map<string, ReadTurn[]>();

  constructor(private readonly db: Database) {}

  async rank({ alike, unlike, datasets }: RankingOrder, table: WorkspaceTable): Promise<Ranking> {
    const rows = inDatasets(table.rows, datasets).filter(({ isCopy }) => !isCopy);
    const sample = sampleOf(rows);
    await this.read([...sample, ...[...alike, ...unlike].flatMap(({ key }) => table.find(key) ?? [])]);
    const turnsAt = (refs: TurnRef[]): ReadTurn[] =>
      refs.flatMap(({ key, turn }) => this.byKey.get(key)?.[turn - 1] ?? []);
    const [own, others] = [turnsAt(alike), turnsAt(unlike)];
    const all = sample.flatMap(({ key }) => this.byKey.get(key) ?? []);
    const termsOf = (turns: ReadTurn[]): string[][] => turns.map(({ terms }) => terms);
    const terms = learnTerms(termsOf(own), termsOf(others), termsOf(all));
    const weights = new Map(Object.entries(terms));
    const scored = (turn: ReadTurn) => ({ turn, likeness: likenessOf(turn.terms, weights) });
    const best = sort(all.map(scored), ({ likeness }) => -likeness).filter(({ likeness }) => likeness > 0);
    const probe = { type: "like", terms, least: 0 } as const;
    const shown = async ({ turn: { key, turn }, likeness }: ReturnType<typeof scored>): Promise<RankedTurn> => {
      const row = table.find(key);
      const conversation = row && (await conversationAt(this.db, addressOf(row)))?.conversation;
      const { reason = "", evidence = [] } =
        (conversation && detectionsOf(probe, conversation)?.[turn - 1]?.explain()) ?? {};
      const asAlike = best.findLastIndex((other) => other.likeness >= likeness) + 1;
      return { key, turn, title: row?.title ?? "", likeness, asAlike, reason, evidence };
    };
    const unmarked = best.filter(({ turn }) => !own.includes(turn) && !others.includes(turn));
    return {
      terms,
      words: sort(weights, ([, weight]) => -weight)
        .slice(0, MOST_WORDS)
        .map(([term]) => this.words.get(term) ?? term),
      alike: await Promise.all(own.map(scored).map(shown)),
      ranked: await Promise.all(unmarked.slice(0, MOST_RANKED).map(shown)),
      read: { conversations: sample.length, of: rows.length },
    };
  }

  private async read(rows: TableRow[]): Promise<void> {
    const unread = rows.filter(({ key }) => !this.byKey.has(key));
    for (const [{ dataset, index }, own] of groupBy(unread, ({ block }) => block)) {
      const block = await this.db.blocks.get([dataset, index]);
      const records = block ? await recordsOf(block) : [];
      for (const { record, text } of own.flatMap(({ at }) => records[at] ?? []))
        this.take(await conversationFrom(record, text));
    }
  }

  private take({ key, messages }: Conversation): void {
    const turns = splitTurns(messages).turns.map((turn) => {
      const own = termsOfTurn(turn, this.terms);
      for (const [term, word] of own) if (!this.words.has(term)) this.words.set(term, word);
      return { key, turn: turn.index, terms: [...own.keys()] };
    });
    this.byKey.set(key, turns);
  }
}

function sampleOf(rows: TableRow[]): TableRow[] {
  const blocks = sort(groupBy(rows, ({ block }) => block).values(), ([{ key }]) => hashPrefix(key));
  const before = cumsum([0, ...blocks.map(({ length }) => length)]);
  return blocks.filter((_, at) => (before[at] ?? 0) < SAMPLE_SIZE).flat();
}

export function confirmedTurns({ rows }: WorkspaceTable, datasets: string[]): Map<string, TurnRef[]> {
  const confirmed = inDatasets(rows, datasets).flatMap(({ key, labels, isCopy }) =>
    isCopy ? [] : rulingsOf(labels).flatMap(({ kind, turn, present }) => (present ? { kind, key, turn } : [])),
  );
  return new Map(
    rollup(
      confirmed,
      (own) => own.map(({ key, turn }) => ({ key, turn })),
      ({ kind }) => kind,
    ),
  );
}
