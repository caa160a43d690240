import type { Reading } from "../turn-reading.ts";
import { PLAIN_LEXICON } from "./lexicon.ts";
import { type NumberSet, setOf } from "./number-set.ts";
import { scan } from "./scan.ts";
import { hashWord, wordsOf } from "./words.ts";

const hashes = (list: string): NumberSet => setOf(wordsOf(list).map(hashWord));

const KNOWN = hashes(`the and of to is you that it for with this what how are my please have can be not from i we
  el los las y con una del es qué quiero necesito pero muy hay gracias puedes tengo cómo lo al`);

/** Frequent words of other languages in Latin letters that, even without their accents, are neither English nor Spanish. */
const FOREIGN = hashes(`je vous nous est et une des du avec dans pas qui ce cette au aux moi merci voici peux
  der das und ist nicht ich ein eine einen mit für auf zu sie bitte wir von wie auch mir
  não você uma em ao eu meu minha obrigado obrigada quero preciso isso são mais também pode seu sua
  il di che sono della gli anche questo vorrei grazie ho puoi ecco nel più
  het een ik niet voor zijn mijn wat och att jag det är og ikke jeg på
  bir için bu ile yang untuk saya ini dengan tidak nie się jest jak czy của tôi không`);

const OTHER_SCRIPT = /[^\P{L}\p{Script=Latin}]/gu;
const SAMPLED_TURNS = 4;
const SAMPLE_LENGTH = 160;

/** Whether the user writes English or Spanish, the languages whose phrases the detectors know. */
export function isReadable(readings: Reading[]): boolean {
  const openings: string[] = [];
  let known = 0;
  let foreign = 0;
  for (const { turn, prompt } of readings.slice(0, SAMPLED_TURNS)) {
    const opening = (turn.prompt || turn.reply).slice(0, SAMPLE_LENGTH);
    const { words } = opening === turn.prompt ? prompt : scan(opening, PLAIN_LEXICON);
    openings.push(opening);
    known += KNOWN.countOf(words);
    foreign += FOREIGN.countOf(words);
  }
  const sample = openings.join("\n");
  if (known < 3 && (sample.match(OTHER_SCRIPT)?.length ?? 0) > sample.length * 0.15) return false;
  if (foreign >= 2 && foreign > known) return false;
  return known > 0 || !/[àâãäåæçèêëìîïòôõöøùûýßăąćčďęěğıłńőřśşšţůűźżž]/i.test(sample);
}
