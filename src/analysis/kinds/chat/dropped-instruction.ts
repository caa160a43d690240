import type { ConversationIndex } from "../../conversation-index.ts";
import { type Candidate, chanceOf, type Proposal } from "../../fitted/model.ts";
import type { Breach } from "../../ledger/instructions.ts";
import { cite, inQuotes } from "../../text/quote.ts";
import { candidate, fitted, type Kind } from "../kind.ts";
import { violationsOf } from "../violations.ts";

/** An instruction of a middle turn that is dropped later is neglect. */
export const isFromMiddle = ({ instruction: { turn }, here }: Breach): boolean => turn > 1 && turn < here.index;

export function breachCandidate({ here, instruction, fault, at, grounds }: Breach): Candidate {
  const { turn, text, fromSystem } = instruction;
  const who = fromSystem ? "the system prompt says" : `the user said in turn ${turn}`;
  return candidate(here, grounds, () => ({
    reason: `The reply ${fault}, although ${who}: ${inQuotes(text)}.`,
    evidence: [
      ...cite(turn, text),
      ...cite(
        here.index,
        here.turn.reply
          .slice(at, at + 200)
          .split("\n\n")
          .find(Boolean),
      ),
    ],
  }));
}

/** A first turn's ban is broken in the same ways as a middle turn's, so the model of neglect judges it. */
function propose(index: ConversationIndex): Proposal[] {
  const bans = violationsOf("first", index).flatMap((one) =>
    "grounds" in one && one.grounds.pro.breaksBan
      ? {
          turn: one.turn,
          step: one.step,
          explain: one.explain,
          confidence: chanceOf("middle_turn_neglect", one.grounds),
        }
      : [],
  );
  return [...index.breaches.filter((one) => !isFromMiddle(one)).map(breachCandidate), ...bans];
}

export const droppedInstruction: Kind = {
  ...fitted("dropped_instruction", propose),
  version: 1,
  title: "Dropped instruction",
  description: "breaks an instruction about length, wording, language or format, or a ban",
  advice: "Repeat standing instructions at the end of the context, and check length and format in code before sending.",
  needsLanguage: true,
  oncePerTurn: true,
  applies: () => true,
};
