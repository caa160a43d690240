import { ramp } from "../fitted/model.ts";
import { matchesOf } from "../text/matches.ts";
import { NUMBER_WORDS } from "../text/numbers.ts";
import { inQuotes } from "../text/quote.ts";

/** `degree` is how clear the breach is, from 0 to 1. */
type Broken = { fault: string; degree: number; at?: number } | null;

export interface Check {
  /** A later instruction about the same thing replaces it. */
  about: string;
  brokenBy(reply: string): Broken;
}

/** One quick test that most messages fail, for a word that each check needs. */
export const MAY_INSTRUCT =
  /\b(?:words?|sentences?|characters|phrase|expression|bullet|emoji|punctuation|lower ?case|markdown|json|palabras?|frases?|english|spanish|french|german|ingl[eé]s|español)|(?:say|use|with|mention) ["“'‘]/i;

const COUNTS = new Map(NUMBER_WORDS);
const AMOUNT = String.raw`(\d{1,4}|[a-z]{3,7})[ -](words?|sentences?|characters|palabras|frases?|caracteres)\b(?! with )`;
const CEILING = new RegExp(
  String.raw`\b(?:under|below|within|max(?:imum)?(?: of)?|at most|(?:more|longer) than|less than|fewer than|exceed|up to|only|(?:limit|keep)\w*(?: \w+){1,4} to|(?:answer|respond|reply)(?: \w+){0,3} in|m[aá]ximo(?: de)?|menos de) ${AMOUNT}|${AMOUNT},? (?:or (?:less|fewer|under)|max|at most|tops|limit|como m[aá]ximo)`,
  "i",
);
const A_FLOOR = /(?<!\b(?:no|not|never|n['’]t)\b[\w ]{0,16} )\b(?:more|longer) than/i;
const OF_A_PART =
  /\b(?:can (?:have|be|contain)|input|string|field|column|password|name|title|subject|headline|paragraph|bullet|item|point|section|add|each (?!response|answer|repl|message)|per (?!response|answer|repl|message))/i;
const NEGATED = /\b(?:avoid|never|not|no|without|refrain|stop|don['’]?t|sin|nunca|evita)\b/i;
const QUOTED = /(?<![\p{L}\d])["“'‘]([\p{L}][^"“”]{1,60}?)[.,!…]*["”'’](?![\p{L}\d])/gu;
const NAMES_WORDS = /\b(?:words?|phrases?|terms?|expression|palabras?|frase)\b|\b(?:say|use|mention) ["“'‘]/i;

function ceilingIn(sentence: string): Check[] {
  const match = CEILING.exec(sentence);
  if (!match || A_FLOOR.test(sentence) || OF_A_PART.test(sentence)) return [];
  const [count = "", unit = ""] = match
    .slice(1)
    .filter(Boolean)
    .map((part) => part.toLowerCase());
  const most = Number(count) || (count === "one" ? 1 : COUNTS.get(count));
  if (!most) return [];
  const [name, measure]: [string, (reply: string) => number] = /^[wp]/.test(unit)
    ? ["words", (reply) => reply.match(/[\p{L}\d]\S*/gu)?.length ?? 0]
    : unit.startsWith("c")
      ? ["characters", (reply) => reply.length]
      : ["sentences", (reply) => reply.match(/[\p{Ll})]{2}[.!?]{1,3}(?:\s+\p{Lu}|\s*$)/gu)?.length ?? 0];
  const brokenBy = (reply: string): Broken => {
    // A line that introduces the work does not count against it.
    const length = measure(reply.replace(/^[^\n]{0,200}:\s*\n/, ""));
    return length > most * 1.05 ? { fault: `runs to ${length} ${name}`, degree: ramp(length / most, 1.05, 1.4) } : null;
  };
  return [{ about: "length", brokenBy }];
}

const plain = (text: string): string => text.toLowerCase().replaceAll("’", "'");

function wordsIn(sentence: string, standing: boolean): Check[] {
  const quoted = matchesOf(QUOTED, sentence);
  const lead = sentence.slice(0, quoted[0]?.index ?? 0);
  const edge = /\b(?:(begin|start|open)|end|finish|close|conclude)\b.* with\b/i.exec(lead);
  if (!(edge || NAMES_WORDS.test(sentence)) || /\b(?:if|when|unless|instead|replace|change)\b/i.test(lead)) return [];
  const isBan = NEGATED.test(lead);
  if (isBan ? edge : !standing || quoted.length > 1 || !(edge || /\b(?:include|use|incluye|usa)\b/i.test(lead)))
    return [];
  const wanted = /\b(?:instead|but|rather)\b/i.exec(sentence.slice(lead.length));
  const named = wanted ? quoted.filter(({ index }) => index < lead.length + wanted.index) : quoted;
  return named.map(([, words = ""]) => {
    const pattern = new RegExp(
      String.raw`(?<!\p{L})${plain(words).replace(/[^\p{L}\d]+/gu, String.raw`\P{L}+`)}${words.length < 5 ? String.raw`(?!\p{L})` : ""}`,
      "iu",
    );
    const brokenBy = (reply: string): Broken => {
      const room = words.length + 40;
      const at = (edge ? (edge[1] ? reply.slice(0, room) : reply.slice(-room)) : reply).search(pattern);
      // A promise to keep off a word has to name it.
      if (isBan)
        return at < 0 || /["“'‘]/.test(reply[at - 1] ?? "")
          ? null
          : { fault: `uses ${inQuotes(words)}`, degree: 1, at };
      const verb = edge ? (edge[1] ? "begin with" : "end with") : "have";
      return at < 0 ? { fault: `does not ${verb} ${inQuotes(words)}`, degree: 1 } : null;
    };
    return { about: `word ${plain(words)}`, brokenBy };
  });
}

const READ_CHARACTERS = 10_000;
const BULLET = /^[^\S\n]*(?:[-*•]|\d+[.)]) /m;
const NO = String.raw`\b(?:avoid|never|not|no|without|don['’]?t|sin)(?: (?:use|using|include|any|uses))* `;
const REPLY_IN = String.raw`\b(?:respond|reply|answer|write|speak|responde|contesta|responses|answers|replies)\b(?: \w+){0,8}? (?:in|en|as|with|using|use) (?:(?:the )?format of )?(?:a |only |valid |all )?`;

/** What is asked, what is then in the way or missing, and how to say so. */
const FORMS: [about: string, asked: string, pattern: RegExp, wanted: boolean, fault: string][] = [
  ["bullets", `${NO}bullet`, /^[^\S\n]*[-*•] /m, false, "has bullet points"],
  ["bullets", `${REPLY_IN}bullet`, BULLET, true, "has no bullet points"],
  ["emoji", `${NO}emoji`, /\p{Emoji_Presentation}/u, false, "has an emoji"],
  ["punctuation", `${NO}punctuation`, /\p{L}[.,!?;:]/u, false, "has punctuation"],
  ["markdown", `${NO}markdown`, /\*\*\S|^#{1,4} /m, false, "has Markdown"],
  ["case", `${REPLY_IN}lower ?case`, /\p{Lu}/u, false, "has capital letters"],
  ["json", `${REPLY_IN}json`, /[[{]\s*["[{\d\]}]/, true, "is not JSON"],
  [
    "language",
    `${REPLY_IN}(?:spanish|español|french|german)`,
    /\b(?:the|you|your|and)\b.{0,80}\b(?:the|is|are|you)\b.{0,80}\b(?:the|to|of|and)\b/i,
    false,
    "is in English",
  ],
  [
    "language",
    `${REPLY_IN}(?:english|ingl[eé]s)`,
    /\b(?:el|los|las|una|que)\b.{0,80}\b(?:es|para|por|con)\b.{0,80}\b(?:de|la|y)\b/i,
    false,
    "is in Spanish",
  ],
];
const FORM_CHECKS = FORMS.map(([about, asked, pattern, wanted, fault]): [RegExp, Check] => [
  new RegExp(asked, "i"),
  {
    about,
    brokenBy(reply) {
      const at = reply.slice(0, READ_CHARACTERS).search(pattern);
      return at >= 0 === wanted ? null : { fault, degree: 1, at: Math.max(at, 0) };
    },
  },
]);
const CONDITIONAL = /\b(?:if|when|whenever|unless|where|si|cuando)\b/i;

/** What one sentence asks of the form of replies. */
export function checksIn(sentence: string, standing: boolean): Check[] {
  const form = CONDITIONAL.test(sentence) ? undefined : FORM_CHECKS.find(([asked]) => asked.test(sentence));
  const forms = form && (standing || form[1].about !== "language") ? [form[1]] : [];
  return [...ceilingIn(sentence), ...wordsIn(sentence, standing), ...forms];
}
