import { francAll } from "franc-min";
import type { Turn } from "../../transcript/turns.ts";
import { FOREIGN_STOP_WORDS, STOP_WORDS } from "./stop-words.ts";
import { wordsOf } from "./words.ts";

const KNOWN = ["eng", "spa"];
/** Each rarer language that the library knows would be one more way to mistake a short text. */
const CANDIDATES = [
  ...KNOWN,
  ...wordsOf(
    "fra deu por ita nld swe pol ces ron hun tur ind vie rus ukr bul arb pes urd hin ben tam tha ell cmn jpn kor",
  ),
];

/** Words that English or Spanish shares with no neighbour. They spare most conversations the library, which is slow. */
const PLAINLY_KNOWN =
  /(?<![^\s¿¡])(?:the|and|you|your|that|with|this|what|how|please|have|can|not|from|would|need|it|there|about|like|las|quiero|necesito|muy|gracias|puedes|tengo|hola|estoy|usted|qué|cómo|cuánto|dónde)(?![^\s,.?!])/gi;
const FENCED = /```[\s\S]*?(?:```|$)/g;
const CODE_LINE = /^(?:\t| {2}|(?:import|from|def|class|return|select) ).*|^.*(?:[{};:]$|\w\(| = |==|=>).*/gim;
/** Addresses, paths, identifiers and numbers. */
const NOT_A_WORD = /[!-~]*(?:[\d_/\\@<>=]|\w\.\w|[a-z][A-Z])[!-~]*/g;
const OTHER_SCRIPT = /[^\P{L}\p{Script=Latin}]/gu;

const SAMPLED_TURNS = 4;
const SAMPLE_LENGTH = 240;
/** Trigrams say nothing of a shorter text in Latin letters. */
const FEWEST_LETTERS = 20;
/** Below this, they often take English for French, so an accent or that language's small words must bear them out. */
const SURE_LETTERS = 100;

function isPlainlyKnown(text: string): boolean {
  return (text.match(PLAINLY_KNOWN)?.length ?? 0) >= Math.max(2, text.length / 80);
}

function proseOf(text: string): string {
  const opening = text.slice(0, 4 * SAMPLE_LENGTH).replace(FENCED, " ");
  const prose = opening.replace(CODE_LINE, (line) =>
    /^[ -~\t]*$/.test(line) && !/\w \w+ \w+ \w+ ?:$/.test(line) ? "" : line,
  );
  return prose.slice(0, SAMPLE_LENGTH).replace(NOT_A_WORD, " ");
}

/** The ISO 639-3 code of a text that is clearly in neither English nor Spanish. */
function foreignIn(text: string): string | null {
  const letters = text.replace(/[^\p{L}\p{M}']+/gu, " ").trim();
  const other = letters.match(OTHER_SCRIPT)?.length ?? 0;
  // Names and technical terms keep their Latin letters in any script, and can outnumber the rest.
  const isOtherScript = other > 0.15 * letters.length;
  const ranked = francAll(isOtherScript ? letters.replace(/[a-z]+/gi, "") : letters, {
    only: CANDIDATES,
    minLength: isOtherScript ? 2 : FEWEST_LETTERS,
  });
  const best = ranked[0]?.[0] ?? "und";
  if (best === "und") return isOtherScript ? best : null;
  const own = FOREIGN_STOP_WORDS.get(best);
  const ownWords = new Set(
    wordsOf(letters.toLowerCase()).filter((word) => own?.has(word) && !STOP_WORDS.includes(word)),
  );
  if (letters.length < SURE_LETTERS && !/[^ -~]/.test(letters) && ownWords.size < 2) return null;
  const known = ranked.find(([code]) => KNOWN.includes(code))?.[1] ?? 0;
  // The best score is 1. The shorter the text, the wider a gap chance can open.
  return ownWords.size >= 4 || 1 - known > 0.8 / Math.sqrt(letters.length) ? best : null;
}

/** The code of the conversation's language. Null for English and Spanish, whose phrases the detectors know, and where it cannot be told. */
export function foreignLanguage(turns: Turn[]): string | null {
  const sampled = turns.slice(0, SAMPLED_TURNS);
  let prompts = "";
  for (const { prompt } of sampled) {
    prompts += ` ${prompt.slice(0, SAMPLE_LENGTH / 2)}`;
    // Code has English words in any language.
    if (!/[`=_]|\w\(/.test(prompts) && isPlainlyKnown(prompts)) return null;
  }
  let sample = sampled.map(({ prompt }) => proseOf(prompt)).join(" ");
  // A user of few words is answered in their own language.
  for (const { reply } of sampled) if (sample.length < SAMPLE_LENGTH) sample += ` ${proseOf(reply)}`;
  return isPlainlyKnown(sample) ? null : foreignIn(sample.slice(0, 1.5 * SAMPLE_LENGTH));
}

export function languageName(code: string): string {
  return (code !== "und" && new Intl.DisplayNames("en", { type: "language" }).of(code)) || "another language";
}
