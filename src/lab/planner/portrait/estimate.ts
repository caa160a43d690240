// The built-in portrait of a user. It spots common English phrases, so it misses much and can take a fact for a
// preference. It is a reading of a few messages, and no assessment of a person.

import { group } from "d3-array";
import { excerpt } from "../../../analysis/text/quote.ts";
import type { Sentence } from "../../../analysis/text/scan.ts";
import type { Requirement } from "../../../transcript/analysis.ts";
import type { Evidence } from "../../../transcript/finding.ts";
import { CUE } from "./cues.ts";
import { BLANK_PORTRAIT, type Impression, MOST_GOALS, MOST_PREFERENCES, type Portrait, type Wish } from "./portrait.ts";
import { STYLES, type Style, TRAITS, type Trait } from "./user-types.ts";
import { ownSentences, restates, wishIn } from "./wishes.ts";

/** What the estimate takes from an analysis. Of each requirement it reads nothing that a later turn decides. */
interface Analysed {
  ledger: Pick<Requirement, "origin" | "turn" | "quote" | "replacedAt">[];
  turns: { topic: number }[];
}

type Kind = "goals" | "preferences";

interface Held {
  kind: Kind;
  sentence: Sentence;
  wish: Wish;
  replacedAt: number | null;
}

const ROOM = { goals: MOST_GOALS, preferences: MOST_PREFERENCES };
/** An item of a list can be a wish, but is too often someone else's words to show the user's manner. */
const LIST_MARK = /^(?:[-*•]|\d{1,2}[.)])\s+/;
const NOT_ANALYSED: Analysed = { ledger: [], turns: [] };

/** The built-in estimate after each of the user's messages, of which there is one for each turn. */
export function estimatePortraits(said: string[], { ledger, turns }: Analysed = NOT_ANALYSED): Portrait[] {
  const given = group(
    ledger.filter(({ origin }) => origin === "user"),
    ({ turn }) => turn,
  );
  // Some logs repeat every earlier message in each turn.
  const heard = new Set<string>();
  let portrait = BLANK_PORTRAIT;
  let held: Held[] = [];
  /** The first goal of the task in hand, which is what the rest are for. */
  let aim: Held | undefined;
  return said.map((message, at) => {
    const turn = at + 1;
    const startsTask = at === 0 || turns[at]?.topic !== turns[at - 1]?.topic;
    if (startsTask) aim = undefined;
    held = held.filter((one) => one === aim || one.replacedAt !== turn);
    for (const sentence of ownSentences(message)) {
      const words = sentence.text.replace(LIST_MARK, "");
      if (heard.has(words)) continue;
      heard.add(words);
      const evidence = { turn, quote: excerpt(words) };
      if (words === sentence.text) portrait = withManners(portrait, sentence, evidence);
      const requirement = given.get(turn)?.find(({ quote }) => sentence.text.includes(quote));
      const kind = wishIn(sentence, { required: requirement !== undefined, opening: startsTask && !aim });
      if (kind === null || held.some((one) => one.kind === kind && restates(sentence, one.sentence))) continue;
      held.push({ kind, sentence, wish: { ...evidence, summary: null }, replacedAt: requirement?.replacedAt ?? null });
      if (kind === "goals") aim ??= held.at(-1);
      const alike = held.filter((one) => one.kind === kind);
      const oldest = alike.find((one) => one !== aim);
      if (alike.length > ROOM[kind]) held = held.filter((one) => one !== oldest);
    }
    const wishes = (kind: Kind): Wish[] => held.filter((one) => one.kind === kind).map(({ wish }) => wish);
    portrait = { ...portrait, turn, goals: wishes("goals"), preferences: wishes("preferences") };
    return portrait;
  });
}

/** The built-in estimate after the last of the user's messages, with no ledger. */
export function estimatePortrait(said: string[]): Portrait {
  return estimatePortraits(said).at(-1) ?? BLANK_PORTRAIT;
}

function withManners(portrait: Portrait, sentence: Sentence, evidence: Evidence): Portrait {
  const found = sentence.cues & CUE.objects ? sentence.cues & ~CUE.agreeableness : sentence.cues;
  const cues = { ...portrait.cues };
  /** The one with the most cues leads, and of two that are level the later. */
  function leader<Value extends Trait | Style>(
    values: readonly Value[],
    earlier: Impression<Value> | null,
  ): Impression<Value> | null {
    let leading = earlier;
    for (const value of values.filter((one) => found & CUE[one])) {
      const seen = (cues[value] ?? 0) + 1;
      cues[value] = seen;
      if (!leading || seen >= (cues[leading.value] ?? 0)) leading = { value, ...evidence };
    }
    return leading;
  }
  return { ...portrait, trait: leader(TRAITS, portrait.trait), style: leader(STYLES, portrait.style), cues };
}
