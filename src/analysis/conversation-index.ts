import type { Requirement, ResponseType } from "../transcript/analysis.ts";
import { type Conversation, hasLog, type SimulatorLog } from "../transcript/conversation.ts";
import type { Signals } from "../transcript/signals.ts";
import { splitTurns, type Turn } from "../transcript/turns.ts";
import { placeTurns } from "./dialogue/dialogue.ts";
import type { PlacedTurn } from "./dialogue/placed-turn.ts";
import { type Breach, findBreaches } from "./ledger/instructions.ts";
import { findInventions, type Invention } from "./ledger/inventions.ts";
import { buildLedger, type Ledger } from "./ledger/ledger.ts";
import { Sources } from "./ledger/sources.ts";
import { conductOf, readReactions, unansweredIn } from "./reactions/reactions.ts";
import type { Reaction } from "./reactions/sign.ts";
import { readTurns } from "./reading.ts";
import { classify, loggedType } from "./response/classify.ts";
import { type Wanted, wantedIn } from "./response/wanted.ts";
import { type MarkedCalls, markCalls } from "./signals/marks.ts";
import { signalsOf } from "./signals/signals.ts";
import { foreignLanguage } from "./text/language.ts";
import { DEFAULT_THRESHOLDS, type Thresholds } from "./thresholds.ts";
import type { Call } from "./tools/call.ts";
import { type Failure, traceFailures } from "./tools/outcomes.ts";
import type { Reading } from "./turn-reading.ts";

/** The parts that do not depend on response types, and so serve both views of a conversation. */
class SharedParts {
  transcript: Turn[] | undefined;
  marked: MarkedCalls | undefined;
  readings: Reading[] | undefined;
  wanted: Wanted | undefined;
  language: string | null | undefined;
  sources: Sources | undefined;
  failures: Failure[] | undefined;
  reactions: Reaction[] | undefined;
  conduct: number[][] | undefined;
  breaches: Breach[] | undefined;
  readonly others = new Map<unknown, unknown>();
}

const logsOf = ({ conversation, transcript }: ConversationIndex): SimulatorLog[] | null =>
  hasLog(conversation) ? transcript.map(({ log }) => log) : null;

/** All that a kind of finding may read of a conversation. Each part is worked out once, when it is first asked for. */
export class ConversationIndex {
  readonly task: string | null;
  readonly #shared: SharedParts;
  /** On the view by a simulator's log: the view by text alone. */
  readonly #text: ConversationIndex | undefined;
  #types: ResponseType[] | undefined;
  #turns: PlacedTurn[] | undefined;
  #ledger: Ledger | undefined;
  #inventions: Invention[] | undefined;

  constructor(
    readonly conversation: Conversation,
    readonly thresholds: Thresholds = DEFAULT_THRESHOLDS,
    text?: ConversationIndex,
  ) {
    this.task = conversation.task;
    this.#shared = text ? text.#shared : new SharedParts();
    this.#text = text;
  }

  /** The same text, seen with the simulator's response types and its knowledge that a run holds one task. */
  withLog(): ConversationIndex {
    return new ConversationIndex(this.conversation, this.thresholds, this);
  }

  get byText(): ConversationIndex {
    return this.#text ?? this;
  }

  /** A part that another file defines, and that both views share. */
  part<Part>(compute: (index: ConversationIndex) => Part): Part {
    const { others } = this.#shared;
    if (!others.has(compute)) others.set(compute, compute(this.byText));
    return others.get(compute) as Part;
  }

  /** The turns as they were written. */
  get transcript(): Turn[] {
    this.#shared.transcript ??= splitTurns(this.conversation.messages).turns;
    return this.#shared.transcript;
  }

  /** An entry for each turn, where a simulator left any. */
  get logs(): SimulatorLog[] | null {
    return this.part(logsOf);
  }

  get marked(): MarkedCalls {
    this.#shared.marked ??= markCalls(this.transcript, this.conversation.metadata);
    return this.#shared.marked;
  }

  /** The assistant's, then each sub-agent's, with their marks. */
  get calls(): Call[] {
    return this.marked.calls;
  }

  get signals(): Signals {
    return signalsOf(this.conversation, this.marked);
  }

  /** The turns with their text scanned. */
  get readings(): Reading[] {
    this.#shared.readings ??= readTurns(this.transcript, this.calls);
    return this.#shared.readings;
  }

  get wanted(): Wanted {
    this.#shared.wanted ??= wantedIn(this.readings);
    return this.#shared.wanted;
  }

  /** The language is one whose phrases the text rules know. */
  get readable(): boolean {
    return this.language === null;
  }

  /** Its ISO 639-3 code, where it is not English or Spanish. */
  get language(): string | null {
    if (this.#shared.language === undefined) this.#shared.language = foreignLanguage(this.transcript);
    return this.#shared.language;
  }

  get sources(): Sources {
    this.#shared.sources ??= new Sources(this.readings);
    return this.#shared.sources;
  }

  /** The assistant's failed calls, each with what came of it. */
  get failures(): Failure[] {
    this.#shared.failures ??= traceFailures(this.readings, this.language);
    return this.#shared.failures;
  }

  /** What the user said after each reply, by turn. The last turn has none unless a message follows it. */
  get reactions(): Reaction[] {
    this.#shared.reactions ??= readReactions(
      this.readings,
      unansweredIn(this.conversation.messages),
      this.readable,
      this.wanted,
      this.conduct,
    );
    return this.#shared.reactions;
  }

  /** By turn, the `CONDUCT` cues of each sentence of the reply. */
  get conduct(): number[][] {
    this.#shared.conduct ??= this.readings.map((reading) => conductOf(reading, this.wanted.service));
    return this.#shared.conduct;
  }

  get types(): ResponseType[] {
    this.#types ??=
      this.#text?.types.map((type, at) => loggedType(this.transcript[at]?.log ?? {}) ?? type) ??
      this.readings.map((reading) => classify(reading, this.wanted));
    return this.#types;
  }

  /** The scanned turns, each in its request and topic. */
  get turns(): PlacedTurn[] {
    if (this.#turns) return this.#turns;
    const earlier = this.#text?.turns;
    const oneTask = earlier !== undefined && this.transcript.some(({ log }) => log.shards);
    this.#turns = placeTurns(this.readings, this.types, this.wanted.service, oneTask, earlier);
    return this.#turns;
  }

  get ledger(): Ledger {
    const text = this.#text;
    if (text?.turns === this.turns) return text.ledger;
    this.#ledger ??= buildLedger(this.turns, this.readable, text?.ledger);
    return this.#ledger;
  }

  /** The values that the assistant made up. */
  get inventions(): Invention[] {
    if (this.#text?.turns === this.turns) return this.#text.inventions;
    this.#inventions ??= this.readable ? findInventions(this.turns, this.sources) : [];
    return this.#inventions;
  }

  /** The replies that break an instruction about their form. */
  get breaches(): Breach[] {
    this.#shared.breaches ??= findBreaches(this.byText.turns);
    return this.#shared.breaches;
  }

  /** The user's facts and documents and the assistant's inventions, in order of turn. */
  get requirements(): Requirement[] {
    const { entries, documents } = this.ledger;
    return [...entries, ...this.inventions.map(({ entry }) => entry), ...documents].sort((a, b) => a.turn - b.turn);
  }
}

/** For work that several kinds or columns ask for, and that reads nothing that a simulator's log changes. */
export function oncePerRun<Part>(compute: (index: ConversationIndex) => Part): (index: ConversationIndex) => Part {
  return (index) => index.part(compute);
}
