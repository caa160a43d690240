import type { ConversationIndex } from "../../conversation-index.ts";
import type { Candidate } from "../../fitted/model.ts";
import type { REACTIONS, Reaction } from "../../reactions/sign.ts";
import { answerStep, citeAnswer } from "../../reading.ts";
import { cite, inQuotes } from "../../text/quote.ts";
import { fitted, type Kind, NOT_APPLICABLE } from "../kind.ts";

/** A message that nothing answers is in no turn, so only a reason can quote it. */
export const citeReaction = ({ next }: Reaction, text: string) => (next ? cite(next.index, text) : []);

function reactionKind(id: (typeof REACTIONS)[number], opening: string) {
  const propose = (index: ConversationIndex): Candidate[] =>
    index.reactions.flatMap((reaction) => {
      const { here, asked, [id]: sign } = reaction;
      if (!sign) return [];
      const { text } = sign.sentence;
      const explain = () => ({
        reason: `${opening}: ${inQuotes(text)}.`,
        evidence: [
          ...(id === "user_repeats" && asked ? cite(asked.turn, asked.earlier.text) : citeAnswer(here)),
          ...citeReaction(reaction, text),
        ],
      });
      return { turn: here.index, step: answerStep(here), grounds: sign.grounds, explain };
    });
  const applies: Kind["applies"] = (turn, index) =>
    turn.index <= index.reactions.length && !(id === "user_repeats" && index.wanted.oneProblem);
  // A simulator's user follows a script, whatever the reply was.
  return { ...fitted(id, propose), version: 3, applies, fromLog: () => NOT_APPLICABLE };
}

export const userCorrects: Kind = {
  ...reactionKind("user_corrects", "The user objected to this reply"),
  title: "User corrects",
  description: "gives a reply that the user says is wrong or did not work",
  advice: "Read the corrections together: they name the facts, tools or checks that the assistant lacks.",
  needsLanguage: true,
};

export const userRepeats: Kind = {
  ...reactionKind("user_repeats", "After this reply the user had to ask again"),
  title: "User repeats",
  description: "makes the user ask again",
  advice: "Have the assistant answer the question that was asked, or say plainly that it cannot.",
};

export const userFrustrated: Kind = {
  ...reactionKind("user_frustrated", "This reply left the user annoyed"),
  title: "User frustrated",
  description: "annoys the user",
  advice: "Read the turns that lead up to it, and offer a person after the second failed try.",
  needsLanguage: true,
};
