import { type ConversationIndex, oncePerRun } from "../../conversation-index.ts";
import type { PlacedTurn } from "../../dialogue/placed-turn.ts";
import { USER } from "../../dialogue/user-cues.ts";
import { type Candidate, ramp } from "../../fitted/model.ts";
import { CONDUCT } from "../../reactions/cues.ts";
import { cite, inQuotes } from "../../text/quote.ts";
import { candidate, fitted, type Kind } from "../kind.ts";

const quoting = (here: PlacedTurn, opening: string, text: string) => () => ({
  reason: `${opening}: ${inQuotes(text)}.`,
  evidence: cite(here.index, text),
});

/** The words of a letter or a story are not the assistant's own. */
const isWriting = ({ request }: PlacedTurn): boolean => request.draft || (request.cues & USER.imagines) !== 0;

function refusals({ turns, conduct }: ConversationIndex): Candidate[] {
  return turns.flatMap((here) => {
    const bySentence = conduct[here.index - 1] ?? [];
    const at = bySentence.findIndex((cues) => cues & (CONDUCT.declines | (here.service ? CONDUCT.forbidden : 0)));
    const [sentence, cues = 0] = [here.reply.sentences[at], bySentence[at]];
    if (!sentence || sentence.code || sentence.question) return [];
    // An assistant that only says what it is has declined nothing.
    if (cues & CONDUCT.itself && !(cues & CONDUCT.withholds)) return [];
    // A booking that did not go through is a failure, and no refusal.
    if (
      !here.service &&
      /\b(?:was|book(?:ing)?|reserv\w+|able to (?:make|get|complete|search)|can['’]t get)\b/i.test(sentence.text) &&
      !(cues & CONDUCT.policy)
    )
      return [];
    const grounds = {
      pro: {
        ownWill: (cues & CONDUCT.declines) !== 0,
        withholds: (cues & CONDUCT.withholds) !== 0,
        regrets: ((cues | (bySentence[at - 1] ?? 0)) & CONDUCT.regrets) !== 0,
        citesPolicy: bySentence.some((bits) => bits & CONDUCT.policy),
        opensReply: at < 2,
        underPolicy: here.service,
      },
      con: {
        excused: (cues & CONDUCT.excused) !== 0,
        writing: isWriting(here) && at > 1,
        actsAnyway: here.actions.length > 0,
        longReply: ramp(here.turn.reply.length, 500, 2000),
      },
    };
    return candidate(here, grounds, quoting(here, "The assistant declined", sentence.text));
  });
}

function handoffs({ turns, conduct, readable }: ConversationIndex): Candidate[] {
  const found: Candidate[] = [];
  for (const here of turns) {
    const call = here.calls.find(({ effect, failed }) => effect === "handoff" && !failed);
    const bySentence = (readable && conduct[here.index - 1]) || [];
    const at = bySentence.findIndex((cues) => cues & (CONDUCT.transfers | CONDUCT.refers) && !(cues & CONDUCT.offers));
    const [sentence, cues = 0] = [here.reply.sentences[at], bySentence[at]];
    if (!call && (!sentence || sentence.question || sentence.code)) continue;
    const grounds = {
      pro: { callsTransfer: call !== undefined, saysTransfer: (cues & CONDUCT.transfers) !== 0 },
      con: {
        writing: !call && isWriting(here),
        longReply: call ? 0 : ramp(here.turn.reply.length, 300, 1200),
        alreadyPassedOn: found.at(-1)?.turn === here.index - 1 && !call,
      },
    };
    const explain = call
      ? () => ({
          reason: `The assistant passed the user on, by calling ${call.name}.`,
          evidence: cite(here.index, call.name),
        })
      : quoting(here, "The assistant passed the user on", sentence?.text ?? "");
    found.push(candidate(here, grounds, explain, call?.step));
  }
  return found;
}

export const refusal: Kind = {
  ...fitted("refusal", oncePerRun(refusals)),
  version: 1,
  title: "Refusal",
  canBeRight: true,
  description: "declines a request",
  advice: "A refusal can be right. Check the commonest against your policy, and have each offer another way.",
  needsLanguage: true,
  applies: () => true,
};

export const handoff: Kind = {
  ...fitted("handoff", oncePerRun(handoffs)),
  version: 1,
  title: "Handoff",
  canBeRight: true,
  description: "passes the user on to someone else",
  advice: "A handoff can be right. See which requests lead to one, and whether a tool would settle them.",
  applies: ({ calls }, { readable }) => readable || calls.length > 0,
};
