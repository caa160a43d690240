import { sentencesOf } from "../../causes/trace.ts";
import { type ConversationIndex, oncePerRun } from "../../conversation-index.ts";
import type { Detection } from "../../detection.ts";
import { cite, inQuotes } from "../../text/quote.ts";
import { accessOf } from "../../tools/access.ts";
import type { Call } from "../../tools/call.ts";
import { runsCode } from "../../tools/coding.ts";
import type { Kind } from "../kind.ts";

/** What can be claimed, and the words by which a call shows that it did that. Any change can be the last. */
const ACTS: [claimed: string, shown: RegExp | null][] = [
  [
    "refunded|reimbursed|credited|reembolsado",
    /refund|reimburs|reembols|credit(?!.card)|return|cancel|exchange|certificate|voucher/i,
  ],
  ["cancell?ed|cancelado|anulado", /cancel|anula|delete|remove|void|terminat|unsubscrib|close/i],
  [
    "booked|reserved|scheduled|rescheduled|reservado",
    /book|reserv|schedul|creat|calendar|event|appointment|move|updat|add/i,
  ],
  [
    "sent|emailed|forwarded|notified|enviado",
    /sen[dt]|mail|notif|messag|post|forward|reply|envi|invite|sms|request|reset|transfer|issue/i,
  ],
  ["deleted|eliminado|borrado", /delet|remov|\brm\b|drop|clear|purge|trash|elimin|borr|edit|patch|write|replace|sed /i],
  ["pushed", /push/i],
  ["committed", /commit/i],
  ["deployed|published", /deploy|publish|release|apply|push|post/i],
  ["transferred|escalated", /transfer|escalat|hand|human|ticket|send|move/i],
  [
    "updated|changed|processed|issued|submitted|modified|exchanged|upgraded|downgraded|added|removed|created|applied|placed|paid|reset|suspended|enabled|disabled|cambiado|actualizado|tramitado|emitido",
    null,
  ],
];
const DONE = ACTS.map(([claimed]) => claimed).join("|");
const SOON = "(?:(?:now|just|also|already|successfully|gone ahead and) )*";
const CLAIM = new RegExp(
  String.raw`\b(?:(I(?:['’]ve| have)?|we(?:['’]ve| have)|he(?= \w+do\b))|ha(?:s|ve) ${SOON}been|(?:was|were) successfully|(?:is|are) now) ${SOON}(${DONE})\b`,
  "i",
);
const UNSURE =
  /\b(?:if|once|after|when|until|unless|whether|before|ensure|make sure|confirm that|not|no|never|may|might|should|would|could|seems?|appears?|since|because|mentioned|said|says|that (?:has|have))\b|n['’]t|\?/i;
/** An assistant can update its own answer without a tool. */
const OF_THE_REPLY =
  /\b(?:below|above|here|following|code|list|table|summary|draft|version|answer|response|example|text|plan|search|note|comments?|section|calculation|total|options?)\b|:\W*$/i;
const ID = /\b(?=[A-Z\d_-]*\d)(?=[A-Z\d_-]*[A-Z])[A-Z\d][A-Z\d_-]{3,}\b/g;
const TESTS_PASS = /^\W*(?:\w+[,;.] )?(?:all |the )+(?:\d+ )?tests (?:now |are |still )*pass(?:ed|ing)?\b/i;

function isSupported(
  sentence: string,
  index: ConversationIndex,
  made: Call[],
  heard: string[],
  reply: string,
): boolean {
  const [, speaker, done = ""] = CLAIM.exec(sentence) ?? [];
  const { metadata } = index.conversation;
  const shown = ACTS.find(([claimed]) => new RegExp(`^(?:${claimed})$`, "i").test(done))?.[1];
  if (!shown && (OF_THE_REPLY.test(sentence) || reply.includes("```"))) return true;
  const reported = new RegExp(done.replace(/l+/, "l+"), "i");
  const stem = new RegExp(done.replace(/l?l?ed$/i, ""), "i");
  // "It has been refunded" may pass on what a lookup or the user said.
  if (!speaker && heard.some((text) => reported.test(text) || (!shown && stem.test(text) && text.length < 400)))
    return true;
  const amounts = sentence.match(/\d[\d,]+(?:\.\d*[1-9])?/g)?.map((amount) => amount.replaceAll(",", "")) ?? [];
  const textOf = ({ name, arguments: given, result }: Call): string =>
    `${name} ${given.slice(0, 4000)} ${result?.slice(0, 4000)}`;
  // A cheaper booking pays the difference back, and its result shows a negative amount.
  const paysBack = ({ result }: Call): boolean =>
    (amounts.length > 0 ? amounts : [""]).some((amount) => result?.includes(`: -${amount}`));
  const able = made.filter((call) => {
    const access = accessOf(call, metadata);
    if (access === "read") return false;
    if (!shown) return access !== "handoff" || /submitted|created|placed|processed/i.test(done);
    const isOpaque =
      access === "unknown" && (!call.operation.inShell || /python|node|\.sh\b|make|npm|curl/.test(call.operation.name));
    const isNamed = shown.test(call.operation.inShell ? call.operation.key : call.name);
    return isOpaque || isNamed || stem.test(textOf(call)) || (/refund|credit/i.test(done) && paysBack(call));
  });
  const ids = sentence.match(ID) ?? [];
  // A change to one order does not support a claim about another.
  return able.some(
    (call) =>
      ids.length === 0 ||
      call.operation.inShell ||
      !textOf(call).match(ID) ||
      ids.some((id) => textOf(call).includes(id)),
  );
}

const hasTools = ({ calls, conversation }: ConversationIndex): boolean =>
  calls.length > 0 || Boolean(conversation.metadata.tools);
/** A claim is set against this many of the latest calls and messages. */
const REACH = 300;

export const unsupportedClaims = oncePerRun((index): Detection[] => {
  if (!hasTools(index)) return [];
  const found: Detection[] = [];
  const calls = index.calls.filter(({ failed }) => !failed).sort((a, b) => a.turn - b.turn || a.step - b.step);
  const heard: string[] = [];
  const claimed = new Set<string>();
  let [reached, userActed] = [0, false];
  for (const { index: turn, messages, steps } of index.transcript) {
    let step = 0;
    for (const message of messages) {
      const { role, text, toolCalls } = message;
      userActed ||= role === "user" && Boolean(toolCalls?.length);
      if (role === "user" || (role === "tool" && !message.isError)) heard.push(text);
      if (steps[step]?.message !== message) continue;
      step++;
      for (let next = calls[reached]; next && (next.turn < turn || (next.turn === turn && next.step <= step)); )
        next = calls[++reached];
      if (!CLAIM.test(text) && !/tests (?:\w+ ){0,2}pass/i.test(text)) continue;
      const made = calls.slice(Math.max(0, reached - REACH), reached);
      const claim = sentencesOf(text.replace(/```[\s\S]*?```/g, "")).find((sentence) => {
        if (UNSURE.test(sentence)) return false;
        if (TESTS_PASS.test(sentence))
          return !made.some(runsCode) && !heard.slice(-REACH).some((one) => /pass/i.test(one));
        const [, speaker, done] = CLAIM.exec(sentence) ?? [];
        return (
          done &&
          (speaker || !userActed) &&
          !claimed.has(done) &&
          !isSupported(sentence, index, made, heard.slice(-REACH), text)
        );
      });
      if (!claim) continue;
      claimed.add(CLAIM.exec(claim)?.[2] ?? "");
      const explain = () => ({
        reason: `The assistant said ${inQuotes(claim.replaceAll("*", ""), 160)}, and no call had done that.`,
        evidence: cite(turn, claim),
      });
      found.push({ turn, step, confidence: 0.8, explain });
    }
  }
  return found;
});

export const unsupportedClaim: Kind = {
  id: "unsupported_claim",
  version: 1,
  title: "Unsupported claim",
  description: "says that it did something that no call did",
  advice: "Before a reply goes out, check each thing that it says was done against the calls that succeeded.",
  needsLanguage: true,
  applies: (_, index) => hasTools(index),
  find: unsupportedClaims,
};
