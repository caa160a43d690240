import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { DEFAULT_THRESHOLDS } from "../../src/analysis/thresholds.ts";
import { read } from "../../src/index.ts";
import { analysedDigestOf } from "../../src/query/digest.ts";
import { plainRow } from "../../src/query/plain-row.ts";
import { DEFAULT_SETTINGS } from "../../src/query/settings.ts";
import { rowsOfPacked } from "../../src/query/table/build.ts";
import { packDigests } from "../../src/query/table/packed.ts";
import { withoutDigests } from "../../src/query/table/subset.ts";

test("a block without some digests gives the rows of one that never had them", async () => {
  const digests = [];
  for (const file of ["chat.jsonl", "annotated-v1.jsonl"]) {
    for await (const one of read(readFileSync(new URL(`../fixtures/${file}`, import.meta.url)), { file }))
      digests.push(analysedDigestOf(one, DEFAULT_THRESHOLDS));
  }
  const rows = (packed) => rowsOfPacked([packed], DEFAULT_SETTINGS).map(plainRow);
  for (const dropped of [[0], [1, 2], [0, 1, 2, 3], [digests.length - 1]]) {
    const rest = packDigests(digests.filter((_, at) => !dropped.includes(at)));
    expect(rows(withoutDigests(packDigests(digests), new Set(dropped)))).toEqual(rows(rest));
  }
});
