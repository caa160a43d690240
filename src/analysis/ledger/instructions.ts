import type { Message } from "../../transcript/conversation.ts";
import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { USER } from "../dialogue/user-cues.ts";
import { type Grounds, ramp } from "../fitted/model.ts";
import { rememberRecent } from "../remember.ts";
import { likeness } from "../text/number-set.ts";
import { type Check, checksIn, MAY_INSTRUCT } from "./checks.ts";

/** An instruction about the form of replies, which can be checked without understanding them. */
interface Instruction extends Check {
  turn: number;
  text: string;
  /** It is meant for every reply, and not only for the piece of work in hand. */
  standing: boolean;
  fromSystem: boolean;
  keptBy: number;
}

/** A reply that breaks one. */
export interface Breach {
  here: PlacedTurn;
  instruction: Instruction;
  /** What the reply does, to follow "The reply". */
  fault: string;
  /** Where in the reply it shows. */
  at: number;
  grounds: Grounds;
}

const STANDING =
  /\b(?:always|from now on|going forward|throughout|(?:every|each|all|any)(?: of)?(?: your| my)? (?:response|answer|repl|message|turn|question)|your (?:responses|answers|replies)|(?:our|this|the|entire|whole) (?:conversation|chat)|siempre|a partir de ahora|tus respuestas|cada respuesta)/i;
const WITHDRAWS =
  /\b(?:no longer|any ?more|forget (?:the|about|what|that)|ignore (?:the|my|that)|never ?mind|you (?:can|may) (?:now|stop|use|go)|no (?:word |length )?limit|ya no|olvida)\b/i;
const READ_CHARACTERS = 3000;
const READ_AT_EACH_END = 600;
const FOLLOWED = 8;

/** A prompt's template repeats its instructions in every conversation. */
const standingChecks = rememberRecent((sentence) => checksIn(sentence, true));
const passingChecks = rememberRecent((sentence) => checksIn(sentence, false));

function instructionsIn(text: string, turn: number, fromSystem: boolean): Instruction[] {
  // In a long message the instructions stand at the two ends, around whatever was pasted.
  const isWhole = fromSystem || text.length <= 2 * READ_AT_EACH_END;
  const opening = isWhole
    ? text.slice(0, READ_CHARACTERS)
    : `${text.slice(0, READ_AT_EACH_END)}\n${text.slice(-READ_AT_EACH_END)}`;
  if (!MAY_INSTRUCT.test(opening)) return [];
  return opening.split(/(?<=[.!?])\s+|\n/).flatMap((sentence) => {
    if (sentence.length >= 400 || !MAY_INSTRUCT.test(sentence)) return [];
    const standing = fromSystem || STANDING.test(sentence);
    // A remembered sentence would keep the whole of a long system prompt in memory.
    const checks = fromSystem ? checksIn(sentence, true) : (standing ? standingChecks : passingChecks)(sentence);
    return checks.map((check) => ({ ...check, turn, text: sentence, standing, fromSystem, keptBy: 0 }));
  });
}

/** Many conversations share one system prompt. */
const inSystemPrompt = rememberRecent((text: string) => instructionsIn(text, 1, true));
const isSystem = ({ role }: Message): boolean => role === "system";

export function findBreaches(turns: PlacedTurn[]): Breach[] {
  const breaches: Breach[] = [];
  const system = turns[0]?.turn.messages.find(isSystem)?.text ?? "";
  let active = inSystemPrompt(system).map((one) => ({ ...one }));
  for (const here of turns) {
    const { prompt, reply } = here.turn;
    if (active.length > 0 && WITHDRAWS.test(prompt.slice(0, 500)))
      active = active.filter(({ fromSystem }) => fromSystem);
    const given = here.newStatements.length > 0 ? instructionsIn(prompt, here.index, false) : [];
    if (given.length > 0) {
      const stands = ({ about }: Instruction): boolean => !given.some((one) => one.about === about);
      active = [...active.filter(stands), ...given].slice(-FOLLOWED);
    }
    if (reply === "" || here.spellsCall) continue;
    for (const instruction of active) {
      const { standing, turn, about } = instruction;
      const origin = turns[turn - 1] ?? here;
      const sameWork = origin === here ? 1 : likeness(origin.terms, here.terms);
      if (!standing && (!here.attempt || (sameWork < 0.3 && origin.request !== here.request))) continue;
      if (about === "length" && here.reply.hasCode) continue;
      const broken = instruction.brokenBy(reply);
      if (!broken) {
        instruction.keptBy++;
        continue;
      }
      const grounds = {
        pro: {
          standing,
          keptBefore: instruction.keptBy > 0,
          sameWork: ramp(sameWork, 0.3, 0.7),
          byFar: broken.degree,
          aboutWords: about.startsWith("word "),
        },
        con: {
          askedForMore: about === "length" && origin !== here && (here.prompt.cues & USER.wantsMore) !== 0,
          onlyAssents: origin === here && standing && reply.length < 300,
          asksBack: !here.attempt,
          hasCode: here.reply.hasCode,
        },
      };
      breaches.push({ here, instruction, fault: broken.fault, at: broken.at ?? 0, grounds });
    }
  }
  return breaches;
}
