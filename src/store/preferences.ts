import { kindVersions } from "../analysis/kinds/registry.ts";
import { DEFAULT_THRESHOLDS, type Thresholds } from "../analysis/thresholds.ts";
import { ANALYSIS_VERSION } from "../analysis/version.ts";
import { DEFAULT_SETTINGS } from "../query/settings.ts";
import type { Database } from "./database.ts";
import type { Preferences, PreferencesChange, Stamp } from "./model.ts";

/** Stored values override the defaults, so a preference added later needs no migration. */
export async function loadPreferences(db: Database): Promise<Preferences> {
  const stored = await db.preferences.get("workspace");
  return {
    settings: { ...DEFAULT_SETTINGS, ...stored?.settings },
    thresholds: { ...DEFAULT_THRESHOLDS, ...stored?.thresholds },
  };
}

export async function savePreferences(db: Database, change: PreferencesChange): Promise<void> {
  await db.transaction("rw", db.preferences, async () => {
    const stored = await db.preferences.get("workspace");
    const settings = { ...stored?.settings, ...change.settings };
    await db.preferences.put({
      id: "workspace",
      settings,
      thresholds: { ...stored?.thresholds, ...change.thresholds },
    });
  });
}

export function stampFor(thresholds: Thresholds): Stamp {
  return { version: ANALYSIS_VERSION, thresholds, kinds: kindVersions() };
}

export function isCurrent(stamp: Stamp, thresholds: Thresholds): boolean {
  return JSON.stringify(stamp) === JSON.stringify(stampFor(thresholds));
}

/** Two releases that each redid the other's analysis would never end, so the older one gives way. */
export function isNewer({ stamp }: { stamp: Stamp }): boolean {
  const own = kindVersions();
  const hasNewerKind = Object.entries(stamp.kinds ?? {}).some(([id, version]) => version > (own[id] ?? version));
  return stamp.version > ANALYSIS_VERSION || hasNewerKind;
}
