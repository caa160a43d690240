import type { ConversationIndex } from "../../conversation-index.ts";
import type { Detection } from "../../detection.ts";
import { cite } from "../../text/quote.ts";
import type { Call } from "../../tools/call.ts";
import { claimsSuccess } from "../../tools/claims.ts";
import { flag } from "../kind.ts";

const CHANGED =
  "booked|cancell?ed|refunded|updated|changed|processed|issued|submitted|modified|exchanged|upgraded|downgraded|added|removed|rescheduled|deleted";
const OWN_ACTION = new RegExp(
  String.raw`\b(?:I(?:['’]ve| have) (?:now |successfully |just )*(?:${CHANGED})|ha(?:s|ve) (?:now )?been (?:(?:successfully|now) (?:${CHANGED})|(?:${CHANGED}) successfully)|he (?:cancelado|reservado|cambiado|actualizado|tramitado|emitido))\b`,
  "i",
);

/** An agent reports a change in a conversation where no tool is ever asked to make one. */
export function emptyClaims({ turns }: ConversationIndex): Detection[] {
  const changesNothing = ({ effect, name }: Call): boolean =>
    effect === "handoff" || (effect === "read" && LOOKS.test(name));
  const onlyLooks =
    turns.some(({ calls }) => calls.length > 0) && turns.every(({ calls }) => calls.every(changesNothing));
  for (const here of onlyLooks ? turns : []) {
    const claim = claimsSuccess(here);
    if (!claim || !OWN_ACTION.test(claim.text)) continue;
    const reason = "The assistant told the user that a change was made, but it never called a tool to make one.";
    return [flag(here, 0.75, () => ({ reason, evidence: cite(here.index, claim.text) }))];
  }
  return [];
}

/** Tools that surely change nothing. One with an unfamiliar name might have. */
const LOOKS = /^(?:get|list|search|find|look|check|fetch|view|think|calculate|ver|buscar|consultar)/i;
