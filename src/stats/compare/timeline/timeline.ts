import { extent, range } from "d3-array";
import type { Row } from "../../../query/rows.ts";
import { valuesOf } from "../design.ts";
import { average } from "../inference/sample.ts";
import type { Bin, Timeline } from "../result.ts";
import { type Run, runOf } from "../runs.ts";
import { judgeDeclaredScope } from "../scope.ts";
import { allSignals } from "../signals.ts";
import { aliasesOf } from "./aliases.ts";
import { changePoints } from "./change-points.ts";
import { modelAlerts } from "./model-alerts.ts";

const MOST_BINS = 48;
const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];
const STEPS = [
  ...[1, 5, 15].map((seconds) => seconds * SECOND),
  ...[1, 5, 15].map((minutes) => minutes * MINUTE),
  ...[1, 3, 6, 12].map((hours) => hours * HOUR),
  ...[1, 2, 7, 14, 28, 91].map((days) => days * DAY),
];

function binsOver(first: number, last: number): Bin[] {
  const least = (last - first) / (MOST_BINS - 1);
  const step = STEPS.find((one) => one >= least) ?? Math.ceil(least / DAY) * DAY;
  return range(Math.floor(first / step), Math.floor(last / step) + 1).map((at) => ({
    from: at * step,
    to: (at + 1) * step,
  }));
}

function startOf({ signals }: Run): number {
  return signals.startedAt ?? 0;
}

/** The signals over time, with the places where their level, the answering model or its fingerprint changed. */
export function timelineOf(rows: Row[]): Timeline {
  const runs = rows.map(runOf);
  const dated = runs.filter(({ signals }) => signals.startedAt !== null).sort((a, b) => startOf(a) - startOf(b));
  for (const run of dated) judgeDeclaredScope(run);
  const [first, last] = extent(dated, startOf);
  const bins = first === undefined ? [] : binsOver(first, last);
  const binned = bins.map((): Run[] => []);
  let at = 0;
  for (const run of dated) {
    while (startOf(run) >= (bins[at]?.to ?? Infinity)) at++;
    binned[at]?.push(run);
  }

  const tracks = allSignals()
    .map((signal) => ({ signal, values: binned.map((own) => valuesOf(own, signal.of)) }))
    .filter(({ values }) => values.some(({ length }) => length > 0));
  const changes = changePoints(binned, tracks);
  return {
    undated: runs.length - dated.length,
    bins: bins.map((bin, at) => ({ ...bin, conversations: binned[at]?.length ?? 0 })),
    series: tracks.map(({ signal, values }, track) => ({
      name: signal.name,
      means: values.map((own) => (own.length > 0 ? average(own) : null)),
      runs: values.map(({ length }) => length),
      changes: (changes[track] ?? []).map((change) => ({ ...change, at: bins[change.bin]?.from ?? 0 })),
    })),
    alerts: modelAlerts(dated),
    aliases: aliasesOf(runs),
  };
}
