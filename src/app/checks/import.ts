import { counted } from "../../stats/wording.ts";
import { ask } from "../../store/client.ts";
import type { ImportFile } from "../../store/model.ts";
import { describeFailure, showNotice } from "../state/notices.ts";
import { announceChange } from "../state/queries.ts";

const LARGEST = 1 << 20;

/** A record can open with a field of this name too, but has a conversation in it. */
export async function isChecksFile({ blob }: ImportFile): Promise<boolean> {
  const text = blob.size > LARGEST ? "" : await blob.text().catch(() => "");
  return /^\s*\{\s*"checks"\s*:/.test(text) && !/"(role|content|messages|text)"\s*:/.test(text);
}

/** Says what came of it, and gives whether it was taken. */
export async function importChecks({ name, blob }: ImportFile): Promise<boolean> {
  try {
    const text = await blob.text();
    const { added, changed } = await ask((workspace) => workspace.checking.importFile(text));
    showNotice({ kind: "info", text: `Running the checks of ${name}…` });
    await announceChange();
    const replaced = changed > 0 ? `, and replaced ${counted(changed, "check")} of the same id` : "";
    showNotice({ kind: "info", text: `Added ${counted(added, "check")} from ${name}${replaced}.` });
    return true;
  } catch (error) {
    showNotice({ kind: "error", text: `No check was imported. ${name}: ${describeFailure(error)}` });
    return false;
  }
}
