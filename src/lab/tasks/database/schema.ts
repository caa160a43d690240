// Rebuilds an instruction's tables from their column names and types. Views are not rebuilt.

import { type Token, tokensOf } from "./tokens.ts";

export interface Column {
  name: string;
  type: string;
  /** The table and column that it refers to. With no column, that table's key. */
  parent?: { table: string; column: string | undefined };
}

export interface Table {
  name: string;
  columns: Column[];
  /** Sets of columns whose values no two rows share. The primary key, if any, is first. */
  keys: Column[][];
}

const CONSTRAINT = /^(primary|unique|foreign|check|constraint)$/;

export function named<T extends { name: string }>(list: T[], name: string | undefined): T | undefined {
  return list.find((one) => one.name.toLowerCase() === name?.toLowerCase());
}

/**
 * Reads more than SQLite does: Spider's schemas repeat PRIMARY KEY on each column of a compound key, leave names like
 * `18_49_Share` and `Ratings_(millions)` unquoted, and create SQLite's own tables.
 */
export function readSchema(schema: string): Table[] {
  return split(tokensOf(schema), ";", 0).flatMap((statement) => {
    const open = statement.findIndex(({ key }) => key === "(");
    const name = statement[open - 1]?.text;
    const isTable = statement[0]?.key === "create" && statement.slice(1, 3).some(({ key }) => key === "table");
    if (!isTable || !name || /^sqlite_/i.test(name)) return [];
    const body = statement.filter(({ depth }) => depth > 0);
    return readTable(name, split(body, ",", 1), schema);
  });
}

function readTable(name: string, definitions: Token[][], schema: string): Table {
  const columns: Column[] = [];
  const primary = new Set<Column>();
  const unique: Column[][] = [];
  for (const tokens of definitions) {
    const has = (word: string): boolean => tokens.some(({ key }) => key === word);
    const own = CONSTRAINT.test(tokens[0]?.key ?? "") ? null : readColumn(tokens, schema);
    if (own) columns.push(own);
    const subjects = own ? [own] : bracketed(tokens).flatMap((one) => named(columns, one) ?? []);
    if (has("primary")) for (const column of subjects) primary.add(column);
    if (has("unique")) unique.push(subjects);
    if (!has("references")) continue;
    const [table, ...rest] = tokens.slice(tokens.findIndex(({ key }) => key === "references") + 1);
    for (const [at, column] of subjects.entries()) {
      column.parent = { table: table?.text ?? "", column: rest[0]?.key === "(" ? bracketed(rest)[at] : undefined };
    }
  }
  return { name, columns, keys: [[...primary], ...unique].filter((key) => key.length > 0) };
}

function readColumn(tokens: Token[], schema: string): Column | null {
  const [first] = tokens;
  if (!first) return null;
  const gap = tokens.findIndex((token, at) => token.end !== tokens[at + 1]?.start);
  const isBare = first.kind === "word" || first.kind === "number";
  const type = tokens[isBare ? gap + 1 : 1];
  return {
    name: isBare ? schema.slice(first.start, tokens[gap]?.end) : first.text,
    type: type?.kind === "word" && !/^(not|null|default|references|primary|unique)$/.test(type.key) ? type.text : "",
  };
}

function bracketed(tokens: Token[]): string[] {
  const [open, close] = ["(", ")"].map((bracket) => tokens.findIndex(({ key }) => key === bracket));
  return tokens.slice(open, close).flatMap(({ kind, text }) => (kind === "symbol" ? [] : text));
}

function split(tokens: Token[], separator: string, depth: number): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.key === separator && token.depth === depth) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}

export function quotedName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** Without its constraints, which make no difference to a query. */
export function creationOf({ name, columns }: Table): string {
  return `CREATE TABLE ${quotedName(name)} (${columns.map((one) => `${quotedName(one.name)} ${one.type}`).join(", ")})`;
}
