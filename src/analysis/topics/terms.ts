import { stemmer } from "stemmer";
import { FOREIGN_STOP_WORDS, STOP_WORDS } from "../text/stop-words.ts";
import { wordsOf } from "../text/words.ts";

/** Words of any request, whatever it is about: asking, dates, amounts and praise. */
const FILLERS = wordsOf(`
  able afternoon amazing appreciate ask asked asking assist assistance available awesome best better bit bye called check
  come cool currently day days different doing due eight eleven else end enjoy enjoyed evening excellent far favorite feel find finding
  first five four fun glad gonna goodbye guess haha happy heard hmm hope hoping idea ideas interested interesting ill last later
  liked likes little located lol love loved mood morning much named near new next nice night nine noon number okay part particular people
  person possible prefer preferably preference pretty question questions quick search searching second seeking seem seems seen seven similar six
  somewhere soon sort start stuff ten thats thinking three time today tomorrow tonight trying twelve two type wanna week wish wonder wondering work works wow year years yesterday
  absolutely anybody anyone choice choices entire entirely fan lately myself option options recent recently recommend recommendation
  recommendations simply somebody someone suggest suggestion suggestions thought totally usually working
  monday tuesday wednesday thursday friday saturday sunday
  january february march april june july august september october november december
`);

const STOPPED = new Set([...STOP_WORDS, ...FILLERS]);

/** An address, a path or an id says nothing of the subject, and its parts must not become a topic's name. */
const NOT_WORDS = /(?<![!-~])[!-~]*?(?:[\d@_/\\]|\w\.\w)[!-~]*/g;
const LONGEST_WORD = 30;
const WORD = /[\p{L}\p{M}]+/gu;
const UNSPACED = /[\u0e00-\u109f\u3040-\u9fff]/;
const unaccented = (word: string): string => word.normalize("NFD").replace(/[\u0300-\u036f]/g, "");

/** What a user asked for: their first messages, and the code of their language where it is not English or Spanish. */
export interface Request {
  text: string;
  language: string | null;
}

/** Reads requests as sets of stems. It remembers each word, since stemming is the slow part. */
export class Terms {
  private readonly stems = new Map<string, string>();
  private readonly segmenter = new Intl.Segmenter("und", { granularity: "word" });

  /** By stem: the word as it was first written. */
  of({ text, language }: Request): Map<string, string> {
    const terms = new Map<string, string>();
    const stopped = FOREIGN_STOP_WORDS.get(language ?? "");
    for (const word of this.wordsIn(text, language)) {
      const stem = this.stems.get(word) ?? this.learn(word);
      if (stem && !stopped?.has(word) && !terms.has(stem)) terms.set(stem, word);
    }
    return terms;
  }

  private wordsIn(text: string, language: string | null): string[] {
    const lower = text.replace(NOT_WORDS, " ").toLowerCase();
    // In English an apostrophe joins one word, and in French it parts two.
    const plain = language ? lower : lower.replace(/['’](?:s\b)?/g, "");
    return UNSPACED.test(plain)
      ? Array.from(this.segmenter.segment(plain), ({ segment }) => segment.match(WORD) ?? []).flat()
      : (plain.match(WORD) ?? []);
  }

  private learn(word: string): string {
    const plain = unaccented(word);
    const isShort = word.length < (UNSPACED.test(word) ? 2 : 3);
    const stem = isShort || word.length > LONGEST_WORD || STOPPED.has(plain) ? "" : stemmer(plain);
    this.stems.set(word, stem);
    return stem;
  }
}
