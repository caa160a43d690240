import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { analyse } from "../../src/analysis/analyse.ts";
import { readRecords } from "../data.ts";
import { flagged } from "./chat.ts";

/** Cases that the rules get wrong. Each is expected to fail, so that mending one shows. */
const KNOWN_MISSES = new Set(["e011", "e015", "e046", "n017", "n037", "n051", "q024", "q028", "q037", "s021"]);

describe.each(["modes.jsonl", "development-pairs.jsonl"])("failures and near misses in %s", (file) => {
  const lines = readFileSync(new URL(`fixtures/${file}`, import.meta.url), "utf8")
    .trim()
    .split("\n");
  for (const { expect: wanted, ...record } of lines.map((line) => JSON.parse(line))) {
    (KNOWN_MISSES.has(record.id) ? it.fails : it)(`${record.id}: ${wanted.why}`, async () => {
      const { conversations } = await readRecords([record]);
      const turns = flagged(analyse(conversations[0]), wanted.mode);
      if (wanted.turns.length === 0) expect(turns).toEqual([]);
      else expect(turns.filter((turn) => wanted.turns.includes(turn))).not.toEqual([]);
    });
  }
});
