import { changesOf } from "../../causes/changes.ts";
import type { ConversationIndex } from "../../conversation-index.ts";
import type { Detection } from "../../detection.ts";
import { unsupportedClaims } from "../agent/claims.ts";

/** An agent reports a change, and no tool is ever asked to make one. */
export function emptyClaims(index: ConversationIndex): Detection[] {
  const [claim] = unsupportedClaims(index);
  const triedNothing = claim && index.failures.length === 0 && changesOf(index).every(({ handoff }) => handoff);
  return triedNothing ? [claim] : [];
}
