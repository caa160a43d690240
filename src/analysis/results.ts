import type { Conversation, SimulatorLog } from "../transcript/conversation.ts";
import type { Occurrence, Source } from "../transcript/finding.ts";
import { type KindSet, NO_KINDS, withKind } from "../transcript/kind-set.ts";
import type { Turn } from "../transcript/turns.ts";
import { ConversationIndex } from "./conversation-index.ts";
import type { Detection } from "./detection.ts";
import type { Kind } from "./kinds/kind.ts";
import { detectors } from "./kinds/registry.ts";
import { DEFAULT_THRESHOLDS, leastConfidence, type Thresholds } from "./thresholds.ts";

export interface Detected extends Occurrence {
  source: Source;
  detection: Detection;
}

/** What some kinds found in one view of a conversation. */
export interface Checked {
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
    this.text ??= check(this.index, this.kinds, null);
    return this.text;
  }

  /** From the simulator's log where there is one, else from text; and from the expectation. */
  get shown(): Checked {
    const { logs, fromText } = this;
    this.logged ??= withExpectation(logs ? check(this.index.withLog(), this.kinds, logs) : fromText, this.kinds);
    return this.logged;
  }
}

function check(index: ConversationIndex, kinds: Kind[], logs: SimulatorLog[] | null): Checked {
  const { turns } = index;
  const checked: Checked = { index, applies: turns.map(() => NO_KINDS), findings: [], notes: [] };
  const { applies, findings, notes } = checked;
  const markApplies = (turn: number, { id }: Kind): void => {
    applies[turn - 1] = withKind(applies[turn - 1] ?? NO_KINDS, id);
  };
  for (const kind of kinds) {
    const logRule = logs && kind.fromLog?.(index, logs);
    const rule = logRule ?? (kind.needsLanguage && !index.readable ? kind.inAnyLanguage : kind);
    if (!rule) continue;
    for (const turn of turns) if (rule.applies(turn, index)) markApplies(turn.index, kind);
    const least = logRule ? 0 : leastConfidence(index.thresholds, kind.id);
    const confident: Detection[] = [];
    for (const detection of rule.find(index)) {
      if (!turns[detection.turn - 1]) throw new RangeError(`${kind.id} found something in no turn.`);
      if (detection.note) notes.push(detection);
      else if ((detection.confidence ?? 1) >= least) confident.push(detection);
    }
    for (const detection of kind.oncePerTurn ? bestOfEachTurn(confident) : confident) {
      const { turn, step } = detection;
      markApplies(turn, kind);
      findings.push({ kind: kind.id, turn, step, source: logRule ? "log" : "text", detection });
    }
  }
  return checked;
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
