import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { USER, USER_LEXICON } from "../dialogue/user-cues.ts";
import { argumentsOf } from "../reading.ts";
import { REPLY } from "../response/reply-cues.ts";
import { cite } from "../text/quote.ts";
import { type Sentence, scan } from "../text/scan.ts";
import { stemOf, wordsOf } from "../text/words.ts";
import type { Ban, Choice, Fact } from "./model.ts";
import { type Violation, violation } from "./violation.ts";

const members = (list: string): number[][] => wordsOf(list).map((names) => names.split("/").map(stemOf));
const DAYS = members(
  "monday/lunes tuesday/martes wednesday/miercoles thursday/jueves friday/viernes saturday/sabado sunday/domingo",
);
const SETS = [
  DAYS,
  members(
    "black/negro/negra white/blanco/blanca red/rojo/roja blue/azul green/verde yellow/amarillo grey/gray/gris pink",
  ),
  members("celsius fahrenheit"),
  members("ascending/asc/ascendente descending/desc"),
  members("aisle/pasillo window/ventanilla"),
];
export const WEEKDAYS = new Set(DAYS.flat());
const IN_A_SET = new Set(SETS.flat(2));
const EITHER_OR = /(\p{L}+),? (?:or|o) (?:an? |the |el |la |en |by )?(\p{L}+)/iu;

export function choiceIn(sentence: Sentence, question: Sentence | null, bans: Ban[]): Choice | null {
  if (sentence.cues & USER.forbids && bans.length === 0) return null;
  const offered =
    question && question.words <= 14 && !(question.cues & REPLY.closes) && sentence.words <= 10
      ? EITHER_OR.exec(question.text.slice(0, 200))
      : null;
  if (!offered && !sentence.terms.some((term) => IN_A_SET.has(term))) return null;
  const said = sentence.terms.filter((term) => !bans.some((ban) => ban.terms.includes(term)));
  const sides = offered?.slice(1).map((side) => scan(side, USER_LEXICON).sentences[0]?.terms ?? []) ?? [];
  for (const set of [...SETS, sides]) {
    const [chosen, second] = set.filter((names) => names.some((name) => said.includes(name)));
    if (chosen && !second) return { chosen, alternatives: set.filter((names) => names !== chosen).flat() };
  }
  return null;
}

export function picksAlternative({ choice, entry }: Fact, here: PlacedTurn): Violation | null {
  if (!choice || choice.chosen.some((term) => here.terms.has(term))) return null;
  const sentences = here.calls.length > 0 ? argumentsOf(here.actions) : here.reply.sentences;
  const rival = sentences.find(({ terms }) => terms.some((term) => choice.alternatives.includes(term)));
  if (!rival) return null;
  return violation(entry, here, "otherChoice", "The answer picks something other than what the user chose", () =>
    cite(here.index, rival.text),
  );
}
