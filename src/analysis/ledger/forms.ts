import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { USER } from "../dialogue/user-cues.ts";
import { matchesOf } from "../text/matches.ts";
import type { Sentence } from "../text/scan.ts";
import type { Fact, Form } from "./model.ts";
import { type Violation, violation } from "./violation.ts";

/** Programming languages, by their name and by the tags that a code fence gives them. */
const LANGUAGES: [name: RegExp, tag: RegExp][] = [
  [/\bpython\b/i, /^py(?:thon3?)?$/],
  [/\b(?:javascript|typescript|node(?:\.?js)?|js)\b/i, /^(?:[jt]sx?|javascript|typescript)$/],
  [/\bjava\b/i, /^java$/],
  [/\bc#/i, /^(?:cs|csharp|c#)$/],
  [/\bc\+\+/i, /^(?:cpp|c\+\+)$/],
  [/\b(?:Go|[Gg]olang)\b(?! (?:ahead|on|for|with|to))/, /^go(?:lang)?$/],
  [/\brust\b/i, /^r(?:ust|s)$/],
  [/\bruby\b/i, /^r(?:uby|b)$/],
  [/\bphp\b/i, /^php$/],
  [/\bkotlin\b/i, /^kotlin$/],
  [/\bpowershell\b/i, /^(?:powershell|ps1|pwsh)$/],
  [/\bbash\b/i, /^(?:bash|sh|shell|zsh)$/],
];

const AS = String.raw`\b(?:as|in|into|use|want|need|en|como)\b(?: an?| una?)?(?: \w+)? `;
const LAYOUTS: [asked: RegExp, present: RegExp][] = [
  [new RegExp(`${AS}json\\b(?! file)|\\bjson (?:only|please|format)|^json\\b`, "i"), /[[{]\s*["[{\d]/],
  [
    /(?<!\b(?:used|serves?|doubles?|works?) )\b(?:as|in|into|como|en) (?:an?|una) (?:\w+ )?(?:table|tabla)\b|^a table\b/i,
    /\|.*\||\t|<table/,
  ],
  [/\bnumbered (?:list|steps)|\blista numerada|\bpasos numerados/i, /(?:^|\n)[^\w\n]*(?:step |paso )?1\b/i],
  [/\bbullet(?:s| points?|ed list)\b|\bviñetas\b/i, /(?:^|\n)[^\S\n]*(?:[-*•]|\d+\.) /],
];

const LONGEST_ORDER = 14;
/** One test that nearly every sentence fails, in place of sixteen. */
const NAMES_A_FORM =
  /json|tabl|numer|numbered|bullet|viñeta|python|script|node|js\b|java|c[#+]|\bgo|rust|ruby|php|kotlin|shell|bash/i;

export function formIn({ text, words, cues, question }: Sentence): Form | null {
  if (words > LONGEST_ORDER || (question && !(cues & USER.edits)) || cues & USER.forbids) return null;
  if (!NAMES_A_FORM.test(text)) return null;
  const layout = LAYOUTS.find(([asked]) => asked.test(text));
  // Code that produces a layout does not show it.
  if (layout)
    return { kind: "layout", isBrokenBy: (reply) => !layout[1].test(reply) && !/```|\bdef |=>|SELECT /.test(reply) };
  const [language, second] = LANGUAGES.filter(([name]) => name.test(text));
  if (!language || second) return null;
  return {
    kind: "language",
    isBrokenBy(reply) {
      const tags = matchesOf(/```([\w+#]+)/g, reply).map(([, tag = ""]) => tag.toLowerCase());
      return (
        !tags.some((tag) => language[1].test(tag)) && tags.some((tag) => LANGUAGES.some(([, other]) => other.test(tag)))
      );
    },
  };
}

export function breaksForm({ form, entry, pasted }: Fact, here: PlacedTurn): Violation | null {
  if (pasted || here.service || here.spellsCall || !form?.isBrokenBy(here.turn.reply)) return null;
  return violation(entry, here, "otherForm", "The answer is not in the form that the user asked for");
}
