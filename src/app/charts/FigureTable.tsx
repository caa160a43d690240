import type { ReactNode } from "react";
import { Explained } from "../ui/Explained.tsx";
import { PickLink, type Selection } from "./MarkLink.tsx";

export interface Column {
  name: string;
  /** Makes it a column of numbers. The CSV holds them unrounded. */
  format?(value: number): string;
}

/** A chart's numbers. */
export interface Figures {
  columns: Column[];
  rows: (Partial<Selection> & { cells: (string | number | null)[] })[];
}

export function FigureTable({ figures: { columns, rows }, label }: { figures: Figures; label: string }): ReactNode {
  return (
    <section className="figure-table" tabIndex={0} aria-label={`${label}, as a table`}>
      <table className="table">
        <thead>
          <tr>
            {columns.map(({ name, format }) => (
              <th key={name} className={format && "number"}>
                <Explained>{name}</Explained>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ cells, pick, within }) => (
            <tr key={JSON.stringify([cells, pick])}>
              {columns.map(({ name, format }, at) => {
                const cell = cells[at] ?? "–";
                const text = typeof cell === "number" && format ? format(cell) : cell;
                return (
                  <td key={name} className={format && "number"}>
                    {at === 0 && pick ? (
                      <PickLink pick={pick} within={within}>
                        {text}
                      </PickLink>
                    ) : (
                      text
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
