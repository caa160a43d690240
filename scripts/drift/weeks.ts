/** How often the Overview's week names something: on real chats that are given dates at random, and with a planted rise. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { bisect, cumsum, range, sum } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";
import { Results } from "../../src/analysis/results.ts";
import { read } from "../../src/index.ts";
import { digestOf } from "../../src/query/digest.ts";
import { DEFAULT_SETTINGS } from "../../src/query/settings.ts";
import { buildRows } from "../../src/query/table/build.ts";
import type { Digest } from "../../src/query/table/columns.ts";
import type { TableRow } from "../../src/query/table/table-row.ts";
import { weekFigures } from "../../src/stats/weeks/figures.ts";

const FOLDER = process.argv[2] ?? "../shared/data/chats";
const TRIES = 200;
const DAY = 86_400_000;

const digests: Digest[] = [];
for (const file of readdirSync(FOLDER).filter((name) => name.endsWith(".jsonl"))) {
  for await (const one of read(readFileSync(join(FOLDER, file)), { file })) digests.push(digestOf(new Results(one)));
}
const rows = buildRows(digests, DEFAULT_SETTINGS);
const random = randomLcg(1);
const noise = randomNormal.source(random)(0, 0.5);

/** The rows over three weeks. `leaning` says how much likelier a chat with a finding is to fall on each day. */
function dated(leaning: (day: number) => number): TableRow[] {
  const limits = cumsum(range(21), leaning);
  return rows.map((row) => {
    const day = row.flagged ? bisect(limits, random() * (limits.at(-1) ?? 0)) : Math.floor(random() * 21);
    return Object.create(row, { signal: { value: () => day * DAY } });
  });
}

console.log(`${rows.length} chats, ${sum(rows, ({ flagged }) => Number(flagged))} with a finding`);
for (const [name, leaning] of Object.entries({
  "no change": () => 1,
  "days that swing": () => Math.exp(noise()),
  "three times the odds this week": (day: number) => (day >= 14 ? 3 : 1),
})) {
  const alarms = range(TRIES).filter(() => {
    const { rising = [], overall = [] } = weekFigures(dated(leaning)) ?? {};
    return [...rising, ...overall].some(({ verdict }) => verdict === "rising" || verdict === "new");
  });
  console.log(`${name}: a rise is named in ${alarms.length} of ${TRIES}`);
}
