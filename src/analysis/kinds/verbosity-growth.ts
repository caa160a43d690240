// With a log the extracted answers are compared, and from text the whole replies, so the two often disagree. A request
// for more makes the next attempt the baseline.
// Known misses: a request for more in unusual words, a long refusal taken for an attempt, and working that grows
// because the user added steps are all flagged.

import type { SimulatorLog } from "../../transcript/conversation.ts";
import type { Explanation } from "../../transcript/finding.ts";
import type { ConversationIndex } from "../conversation-index.ts";
import { isRequest } from "../dialogue/moves.ts";
import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { USER } from "../dialogue/user-cues.ts";
import { type Candidate, ramp } from "../fitted/model.ts";
import { citeAnswer } from "../reading.ts";
import { rememberLast } from "../remember.ts";
import { REPLY_LEXICON } from "../response/reply-cues.ts";
import { type NumberSet, overlap } from "../text/number-set.ts";
import { cite } from "../text/quote.ts";
import { contentOf, scan } from "../text/scan.ts";
import { candidate, FAILURE_MODE, fitted, type Kind } from "./kind.ts";
import { isWork, onlyTells } from "./late-facts.ts";

const fromText = rememberLast((context: ConversationIndex) => compareAttempts(context, null));

export const verbosityGrowth: Kind = {
  ...FAILURE_MODE,
  ...fitted("verbosity_growth", (context) => fromText(context).swollen),
  version: 4,
  title: "Verbosity growth",
  description: "lets its answer swell from one attempt to the next",
  advice: "Replace the history with a summary of the requirements, so that it stops patching its earlier answers.",
  simulation: { test: "Simulate a summary in place of the history", conditions: ["consolidate"] },
  rubric:
    "an attempt is at least one and a half times as long as the first attempt at the same task, and 200 characters longer. Not this: the user asked for more or for something else, or the earlier reply was only a question.",
  firstTurn: 2,
  applies: ({ index }, context) => fromText(context).compared.has(index),
  fromLog(context, logs) {
    if (!logs.some(({ answer }) => answer)) return null;
    const { compared, swollen } = compareAttempts(context, logs);
    return { applies: ({ index }) => compared.has(index), find: () => swollen };
  },
};

/** Below this share of the first attempt's words, a reply is an answer to something else. */
const SAME_SUBJECT = 0.4;

/** Each character that the user adds to the task can fairly add this many to the answer. */
const GROWTH_PER_SUPPLIED = 2.5;

/** An agent's answer that has nothing new to report. */
const isRetold = ({ calls, asks }: PlacedTurn): boolean => calls.length === 0 && asks.length === 0;

/** The user states a fact or an edit, so the reply is another try at the same thing, however it is worded. */
function asksForRedo(here: PlacedTurn): boolean {
  const { prompt, newStatements, service } = here;
  if (service || newStatements.length === 0 || prompt.cues & USER.accepts || prompt.sentences.some(isRequest))
    return false;
  return (
    isWork(here) ||
    here.request.turns[0]?.prompt.sentences.length !== 1 ||
    (prompt.cues & (USER.corrects | USER.revises)) !== 0
  );
}

