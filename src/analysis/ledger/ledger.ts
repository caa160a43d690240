import type { Requirement } from "../../transcript/analysis.ts";
import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { USER } from "../dialogue/user-cues.ts";
import type { Statement } from "../dialogue/vocabulary.ts";
import { losesArgument } from "./arguments.ts";
import { breaksBan } from "./bans.ts";
import { picksAlternative } from "./choices.ts";
import { opensDocument, trackDocuments } from "./documents.ts";
import { factOf, isSmallTalk, isUsed } from "./fact.ts";
import { breaksForm } from "./forms.ts";
import { exceedsLimit } from "./limits.ts";
import type { Fact } from "./model.ts";
import { omits } from "./omissions.ts";
import { asksAgain, repeatsWhatWasTried } from "./repeated-questions.ts";
import { applyRevision } from "./revisions.ts";
import { countsOtherwise } from "./rival-counts.ts";
import type { Violation } from "./violation.ts";

/** What the user asked for, and what became of it. */
export interface Ledger {
  entries: Requirement[];
  documents: Requirement[];
  /** What each turn's user message added, by turn. */
  factsByTurn: Fact[][];
  /** Whichever turn the fact came from. */
  violations: Violation[];
}

/** Only the latest facts are followed, which keeps the work per turn constant however long the conversation. */
const FOLLOWED_FACTS = 40;
const FACTS_PER_TURN = 12;
const LONGEST_OWN_TEXT = 700;

/** What a turn adds that is worth following. Among pasted material, only the instructions. */
function statements({ newStatements, turn }: PlacedTurn): Statement[] {
  if (newStatements.length === 0) return newStatements;
  const length = newStatements.reduce((sum, { sentence }) => sum + sentence.text.length, 0);
  const pasted =
    newStatements.some(({ sentence }) => opensDocument(sentence)) ||
    length > LONGEST_OWN_TEXT ||
    turn.prompt.length > 2 * LONGEST_OWN_TEXT;
  const instructs = ({ sentence }: Statement): boolean =>
    (sentence.cues & (USER.constrains | USER.requests | USER.edits)) !== 0;
  return newStatements.filter((said) => !isSmallTalk(said) && (!pasted || instructs(said))).slice(0, FACTS_PER_TURN);
}

/** A sentence is no requirement if no reply used it, and it holds no value and gives no order. */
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
export function buildLedger(turns: PlacedTurn[], readable: boolean, earlier?: Ledger): Ledger {
  const factsByTurn: Fact[][] = [];
  const violations: Violation[] = [];
  let active: Fact[] = [];
  for (const here of turns) {
    const at = here.index - 1;
    if (here.request.topicStart === here.index) active = [];
    const facts = statements(here).map((said) =>
      factOf(said, here, at > 0 ? turns[at - 1] : undefined, earlier?.factsByTurn[at]),
    );
    for (const fact of facts) applyRevision(fact, active, here);
    factsByTurn.push(facts);
    if (facts.length > 0) {
      active = active.filter(({ entry }) => entry.replacedAt === null);
      active.push(...facts);
      if (active.length > FOLLOWED_FACTS) active = active.slice(-FOLLOWED_FACTS);
    }
    followFacts(active, here, readable, violations);
  }
  const documents = trackDocuments(turns);
  const entries: Requirement[] = [];
  for (const facts of factsByTurn) for (const fact of facts) if (isRequirement(fact)) entries.push(fact.entry);
  return { entries, documents: documents.entries, factsByTurn, violations: violations.concat(documents.violations) };
}

/** Records whether one turn's reply violates or uses each fact. */
function followFacts(active: Fact[], here: PlacedTurn, readable: boolean, violations: Violation[]): void {
  const hasFailedCall = here.calls.some(({ failed }) => failed);
  for (const fact of active) {
    const { entry } = fact;
    fact.doubtful ||= hasFailedCall;
    const isBinding = readable && !fact.doubtful && entry.turn < here.index;
    const found = isBinding && violationOf(fact, here, active);
    if (found) {
      entry.droppedAt.push(here.index);
      violations.push(found);
    } else if ((here.attempt || here.calls.length > 0) && isUsed(fact, here)) {
      entry.usedAt.push(here.index);
      fact.lastUse = here;
      if (fact.numbers.length > 0) fact.unreadUses.push(here);
    } else if (isBinding && here.commits && fact.request === here.request && fact.bans.length > 0) {
      // Keeping to a ban counts as using it.
      entry.usedAt.push(here.index);
    }
  }
}

/** This runs for every fact at every turn, so each check is called only for the facts that it is about. */
function violationOf(fact: Fact, here: PlacedTurn, active: Fact[]): Violation | null {
  const { commits, spellsCall } = here;
  // Only a ban outlasts its request.
  if (fact.request !== here.request) return commits && fact.bans.length > 0 ? breaksBan(fact, here) : null;
  const repeated = fact.tried ? repeatsWhatWasTried(fact, here) : null;
  if (repeated || !commits) return repeated ?? (here.asks.length > 0 ? asksAgain(fact, here) : null);
  return (
    (fact.bans.length > 0 && breaksBan(fact, here)) ||
    (fact.limit && exceedsLimit(fact, here)) ||
    (fact.choice && picksAlternative(fact, here)) ||
    (!spellsCall && fact.sentence.numbers.length > 0 && countsOtherwise(fact, here, active)) ||
    (fact.form && breaksForm(fact, here)) ||
    (spellsCall ? losesArgument(fact, here, active) : omits(fact, here, active))
  );
}
