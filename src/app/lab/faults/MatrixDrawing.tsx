import type { ReactNode } from "react";
import { amount } from "../../../stats/compare/wording.ts";
import { CONTROL } from "../../../stats/faults/marks.ts";
import type { FaultMatrix } from "../../../stats/faults/matrix.ts";
import { type Cell, Grid as GridChart } from "../../../views/charts/Grid.tsx";
import { useComparePath } from "./compare-path.ts";
import { pickOf, wordsFor } from "./conditions.ts";
import type { Grid, GridCell, GridRow } from "./grid.ts";

export const CHANGES = {
  rose: { sign: "▲", colour: "var(--series-1)", meaning: "Higher than the control" },
  fell: { sign: "▼", colour: "var(--series-0)", meaning: "Lower" },
  spread: { sign: "◆", colour: "var(--series-3)", meaning: "As high, but its runs vary more or less" },
};

interface Props {
  matrix: FaultMatrix;
  grid: Grid;
  opensCompare: boolean;
}

/** Success stands apart, above the signals, and the control to the left of the faults. */
export function MatrixDrawing({ matrix, grid, opensCompare }: Props): ReactNode {
  const comparePath = useComparePath(matrix);
  const conditions = [CONTROL, ...matrix.faults.map(({ condition }) => condition)];
  const rows = [...grid.success, ...grid.signals].map((row, down) => ({
    name: row.label,
    section: row === grid.signals[0] ? "Signals of behaviour" : undefined,
    cells: conditions.map((condition, at): Cell | null => {
      const cell = at === 0 ? controlOf(row) : row.cells[at - 1];
      if (!cell) return null;
      const change = cell.change && CHANGES[cell.change];
      const value = amount(cell.value, row.unit);
      return {
        text: change ? `${change.sign} ${value}` : value,
        tint: change ? { colour: change.colour, opacity: 0.32 } : undefined,
        look: at === 0 ? "control" : change ? "" : "unclear",
        mark: {
          pick: pickOf(matrix, condition),
          to: opensCompare && at > 0 ? comparePath(condition) : undefined,
          lines: [`${wordsFor(condition).label} · ${row.label}: ${value}`, cell.finding, row.explanation],
          // The cells of a column all lead to one place, so Tab stops only at its first.
          minor: down > 0,
        },
      };
    }),
  }));
  const columns = conditions.map((condition) => ({ name: wordsFor(condition).label }));
  return (
    <GridChart label="Faults against signals" columns={columns} rows={rows} rowHeight={26} columnWidth={[98, 150]} />
  );
}

function controlOf({ control }: GridRow): GridCell {
  return { value: control, change: null, p: null, finding: "Every fault is measured against this" };
}
