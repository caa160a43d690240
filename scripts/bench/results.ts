import { existsSync, readFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { writeWhole } from "../../src/cli/output.ts";
import type { Column } from "./figures.ts";

/** The figures so far. With a file, those of earlier runs too, and each new one is saved at once. */
export class Results {
  readonly machine: string = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`;
  readonly columns: Column[] = [];

  constructor(private readonly file?: string) {
    if (!file || !existsSync(file)) return;
    const { machine, columns } = JSON.parse(readFileSync(file, "utf8"));
    [this.machine, this.columns] = [machine, columns];
  }

  /** A column for new figures, which replace the earlier ones of the same name. */
  column(about: Omit<Column, "figures">): Column {
    const kept = this.columns.find(({ name }) => name === about.name) ?? { ...about, figures: {} };
    if (!this.columns.includes(kept)) this.columns.push(kept);
    const column: Column = {
      ...about,
      figures: {},
      onChange: () => {
        Object.assign(kept.figures, column.figures);
        const { machine, columns } = this;
        if (this.file) writeWhole(this.file, `${JSON.stringify({ machine, columns }, null, 2)}\n`);
      },
    };
    return column;
  }
}
