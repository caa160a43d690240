import type { Remote } from "comlink";
import { ask, sharingOf } from "../../store/client.ts";
import type { Sharing } from "../../store/sharing.ts";
import { describeFailure, showNotice } from "../state/notices.ts";
import { download } from "../ui/download.ts";

export function askSharing<Made>(make: (sharing: Remote<Sharing>) => Promise<Made>): Promise<Made> {
  return ask(async (workspace) => make(await sharingOf(workspace)));
}

export function saveFile(name: string, make: (sharing: Remote<Sharing>) => Promise<Blob>): Promise<void> {
  return saveBlob(name, () => askSharing(make));
}

export async function saveBlob(name: string, make: () => Promise<Blob>): Promise<void> {
  showNotice({ kind: "info", text: `Preparing ${name}…` });
  try {
    download(`turnscope-${name}`, await make());
    showNotice(null);
  } catch (error) {
    showNotice({ kind: "error", text: `${name} could not be made. ${describeFailure(error)}` });
  }
}

/** Where a pasted share link leads in this copy, whichever copy it was made for. Mail breaks long lines, so spaces go. */
export function sharePath(text: string): string | undefined {
  return /^\S*#(\/share\/[^?]*)/.exec(text.trim())?.[1]?.replace(/\s/g, "");
}
