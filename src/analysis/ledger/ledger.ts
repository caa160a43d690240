import type { Requirement } from "../../transcript/analysis.ts";
import type { PlacedTurn } from "../dialogue/dialogue.ts";
import type { Said } from "../dialogue/said.ts";
import { USER } from "../dialogue/user-cues.ts";
import { losesArgument } from "./arguments.ts";
import { breaksBan } from "./bans.ts";
import { picksRival } from "./choices.ts";
import { opensDocument, trackDocuments } from "./documents.ts";
import { type Fact, factOf, isAside, isUsed, type Lapse } from "./fact.ts";
import { breaksForm } from "./forms.ts";
import { findInventions, type Invention } from "./inventions.ts";
import { exceedsLimit } from "./limits.ts";
import { omits } from "./omissions.ts";
import { asksAgain, repeatsWhatWasTried } from "./repeated-questions.ts";
import { applyRevision } from "./replacement.ts";
import { countsOtherwise } from "./rival-counts.ts";
import type { Sources } from "./sources.ts";
import { noteResults } from "./sums.ts";

export interface Neglect extends Lapse {
  here: PlacedTurn;
  entry: Requirement;
}

export interface Ledger {
  entries: Requirement[];
  /** What each turn's user message added, by turn. */
  factsByTurn: Fact[][];
  inventions: Invention[];
  /** Every lapse, whichever turn the fact came from. */
  neglects: Neglect[];
}

const ATTEMPT_CHECKS: ((fact: Fact, here: PlacedTurn, standing: Fact[]) => Lapse | null)[] = [
  breaksBan,
  exceedsLimit,
  picksRival,
  countsOtherwise,
  breaksForm,
  losesArgument,
  omits,
];

/** Only the latest facts are followed, which keeps the work per turn constant however long the conversation. */
const FOLLOWED_FACTS = 40;
const FACTS_PER_TURN = 12;
const LONGEST_OWN_NEWS = 700;

/** What a turn adds that is worth following. Among pasted material, only the instructions. */
function statements({ news, turn }: PlacedTurn): Said[] {
  if (news.length === 0) return news;
  const length = news.reduce((sum, { sentence }) => sum + sentence.text.length, 0);
  const pasted =
    news.some(({ sentence }) => opensDocument(sentence)) ||
    length > LONGEST_OWN_NEWS ||
    turn.prompt.length > 2 * LONGEST_OWN_NEWS;
  const instructs = ({ sentence }: Said): boolean =>
    (sentence.cues & (USER.constrains | USER.requests | USER.edits)) !== 0;
  return news.filter((said) => !isAside(said) && (!pasted || instructs(said))).slice(0, FACTS_PER_TURN);
}

/** A sentence that nothing ever used, and that holds no value and gives no order, was only talk. */
function isRequirement({ entry, numbers, sentence, answers, bans, request }: Fact): boolean {
  if (entry.usedAt.length + entry.droppedAt.length + numbers.length + bans.length > 0) return true;
  const orders = sentence.cues & (USER.constrains | USER.requests | USER.edits | USER.mandates | USER.asks);
  return (
    orders !== 0 ||
    (answers !== null && sentence.words <= 3) ||
    (entry.turn === request.topicStart && !request.turns[0]?.service)
  );
}

/**
 * Without `readable`, only what needs no knowledge of the language is recorded: the facts and their uses.
 * `earlier` is a ledger of the same text under other response types, whose sentences need not be parsed again.
 */
export function buildLedger(turns: PlacedTurn[], sources: Sources, readable: boolean, earlier?: Ledger): Ledger {
  const factsByTurn: Fact[][] = [];
  const neglects: Neglect[] = [];
  let standing: Fact[] = [];
  for (const [at, here] of turns.entries()) {
    if (here.request.topicStart === here.index) standing = [];
    const facts = statements(here).map((said) => factOf(said, here, turns[at - 1], earlier?.factsByTurn[at]));
    for (const fact of facts) applyRevision(fact, standing, here);
    factsByTurn.push(facts);
    if (facts.length > 0) {
      standing = standing.filter(({ entry }) => entry.replacedAt === null);
      standing.push(...facts);
      if (standing.length > FOLLOWED_FACTS) standing = standing.slice(-FOLLOWED_FACTS);
    }
    const failedBefore = here.calls.some(({ failed }) => failed);
    for (const fact of standing) {
      fact.doubtful ||= failedBefore;
      const lapse = readable && !fact.doubtful && fact.entry.turn < here.index ? lapseOf(fact, here, standing) : null;
      if (lapse) {
        fact.entry.droppedAt.push(here.index);
        neglects.push({
          here,
          entry: fact.entry,
          reason: lapse.reason,
          confidence: lapse.confidence,
          evidence: lapse.evidence,
        });
      } else if ((here.attempt || here.calls.length > 0) && isUsed(fact, here)) {
        fact.entry.usedAt.push(here.index);
        fact.lastUse = here;
        noteResults(fact, here);
      } else if (
        here.commits &&
        readable &&
        fact.entry.turn < here.index &&
        !fact.doubtful &&
        fact.request === here.request &&
        fact.bans.length > 0
      ) {
        // To keep to a ban is to use it.
        fact.entry.usedAt.push(here.index);
      }
    }
  }
  const documents = trackDocuments(turns);
  const inventions = readable ? findInventions(turns, sources) : [];
  const entries: Requirement[] = [];
  for (const facts of factsByTurn) for (const fact of facts) if (isRequirement(fact)) entries.push(fact.entry);
  for (const { entry } of inventions) entries.push(entry);
  for (const entry of documents.entries) entries.push(entry);
  entries.sort((a, b) => a.turn - b.turn);
  return { entries, factsByTurn, inventions, neglects: neglects.concat(documents.neglects) };
}

function lapseOf(fact: Fact, here: PlacedTurn, standing: Fact[]): Lapse | null {
  const repeated = repeatsWhatWasTried(fact, here);
  if (repeated || !here.commits) return repeated ?? asksAgain(fact, here);
  for (const check of ATTEMPT_CHECKS) {
    const lapse = check(fact, here, standing);
    if (lapse) return lapse;
  }
  return null;
}
