import { tryParseJson } from "../../formats/json/parse.ts";
import { counted } from "../../stats/wording.ts";
import { ask } from "../../store/client.ts";
import { openingOf } from "../../store/files.ts";
import type { ImportFile } from "../../store/model.ts";
import { describeFailure, showNotice } from "../state/notices.ts";
import { announceChange } from "../state/queries.ts";

const OPENING_BYTES = 200;

/** A record can open with a field of this name too, but has a conversation beside it. A broken file goes by its name. */
export async function isChecksFile(file: ImportFile): Promise<boolean> {
  if (!file.name.endsWith(".json")) return false;
  const opening = await openingOf(file, OPENING_BYTES);
  if (!/^\s*\{[^{[]*"checks"\s*:\s*\[/.test(opening)) return false;
  const parsed = tryParseJson(await file.blob.text());
  return !parsed || Object.values(parsed).filter((value) => typeof value === "object").length === 1;
}

/** Says what came of it, and gives whether it was taken. */
export async function importChecks({ name, blob }: ImportFile): Promise<boolean> {
  try {
    const text = await blob.text();
    const { added, replaced } = await ask((workspace) => workspace.checking.importFile(text));
    showNotice({ kind: "info", text: `Running the checks of ${name}…` });
    await announceChange();
    const also = replaced.length > 0 ? `, and replaced ${counted(replaced.length, "check")} of the same id` : "";
    const earlier = { name: "this browser", blob: new Blob([JSON.stringify({ checks: replaced })]) };
    const action = also ? { label: "Put the earlier wording back", run: () => importChecks(earlier) } : undefined;
    showNotice({ kind: "info", text: `Added ${counted(added, "check")} from ${name}${also}.`, action });
    return true;
  } catch (error) {
    showNotice({ kind: "error", text: `No check was imported. ${name}: ${describeFailure(error)}` });
    return false;
  }
}
