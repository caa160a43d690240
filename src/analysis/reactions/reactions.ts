import type { Message } from "../../transcript/conversation.ts";
import { scanPrompt } from "../reading.ts";
import { REPLY } from "../response/reply-cues.ts";
import type { Wanted } from "../response/wanted.ts";
import { cuesBySentence } from "../text/lexicon.ts";
import { contentOf } from "../text/scan.ts";
import type { Reading } from "../turn-reading.ts";
import { correction } from "./correction.ts";
import { CONDUCT, CONDUCT_LEXICON, REACTION_LEXICON } from "./cues.ts";
import { frustration } from "./frustration.ts";
import { repeat } from "./repeat.ts";
import { type Reaction, union } from "./sign.ts";
import { wordingOf } from "./wording.ts";

/** What a reader or an app puts where the user's words are missing, such as "[image]". */
const STAND_IN = /^[([].{0,120}[)\]]$/;
const OPENING_WORDS = 30;

/** A reply that declines or passes the user on does so early, unless it has a policy to explain first. */
export function conductOf({ reply: { words, cues }, spellsCall }: Reading, service: boolean): number[] {
  if (service) return cuesBySentence(words, CONDUCT_LEXICON, 400);
  const mayDecline = !spellsCall && (words.length < 100 || cues & REPLY.refuses);
  return mayDecline ? cuesBySentence(words, CONDUCT_LEXICON, 70) : [];
}

/** What the user wrote after the last reply. */
export function unansweredIn(messages: Message[]): string {
  const after = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
  return after.flatMap(({ role, text }) => (role === "user" ? text : [])).join("\n\n");
}

/** By turn. `unanswered` is a last message that has no reply. Without `readable`, only a repeat can be seen. */
export function readReactions(
  readings: Reading[],
  unanswered: string,
  readable: boolean,
  { oneProblem }: Wanted,
  conduct: number[][],
): Reaction[] {
  const reactions: Reaction[] = [];
  const contents = [contentOf(readings[0]?.prompt.sentences ?? [])];
  for (const here of readings) {
    const next = readings[here.index];
    if (!next && !unanswered) break;
    const said = next?.prompt ?? scanPrompt(unanswered);
    const bySentence = readable ? cuesBySentence(said.words, REACTION_LEXICON) : [];
    const content = contentOf(said.sentences);
    const reaction: Reaction = {
      here,
      next,
      said,
      content,
      wording: wordingOf(readable ? said : null),
      cues: bySentence.reduce((all, cues, at) => (said.sentences[at]?.code ? all : all | cues), 0),
      answer: next && readable ? union(cuesBySentence(next.reply.words, CONDUCT_LEXICON, OPENING_WORDS)) : 0,
      wasDeclined: readable && (conduct[here.index - 1] ?? []).some(declines),
      asked: null,
      user_corrects: null,
      user_repeats: null,
      user_frustrated: null,
    };
    const text = next?.turn.prompt ?? unanswered;
    const isOwnWords = !STAND_IN.test(text);
    if (readable && isOwnWords) reaction.user_corrects = correction(reaction, bySentence, text);
    // Whoever feeds in one problem bit by bit goes over it again as a matter of course.
    if (!oneProblem && isOwnWords)
      reaction.user_repeats = repeat(reaction, readings, contents, readable, reactions.at(-1));
    if (readable && isOwnWords) reaction.user_frustrated = frustration(reaction, bySentence, text, reactions.at(-1));
    contents.push(content);
    reactions.push(reaction);
  }
  return reactions;
}

const declines = (cues: number): boolean =>
  (cues & (CONDUCT.declines | CONDUCT.forbidden)) !== 0 && !(cues & CONDUCT.excused);
