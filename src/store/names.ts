import { unused } from "../transcript/merge-labels.ts";
import type { Database } from "./database.ts";

export { unused };

export async function unusedDatasetName(db: Database, name: string, replaced?: string): Promise<string> {
  const others = await db.datasets.filter(({ id }) => id !== replaced).toArray();
  return unused(name, new Set(others.map((other) => other.name)));
}
