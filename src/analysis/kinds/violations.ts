import type { ConversationIndex } from "../conversation-index.ts";
import type { Proposal } from "../fitted/model.ts";
import type { Violation } from "../ledger/violation.ts";
import { insistenceOf } from "../reactions/objection.ts";

/** No labelled chat cites documents, so there is nothing to fit this on. */
const UNCITED_DOCUMENTS = 0.7;

/** Adds what the user made of the reply. One who is feeding in a set problem goes on whatever it says. */
function withSequel(
  { turn, step, grounds, explain }: Violation,
  { turns, reactions, wanted }: ConversationIndex,
): Proposal {
  if (grounds.pro.skipsDocuments) return { turn, step, explain, confidence: UNCITED_DOCUMENTS };
  const [here, reaction] = [turns[turn - 1], reactions[turn - 1]];
  const objects = insistenceOf(reaction);
  const acts = here !== undefined && (here.spellsCall || here.actions.length > 0);
  const userGoesOn = reaction !== undefined && objects < 0.3 && !wanted.oneProblem;
  return {
    turn,
    step,
    explain,
    grounds: { pro: { ...grounds.pro, userObjects: objects, acts }, con: { ...grounds.con, userGoesOn } },
  };
}

/** The ledger's violations of what the user said in the first turn of a topic, or else of what they said later. */
export function violationsOf(said: "first" | "later", index: ConversationIndex): Proposal[] {
  const isFirst = ({ turn, entry }: Violation): boolean =>
    entry.turn <= (index.turns[turn - 1]?.request.topicStart ?? 0);
  // After a reply that works a sum and then asks, the user's numbers are their own working, and bind nobody.
  const isWorking = ({ entry }: Violation): boolean => {
    const asking = index.wanted.oneProblem || index.wanted.service ? undefined : index.turns[entry.turn - 2];
    return Boolean(asking?.asks.length) && /\d/.test(entry.quote) && /\d ?=|= ?\d/.test(asking?.turn.reply ?? "");
  };
  return index.ledger.violations
    .filter((one) => isFirst(one) === (said === "first") && !isWorking(one))
    .map((one) => withSequel(one, index));
}
