/** Times the comparison and the timeline on synthetic rows: a file's runs, copied under new task ids. */

import { createReadStream } from "node:fs";
import { range } from "d3-array";
import { DEFAULT_THRESHOLDS } from "../../src/analysis/thresholds.ts";
import { read } from "../../src/index.ts";
import { analysedDigestOf } from "../../src/query/digest.ts";
import { DEFAULT_SETTINGS } from "../../src/query/settings.ts";
import { rowsOfPacked } from "../../src/query/table/build.ts";
import type { Digest } from "../../src/query/table/columns.ts";
import { packDigests } from "../../src/query/table/packed.ts";
import { compare } from "../../src/stats/compare/compare.ts";
import { timelineOf } from "../../src/stats/compare/timeline/timeline.ts";

const FOLDER = "../shared/data/formats/tau2-bench/airline-50";
const EACH_SIDE = 100_000;

async function digestsIn(file: string): Promise<Digest[]> {
  const digests: Digest[] = [];
  for await (const one of read(createReadStream(file), { file }))
    digests.push(analysedDigestOf(one, DEFAULT_THRESHOLDS));
  return digests;
}

function time(name: string, work: () => unknown): void {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  work();
  const { user, system } = process.cpuUsage(usage);
  console.log(
    `${name}: ${((performance.now() - start) / 1e3).toFixed(1)} s, ${((user + system) / 1e6).toFixed(1)} s of CPU`,
  );
}

const sides = [await digestsIn(`${FOLDER}/claude-sonnet-4-5.json`), await digestsIn(`${FOLDER}/claude-opus-4-6.json`)];
for (const instructions of [1000, EACH_SIDE]) {
  const all: Digest[] = [];
  for (const at of range(2 * EACH_SIDE)) {
    const digests = sides[Math.floor(at / EACH_SIDE)] ?? [];
    const digest = digests[at % digests.length];
    if (!digest) continue;
    const signals = { ...digest.signals, startedAt: at * 60_000 };
    all.push({ ...digest, key: `run ${at}`, taskId: String(at % instructions), signals });
  }
  const rows = rowsOfPacked(
    range(0, all.length, 500).map((at) => packDigests(all.slice(at, at + 500))),
    DEFAULT_SETTINGS,
  );
  time(`Comparison, ${instructions} instructions`, () => compare(rows.slice(0, EACH_SIDE), rows.slice(EACH_SIDE)));
  time(`Timeline, ${instructions} instructions`, () => timelineOf(rows));
}
