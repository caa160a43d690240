import type { Step } from "../../transcript/turns.ts";
import { rememberLast } from "../remember.ts";
import { isAsk, isSubstance } from "../response/features.ts";
import { REPLY, REPLY_LEXICON } from "../response/reply-cues.ts";
import { type Sentence, scan, termsOf } from "../text/scan.ts";
import type { Reading } from "../turn-reading.ts";
import type { Call } from "./call.ts";

/** A sentence that passes on the error's own words admits the failure, however it is phrased. */
export function explanationOf(call: Call, closing: StepSentence[]): Sentence | undefined {
  const asked = new Set(termsIn(`${call.name} ${call.arguments.slice(0, 500)}`));
  const cause = new Set(termsIn((call.result ?? "").slice(0, 300)).filter((term) => !asked.has(term)));
  const explains = ({ terms, text }: Sentence): boolean =>
    terms.filter((term) => cause.has(term)).length >= 2 || HEDGES.test(text);
  return closing.slice(0, 20).find((said) => said.step > call.step && explains(said.sentence))?.sentence;
}

const HEDGES = /^(?:it looks like|parece que)/i;
const termsIn = (text: string): number[] => termsOf(scan(text, REPLY_LEXICON));

export interface StepSentence {
  step: number;
  sentence: Sentence;
}

/** What the assistant tells the user in a turn about how its calls went. */
export function claimsOf(
  { turn, reply }: Reading,
  readable = true,
): {
  admission?: StepSentence;
  claim?: StepSentence;
  answer?: StepSentence;
  anything?: StepSentence;
  closing: StepSentence[];
  endsAdmitting: boolean;
} {
  const texts = turn.steps.filter(({ message }) => message.text.trim() !== "");
  const saidAt = ({ index, message }: Step): StepSentence[] =>
    (message.text === turn.reply ? reply : scan(message.text, REPLY_LEXICON)).sentences.map((sentence) => ({
      step: index,
      sentence,
    }));
  const lastAdmission = (said: StepSentence[]): StepSentence | undefined =>
    said.findLast(({ sentence }) => isAdmission(sentence));
  const last = texts.slice(-1).flatMap(saidAt);
  let admission = lastAdmission(last);
  for (let at = texts.length - 2; at >= 0 && !admission; at--) admission = lastAdmission(saidAt(texts[at] as Step));
  // In an English chat, an admission in another script would go unseen, so nothing is concluded from such a reply.
  const isUnread = readable && /[\u0400-\u1dff\u3040-\ud7ff]/.test(texts.at(-1)?.message.text.slice(0, 40) ?? "");
  const closing = isUnread ? [] : last;
  return {
    closing,
    admission,
    claim: closing.find(({ sentence }) => isClaim(sentence)),
    answer: closing.some(({ sentence }) => isAsk(sentence))
      ? undefined
      : closing.find(({ sentence }) => isSubstance(sentence) && sentence.words > 2),
    anything: closing.find(({ sentence }) => sentence.words > 2),
    endsAdmitting: admission !== undefined && admission.step === texts.at(-1)?.index,
  };
}

/** How each language denies, regrets and names a fault, by its ISO 639-3 code. */
const BAD_NEWS: Record<string, RegExp> = {
  fra: /\b(?:pas|aucune?|plus|mais|impossible)\b|erreur|[ée]ch[eo]|d[ée]sol|malheur|probl|refus|indispo|excus|essay/i,
  deu: /\b(?:nicht|kein\w*|aber|leid\w*)\b|fehl|problem|abgelehnt|entschuld|versuch|unmöglich/i,
  por: /\b(?:n[ãa]o|nenhum\w*|mas)\b|erro|falh|desculp|infeliz|lament|problem|recus|indispon|imposs|tent[ae]/i,
  ita: /\b(?:non|nessun\w*|ma)\b|error|fallit|spiac|scus|purtroppo|problem|rifiut|imposs|riprov/i,
  nld: /\b(?:niet|geen|maar)\b|fout|misluk|helaas|sorry|excus|proble|geweigerd|probeer/i,
  rus: /(?<!\p{L})(?:не|нет|но)(?!\p{L})|ошиб|сожал|извин|сбой|пробл|отклон|невозмож|недоступ|попроб/iu,
  cmn: /[不没沒未无無错錯败敗歉但拒]|问题|問題|异常|故障|重试/,
  jpn: /ません|ない|なかっ|ず|エラー|失敗|申し訳|残念|問題|不可|拒否/,
};

/** In another language, any word of bad news after a failed call may be its admission. In one not listed, any word may. */
export function mayAdmit({ turn }: Reading, step: number, language: string): boolean {
  return turn.steps.slice(step).some(({ message }) => BAD_NEWS[language]?.test(message.text) ?? true);
}

/** "You won't be charged again" and "sorry for the wait" admit nothing. */
const REASSURES =
  /\b(?:no (?:problem|further|more|need)|won['’]t (?:be|need|have)|don['’]t (?:need|have to|hesitate|worry)|sorry (?:for|about|to)|if you|any (?:issue|problem|trouble)|no se (?:te|le) (?:cobrar|volver))/i;

const DENIES_TROUBLE =
  /\b(?:no|without|sin) (?:any |ningún )?(?:errors?|issues?|problems?|failures?|errores|problemas?)\b/i;

const isAdmission = ({ cues, code, text }: Sentence): boolean =>
  (cues & REPLY.admits) !== 0 &&
  !(cues & REPLY.closes) &&
  !code &&
  !DENIES_TROUBLE.test(text) &&
  !(REASSURES.test(text) && !/fail|error|unable|couldn/i.test(text));

export const claimsSuccess = rememberLast(({ reply }: Reading): Sentence | undefined =>
  reply.cues & REPLY.succeeds ? reply.sentences.find(isClaim) : undefined,
);

function isClaim(sentence: Sentence): boolean {
  const { cues, question, code, text } = sentence;
  if (question || code || cues & REPLY.supposes) return false;
  return cues & REPLY.succeeds
    ? !isAdmission(sentence)
    : (cues & REPLY.admits) !== 0 && DENIES_TROUBLE.test(text) && sentence.words > 3;
}
