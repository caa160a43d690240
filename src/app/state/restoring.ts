import { countOf } from "../../query/grouping.ts";
import { counted, describeSettlement } from "../../stats/wording.ts";
import { runJob } from "../../store/client.ts";
import { openingOf } from "../../store/files.ts";
import type { ImportFile, PreferencesChange } from "../../store/model.ts";
import { describeFailure, showNotice } from "./notices.ts";
import { announceChange, change } from "./queries.ts";

const OPENING_BYTES = 64;

export async function isBackup(file: ImportFile): Promise<boolean> {
  return /^\s*\{\s*"turnscopeBackup"\s*:/.test(await openingOf(file, OPENING_BYTES));
}

/** Says what came of it, and gives whether it was restored. */
export async function restoreBackup(file: ImportFile): Promise<boolean> {
  try {
    const { conversations, labels, checks, untaken, ...settlement } = await runJob(
      (jobs) => jobs.restore(file),
      new AbortController().signal,
    );
    await announceChange();
    const [added = 0, differing = 0] = ["added", "differs"].map((state) => countOf(checks, (one) => one === state));
    const text = [
      `Restored ${counted(conversations, "conversation")} and ${counted(labels, "label")} that were not here.`,
      ...(added > 0 ? [`Added ${counted(added, "check")}.`] : []),
      ...(differing > 0 ? [`Kept your own wording of ${counted(differing, "check")}.`] : []),
      ...describeSettlement(settlement),
      ...(untaken ? ["Your settings differ from the backup's, and were kept."] : []),
    ].join(" ");
    const action = untaken ? { label: "Use the backup's settings", run: () => takeSettings(untaken) } : undefined;
    showNotice({ kind: "info", text, action });
    return true;
  } catch (error) {
    showNotice({ kind: "error", text: `Nothing was restored. ${describeFailure(error)}` });
    return false;
  }
}

function takeSettings(preferences: PreferencesChange): Promise<void> {
  return change(async (workspace) => {
    await workspace.save(preferences);
    showNotice({ kind: "info", text: "The backup's settings are in use." });
  });
}
