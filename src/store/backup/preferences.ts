import { described } from "../../query/table/row-table.ts";
import type { Database } from "../database.ts";
import type { PreferencesChange } from "../model.ts";
import { loadPreferences, savePreferences } from "../preferences.ts";

/**
 * Takes the preferences of a backup that change nothing the user has here: names for more models and files, and in an
 * empty workspace whatever was not set. Gives the others, for the user to ask for.
 */
export async function takePreferences(
  db: Database,
  theirs: PreferencesChange,
  isEmpty: boolean,
): Promise<PreferencesChange | null> {
  const [current, chosen] = [await loadPreferences(db), await db.preferences.get("workspace")];
  const taken = { settings: {}, thresholds: {} };
  const untaken = { settings: {}, thresholds: {} };
  for (const part of ["settings", "thresholds"] as const) {
    for (const [name, value] of Object.entries(theirs[part] ?? {})) {
      const own: unknown = Reflect.get(current[part], name);
      if (value instanceof Map && own instanceof Map) {
        const kept = new Map([...value, ...own]);
        Reflect.set(taken[part], name, kept);
        const differs = [...value].some(([key, named]) => described(kept.get(key)) !== described(named));
        if (differs) Reflect.set(untaken[part], name, new Map([...own, ...value]));
      } else if (described(value) !== described(own)) {
        Reflect.set((isEmpty && !(name in (chosen?.[part] ?? {})) ? taken : untaken)[part], name, value);
      }
    }
  }
  await savePreferences(db, taken);
  return Object.keys({ ...untaken.settings, ...untaken.thresholds }).length > 0 ? untaken : null;
}
