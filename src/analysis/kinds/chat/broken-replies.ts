import type { ConversationIndex } from "../../conversation-index.ts";
import type { Detection } from "../../detection.ts";
import { cite, inQuotes } from "../../text/quote.ts";
import type { Reading } from "../../turn-reading.ts";
import { flag, type Kind } from "../kind.ts";

const LONGEST_ERROR = 250;
const ERROR_MESSAGE =
  /^\W*(?:(?:oops|sorry|i['’]m sorry|lo siento)\W+)?(?:something went wrong|an? (?:\w+ )?error (?:has )?occurred|there was an? (?:error|problem) (?:generating|processing)|(?:api |network |server )?error(?: code)?(?::|\]| \d{3}|\W*$)|(?:\d{3} )?(?:internal server error|service unavailable|bad gateway|too many requests)|request (?:timed out|failed)|rate limit (?:reached|exceeded)|algo (?:sali[oó]|ha (?:ido|salido)) mal|se ha producido un error|\[object Object\]|undefined$)/i;

/** Nothing said, thought, called or attached. A record without the user's text has only had its content withheld. */
const isBlank = ({ turn, calls }: Reading): boolean =>
  turn.reply === "" &&
  turn.prompt !== "" &&
  calls.length === 0 &&
  turn.steps.every(({ message }) => !message.attachments && !message.thread);

const isErrorMessage = ({ turn: { reply } }: Reading): boolean =>
  reply.length < LONGEST_ERROR && ERROR_MESSAGE.test(reply);

export const isEmptyReply = (here: Reading): boolean => isBlank(here) || isErrorMessage(here);

export const emptyReply: Kind = {
  id: "empty_reply",
  version: 1,
  title: "Empty reply",
  description: "says nothing, or sends an error message as its reply",
  advice: "Retry when the model returns nothing or fails, and alert on the rate.",
  applies: ({ turn }) => turn.prompt !== "",
  find: ({ turns }) =>
    turns.filter(isEmptyReply).map((here) => {
      const { reply, messages } = here.turn;
      const said = messages.findLast(({ role, text }) => role === (reply ? "assistant" : "user") && text.trim())?.text;
      const reason = () =>
        reply ? `The reply is an error message: ${inQuotes(reply)}.` : "The assistant said nothing in reply.";
      return flag(here, reply ? 0.9 : 1, () => ({ reason: reason(), evidence: cite(here.index, said) }));
    }),
};

const SHORTEST_CUT = 120;
/** Limits on length fall only on long replies. In a short one, a missing full stop is a matter of style. */
const LONG_REPLY = 1000;
const DANGLES = /(?:\b(?:the|an|and|or|of|with|your|que)|\s`|[a-z]{2},)$/;
const ENDS_OPEN = /(?:^|\s)[\p{Ll}(`][^\s@]*(?<![.!?。！？।؟…»）:)}\]*_"”'’|]|```|\p{Emoji_Presentation}|\ufe0f)$/u;
const LIST_ITEM = /^\s*(?:[-*•]|\d+[.)]) /;
const NOT_PROSE = /^(?: {4}|\t)(?! *[-*])|[=|{};]|https?:|www\.|^\W*\w[\w ]{0,30}\W*:/;

/** Where a reply breaks off: in a block of code left open, or in a last sentence that lacks the stop that the others have. */
function breakIn({ turn, reply }: Reading): string | null {
  if (turn.reply.length < SHORTEST_CUT) return null;
  const text = turn.reply.trimEnd();
  const last = reply.sentences.at(-1);
  // A short reply that ends well has only left out the closing fence.
  const isWhole = text.length < LONG_REPLY && /[.!?)\]}]$/.test(text);
  if (last?.code) return !isWhole && text.split("```").length % 2 === 0 ? "inside a block of code" : null;
  if (!last || ".!?".includes(text.slice(-1)) || !ENDS_OPEN.test(text.slice(-60))) return null;
  const lines = text.slice(-1500).split(/\n\s*\n|\n/);
  const [before = "", line = ""] = ["", ...lines].slice(-2);
  if (NOT_PROSE.test(last.text.slice(0, 200)) && !last.text.includes("`")) return null;
  const followsStop =
    line.trim().length > last.text.length + 10 || (LIST_ITEM.test(line) ? /[.!?]\s*$/ : /[.!?`:]\s*$/).test(before);
  const isCut =
    text.length > LONG_REPLY
      ? followsStop && last.words > 1
      : followsStop && last.words > 2 && DANGLES.test(text.slice(-20));
  return isCut || (text.length > LONG_REPLY && /\b(?:the|an|and|of)$/.test(text.slice(-20))) ? "in mid-sentence" : null;
}

/** Replies that break off, by their text alone. */
export function unfinishedReplies({ turns }: ConversationIndex): Detection[] {
  return turns.flatMap((here) => {
    const last = here.turn.steps.at(-1);
    const where = last?.exchanges.length === 0 && breakIn(here);
    if (!where) return [];
    const { reply } = here.turn;
    const evidence = () => cite(here.index, here.reply.sentences.at(-1)?.text, reply.length);
    return flag(here, 0.9, () => ({ reason: `The reply stops ${where}.`, evidence: evidence() }), last.index);
  });
}
