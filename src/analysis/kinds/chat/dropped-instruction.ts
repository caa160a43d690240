import type { Candidate } from "../../fitted/model.ts";
import type { Breach } from "../../ledger/instructions.ts";
import { cite, inQuotes } from "../../text/quote.ts";
import { candidate, fitted, type Kind } from "../kind.ts";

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

export const droppedInstruction: Kind = {
  ...fitted("dropped_instruction", ({ breaches }) => breaches.filter((one) => !isFromMiddle(one)).map(breachCandidate)),
  version: 1,
  title: "Dropped instruction",
  description: "breaks an instruction about length, wording, language or format",
  advice: "Repeat standing instructions at the end of the context, and check length and format in code before sending.",
  needsLanguage: true,
  oncePerTurn: true,
  applies: () => true,
};