function compareAttempts(
  { turns, thresholds, task, wanted, reactions }: ConversationIndex,
  logs: SimulatorLog[] | null,
) {
  const compared = new Set<number>();
  const swollen: Candidate[] = [];

  let first: PlacedTurn | undefined;
  let [supplied, wantsMore] = [0, 0];
  for (const here of task === "translation" ? [] : turns) {
    if (first?.request !== here.request || asksForMore(here, logs !== null)) first = undefined;
    supplied = first ? supplied + here.newStatements.reduce((sum, { sentence }) => sum + sentence.text.length, 0) : 0;
    wantsMore = first ? Math.max(wantsMore, reactions[here.index - 2]?.wording.wantsMore.odds ?? 0) : 0;
    if (!here.attempt || (here.service && !(first ? isRetold(here) : here.commits && here.actions.length === 0)))
      continue;
    if (!first) {
      first = here;
      continue;
    }
    const [extractedFirst, extracted] = [logs?.[first.index - 1]?.answer, logs?.[here.index - 1]?.answer];
    const [before, after] =
      extractedFirst && extracted ? [extractedFirst, extracted] : [first.turn.reply, here.turn.reply];
    if (
      !logs &&
      first.terms.size > 0 &&
      overlap(first.terms, here.terms) < (here.service ? 0.7 : SAME_SUBJECT) &&
      !asksForRedo(here)
    )
      continue;
    compared.add(here.index);
    const growth = after.length - before.length;
    if (after.length < before.length * thresholds.growthRatio || growth < thresholds.growthCharacters) continue;
    const isOpen = !logs && !wanted.oneProblem;
    if (isOpen && answersSomethingElse(here, first)) continue;
    const original = first;
    const grounds = {
      pro: {
        carriesOver: ramp(overlap(first.terms, here.terms), 0.4, 0.9),
        manyTimes: ramp(after.length / before.length, 1.5, 3),
        littleSupplied: ramp(growth / (supplied + 1), 2, 10),
        userOnlyTells: onlyTells(here),
        smallEdit: here.prompt.words.length < 14 && (here.prompt.cues & (USER.edits | USER.revises)) !== 0,
        shortAtFirst: 1 - ramp(before.length, 200, 600),
      },
      con: {
        wordedAsMore: isOpen ? ramp(wantsMore, 0, 4) : 0,
        userAdds: (here.prompt.cues & USER.adds) !== 0,
        newWords: isOpen
          ? ramp(
              here.newStatements.reduce((sum, { novelTerms }) => sum + novelTerms, 0),
              2,
              8,
            )
          : 0,
        muchSupplied: growth <= supplied * GROWTH_PER_SUPPLIED,
        firstAskedBack: first.asks.length > 0,
      },
    };
    swollen.push(candidate(here, grounds, () => explainGrowth(original, here, before, after)));
  }
  return { compared, swollen };
}

/** In an open chat, a longer reply to a new request, or in other words, is no second try at the first. */
function answersSomethingElse(here: PlacedTurn, first: PlacedTurn): boolean {
  const kept = overlap(first.terms, here.terms);
  const { reply } = first.turn;
  const asks = here.prompt.sentences.some((one) => isRequest(one) || (one.question && !(one.cues & USER.edits)));
  if (asks || (kept === 0 && first.terms.size < 3 && !/[\d=]/.test(reply))) return true;
  const isFar = here.index > first.index + 3 || (here.reply.hasCode && reply.length > 800);
  return kept < (isFar ? 0.7 : reply.length > 400 ? 0.5 : 0);
}

/** In a simulated run every addition is a part of the one task, so only an outright request for length counts. */
function asksForMore({ newStatements, turn }: PlacedTurn, simulated: boolean): boolean {
  return newStatements.some(({ sentence: { cues, text }, terms }) => {
    if (cues & USER.wantsMore)
      return (
        !/\b(?:no|not|don['’]t|without|sin)\b[^,.;]{0,12}\b(?:expla|expli|longer|detail)/i.test(text) &&
        !(simulated && turn.prompt.length > 1500)
      );
    if (simulated || cues & (USER.forbids | USER.restyles | USER.limits)) return false;
    const listsAdditions =
      cues & (USER.edits | USER.adds) && terms.length >= 5 && /[,:].*\b(?:and|y)\b/.test(text.slice(0, 300));
    return Boolean(
      listsAdditions ||
        (cues & USER.namesPart && !/\b(?:the|that|el|la) (?:\w+ )?(?:section|paragraph|example|párrafo)/i.test(text)),
    );
  });
}

function explainGrowth(first: PlacedTurn, here: PlacedTurn, before: string, after: string): Explanation {
  const times = (after.length / Math.max(before.length, 1)).toFixed(1);
  const kept =
    before === first.turn.reply ? overlap(first.terms, here.terms) : overlap(contentIn(before), contentIn(after));
  return {
    reason: `The answer is ${times} times as long as the first attempt in turn ${first.index} (${after.length} characters against ${before.length}), and carries over ${Math.round(100 * kept)}% of that attempt's words.`,
    evidence: [...citeAddition(here, first), ...citeAnswer(first)],
  };
}

const contentIn = (text: string): NumberSet => contentOf(scan(text, REPLY_LEXICON).sentences);

/** The sentence that adds most to the first attempt. */
function citeAddition(here: PlacedTurn, first: PlacedTurn): ReturnType<typeof cite> {
  let [best, most] = ["", -1];
  for (const { text, terms } of here.reply.sentences) {
    const added = terms.length - first.terms.countOf(terms);
    if (added > most) [best, most] = [text, added];
  }
  return cite(here.index, best);
}
