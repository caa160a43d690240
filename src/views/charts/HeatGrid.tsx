import { max } from "d3-array";
import type { ReactNode } from "react";
import { kindNamed } from "../../analysis/kinds/registry.ts";
import { AXES } from "../../query/axes.ts";
import { shownValue } from "../../query/fields.ts";
import { type Heatmap, UNCERTAIN_BELOW } from "../../stats/heatmap.ts";
import { count, interval, percent } from "../../stats/wording.ts";
import { KindIcon, kindColour } from "../kinds.tsx";
import { type Cell, Grid } from "./Grid.tsx";

/** Full colour goes to the highest sure rate, but never to less than this, so that a clean dataset looks clean. */
const MIN_SCALE = 0.25;
/** Never so strong that the figure on it is hard to read. */
const STRONGEST = 0.62;

/** The conversation runs from left to right. A field's values run down the side, where long names fit. */
export function HeatGrid({ data, isEstimate = false }: { data: Heatmap; isEstimate?: boolean }): ReactNode {
  const { axis, label, unit, columns, kinds } = data;
  const highest = max(
    kinds.flatMap(({ cells }) => cells),
    (one) => (one.uncertain ? 0 : one.rate?.value),
  );
  const scale = Math.max(MIN_SCALE, highest ?? 0);
  const rows = kinds.map(({ kind, cells }) => ({
    name: kindNamed(kind).title,
    icon: <KindIcon kind={kind} />,
    cells: cells.map(({ column, flagged, applicable, rate, uncertain, pick }): Cell | null => {
      if (!rate) return null;
      // The root keeps a rare failure visible beside a common one.
      const opacity = STRONGEST * Math.sqrt(Math.min(1, rate.value / scale)) * (uncertain ? 0.4 : 1);
      const lines = [
        `${kindNamed(kind).title} · ${label}: ${shownValue(column)}`,
        isEstimate
          ? `Estimate: ${percent(rate.value)} of ${unit}`
          : `${percent(rate.value)}: ${count(flagged)} of ${count(applicable)} ${unit}`,
        `95% interval: ${interval(rate)}`,
      ];
      return {
        text: (isEstimate ? "≈ " : "") + percent(rate.value),
        count: isEstimate
          ? `${Math.floor(100 * (rate.low ?? 0))}–${Math.ceil(100 * (rate.high ?? 1))}%`
          : `of ${count(applicable)}`,
        tint: { colour: kindColour(kind), opacity },
        look: uncertain ? "uncertain" : "",
        mark: { pick, lines },
      };
    }),
  }));
  const values = columns.map((column, at) => ({
    name: shownValue(column),
    cells: rows.map(({ cells }) => cells[at] ?? null),
  }));
  const title = `Heatmap by ${label}`;
  return (
    <>
      {AXES.has(axis) ? (
        <Grid
          label={title}
          corner={label.split(" ")[0]}
          columns={values}
          rows={rows}
          rowHeight={44}
          columnWidth={[54, 140]}
        />
      ) : (
        <Grid label={title} columns={rows} rows={values} rowHeight={30} columnWidth={[168, 400]} />
      )}
      <div className="legend">
        <span>
          <span className="swatch outline" />
          Dashed: {isEstimate ? `too few ${unit} seen yet` : `fewer than ${UNCERTAIN_BELOW} ${unit}`}, so uncertain
        </span>
        <span>– {isEstimate ? "It has not applied there yet" : "It cannot occur there"}</span>
      </div>
    </>
  );
}
