import type { FileReport } from "../model.ts";
import { unused } from "../names.ts";
import type { Line } from "./format.ts";

/** Runs with no condition are grouped by file, so a restored file must not take the name of one that is here. */
export class FileNames {
  private readonly taken: Set<string>;
  /** By dataset, then by the name in the backup. */
  private readonly changes = new Map<string, Map<string, string>>();

  constructor(stored: FileReport[]) {
    this.taken = new Set(stored.map(({ name }) => name));
  }

  /** Must be called before the dataset's blocks are restored. */
  ofDataset(line: Line<"dataset">): Line<"dataset"> {
    const changes = new Map<string, string>();
    this.changes.set(line.id, changes);
    for (const { name } of line.files.filter(({ fingerprint }) => fingerprint)) {
      const own = unused(name, this.taken);
      this.taken.add(own);
      if (own !== name) changes.set(name, own);
    }
    return { ...line, files: line.files.map((file) => ({ ...file, name: changes.get(file.name) ?? file.name })) };
  }

  ofBlock({ dataset, records }: Line<"block">): Line<"block">["records"] {
    const changes = this.changes.get(dataset) ?? new Map();
    return records.map((record) => ({ ...record, file: renamed(record.file, changes) }));
  }

  /** What the backup says of a file follows it to its new name. */
  ofSettings(settings: Line<"start">["settings"]): Line<"start">["settings"] {
    const changes = new Map([...this.changes.values()].flatMap((own) => [...own]));
    const moved = { ...settings };
    for (const part of ["fileConditions", "fileModels"] as const) {
      const byFile = settings[part];
      if (byFile) moved[part] = new Map([...byFile].map(([file, value]) => [renamed(file, changes), value]));
    }
    return moved;
  }
}

/** A file inside an archive has the archive's name before its own. */
function renamed(file: string, changes: Map<string, string>): string {
  const cut = file.lastIndexOf("/");
  return changes.get(file) ?? (cut < 0 ? file : renamed(file.slice(0, cut), changes) + file.slice(cut));
}
