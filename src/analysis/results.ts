import type { Conversation, SimulatorLog } from "../transcript/conversation.ts";
import type { Occurrence, Source } from "../transcript/finding.ts";
import { type KindSet, NO_KINDS, withKind } from "../transcript/kind-set.ts";
import type { Turn } from "../transcript/turns.ts";
import { ConversationIndex } from "./conversation-index.ts";
import type { Detection } from "./detection.ts";
import type { Kind } from "./kinds/kind.ts";
import { detectors } from "./kinds/registry.ts";
import { DEFAULT_THRESHOLDS, leastConfidence, type Thresholds } from "./thresholds.ts";

interface Detected extends Occurrence {
  source: Source;
  detection: Detection;
}

/** What some kinds found in one view of a conversation. */
interface Checked {
  index: ConversationIndex;
  /** By turn. Holds the kind of every finding. */
  applies: KindSet[];
  findings: Detected[];
  notes: Detection[];
}

/** Runs kinds over one conversation. Nothing is worked out until it is asked for. */
export class Results {
  /** The view by text alone. */
  readonly index: ConversationIndex;
  readonly turns: Turn[];
  /** An entry for each turn, where a simulator left any. */
  readonly logs: SimulatorLog[] | null;
  private text: Checked | undefined;
  private logged: Checked | undefined;
  private expected: Checked | undefined;

  constructor(
    readonly conversation: Conversation,
    readonly thresholds: Thresholds = DEFAULT_THRESHOLDS,
    readonly kinds: Kind[] = detectors(),
  ) {
    this.index = new ConversationIndex(conversation, thresholds);
    this.turns = this.index.transcript;
    this.logs = this.index.logs;
  }

  /** From text alone. It reads no marks, so it can be set against the score. */
  get fromText(): Checked {
    this.text ??= check([this.index], this.kinds)[0] as Checked;
    return this.text;
  }

  /** From the simulator's log where there is one, else from text; and from the expectation. */
  get shown(): Checked {
    const { logs, fromText, kinds } = this;
    if (logs) this.logged ??= check([this.index.withLog()], kinds)[0];
    this.expected ??= withExpectation(this.logged ?? fromText, kinds);
    return this.expected;
  }

  /**
   * The same results as one at a time, and sooner. The rules are far larger than a processor's caches, so each is run
   * over all the conversations before the next is begun.
   */
  static together(conversations: Conversation[], thresholds: Thresholds): Results[] {
    const all = conversations.map((conversation) => new Results(conversation, thresholds));
    const logged = all.filter(({ logs }) => logs);
    const views = all.map(({ index }) => index);
    for (const part of PARTS) for (const index of views) index[part];
    for (const [at, checked] of check(views, detectors()).entries()) (all[at] as Results).text = checked;
    const logViews = logged.map(({ index }) => index.withLog());
    for (const index of logViews) index.ledger;
    for (const [at, checked] of check(logViews, detectors()).entries()) (logged[at] as Results).logged = checked;
    return all;
  }
}

/** The parts of an index that the built-in kinds read of every conversation, each after those that it needs. */
const PARTS = [
  "language",
  "calls",
  "readings",
  "types",
  "turns",
  "ledger",
  "inventions",
  "reactions",
  "breaches",
  "failures",
] as const;

function check(views: ConversationIndex[], kinds: Kind[]): Checked[] {
  const all = views.map(
    (index): Checked => ({ index, applies: index.turns.map(() => NO_KINDS), findings: [], notes: [] }),
  );
  for (const kind of kinds) checkKind(kind, all);
  return all;
}

function checkKind(kind: Kind, all: Checked[]): void {
  const { id, fromLog, needsLanguage, inAnyLanguage, oncePerTurn } = kind;
  // Neighbouring turns mostly have the same kinds.
  let before: KindSet | undefined;
  let after = NO_KINDS;
  const markApplies = (applies: KindSet[], turn: number): void => {
    const set = applies[turn - 1] ?? NO_KINDS;
    if (set !== before) after = withKind(set, id);
    before = set;
    applies[turn - 1] = after;
  };
  for (const { index, applies, findings, notes } of all) {
    const { turns } = index;
    const logs = fromLog && index !== index.byText && index.logs;
    const logRule = logs ? fromLog(index, logs) : null;
    const rule = logRule ?? (needsLanguage && !index.readable ? inAnyLanguage : kind);
    if (!rule) continue;
    for (const turn of turns) if (rule.applies(turn, index)) markApplies(applies, turn.index);
    const found = rule.find(index);
    if (found.length === 0) continue;
    const least = logRule ? 0 : leastConfidence(index.thresholds, id);
    const confident: Detection[] = [];
    for (const detection of found) {
      if (!turns[detection.turn - 1]) throw new RangeError(`${id} found something in no turn.`);
      if (detection.note) notes.push(detection);
      else if ((detection.confidence ?? 1) >= least) confident.push(detection);
    }
    for (const detection of oncePerTurn ? bestOfEachTurn(confident) : confident) {
      const { turn, step } = detection;
      markApplies(applies, turn);
      findings.push({ kind: id, turn, step, source: logRule ? "log" : "text", detection });
    }
  }
}

function withExpectation(checked: Checked, kinds: Kind[]): Checked {
  const { index } = checked;
  if (!index.conversation.expectation) return checked;
  const applies = [...checked.applies];
  let { findings } = checked;
  for (const { id, fromExpectation, oncePerTurn } of kinds) {
    const rule = fromExpectation?.(index);
    if (!rule) continue;
    const found = rule
      .find(index)
      .map(
        (detection): Detected => ({ kind: id, turn: detection.turn, step: detection.step, source: "log", detection }),
      );
    const flagged = new Set(found.map(({ turn }) => turn));
    for (const [at, turn] of index.turns.entries()) {
      if (flagged.has(turn.index) || rule.applies(turn, index)) applies[at] = withKind(applies[at] ?? NO_KINDS, id);
    }
    findings = [...findings.filter(({ kind, turn }) => !(oncePerTurn && kind === id && flagged.has(turn))), ...found];
  }
  return { ...checked, applies, findings };
}

function bestOfEachTurn(detections: Detection[]): Iterable<Detection> {
  if (detections.length < 2) return detections;
  const best = new Map<number, Detection>();
  for (const one of detections) {
    const rival = best.get(one.turn);
    if (!rival || (one.confidence ?? 1) > (rival.confidence ?? 1)) best.set(one.turn, one);
  }
  return best.values();
}
