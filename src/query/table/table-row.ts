import { isFailure, isFault } from "../../analysis/kinds/registry.ts";
import { type Disagreement, disagreementInWords, withDisagreement } from "../../analysis/risk/agent.ts";
import type { Cause } from "../../transcript/cause.ts";
import type { Occurrence } from "../../transcript/finding.ts";
import type { KindSet } from "../../transcript/kind-set.ts";
import { kindsOf, NO_KINDS, union, withKind } from "../../transcript/kind-set.ts";
import type { Label } from "../../transcript/label.ts";
import type { Metadata } from "../../transcript/metadata.ts";
import type { Signals } from "../../transcript/signals.ts";
import { countedFindings, type Findings, type JudgeDigest } from "../judged.ts";
import { settledCause } from "../named-causes.ts";
import { reviewedFindings, verdictOf } from "../reviews.ts";
import { asScore, isFailed, type Row } from "../rows.ts";
import type { Settings } from "../settings.ts";
import type { Columns, Digest } from "./columns.ts";
import { COLUMN_NAMES } from "./columns.ts";
import { cohortNames, type Setup, type Subject } from "./naming.ts";
import type { PackedDigests } from "./packed.ts";
import type { Ranks } from "./ranks.ts";
import type { TurnIndex } from "./turn-index.ts";

/** What the rows of one block share. */
export interface RowBlock {
  dataset: string;
  index: number;
  digests: PackedDigests;
  columns: Columns;
  settings: Settings;
  /** The field that gives the score is on another scale in its dataset. */
  isOffScale: boolean;
  /** The position of its first row in the table. */
  offset: number;
  ranks: Ranks;
  rows: TableRow[];
  /** Made when first asked for, and dropped when the findings of a row change. */
  turnIndex: TurnIndex | null;
}

/** What the workspace holds on a conversation. It stands in place of what came with the record. */
export interface OutsideWork {
  labels?: Label[];
  judge?: JudgeDigest;
}

/** What few rows have. The others share `PLAIN`, which halves the size of a row. */
interface Extras {
  /** Of a copy. */
  ref: string | null;
  labels: Label[];
  judge: JudgeDigest | null;
  /** Null where the detectors' findings stand as packed. */
  revised: Findings | null;
  checksApplied: KindSet;
  checksFound: KindSet;
  checkFindings: Occurrence[];
  /** These two are null where no check adds to them. */
  textApplies: KindSet | null;
  textFlagged: KindSet | null;
}

const NO_CHECKS = {
  checksApplied: NO_KINDS,
  checksFound: NO_KINDS,
  checkFindings: [],
  textApplies: null,
  textFlagged: null,
};
const PLAIN: Extras = { ref: null, labels: [], judge: null, revised: null, ...NO_CHECKS };

/** A row's booleans are the bits of one number, for the same reason. */
const [SYNTHETIC, WAITING, SCORE_JUDGED, CHECKED, FLAGGED, FAILURE_DETECTED] = [1, 2, 4, 8, 16, 32];

/** A getter for each column, which makes its value anew at each reading. */
class ColumnGetters {
  constructor(
    readonly columns: Columns,
    /** The row's position in its block. */
    readonly at: number,
  ) {}
}
for (const name of COLUMN_NAMES) {
  Object.defineProperty(ColumnGetters.prototype, name, {
    get(this: ColumnGetters) {
      return this.columns[name](this.at);
    },
  });
}
const DigestView = ColumnGetters as new (columns: Columns, at: number) => ColumnGetters & Readonly<Digest>;

/** A row that reads from the columns. It cannot be spread or sent to another thread: `plainRow` gives one that can. */
export class TableRow extends DigestView implements Row {
  // Most figures read these of every row, and a row is nearer to hand than its block.
  override readonly key = this.columns.key(this.at);
  readonly turnCount = this.columns.applies.size(this.at);
  override score: number | null = null;
  kindsChecked = NO_KINDS;
  kindsFound = NO_KINDS;
  private bits = (this.columns.synthetic(this.at) ? SYNTHETIC : 0) | (this.columns.waiting(this.at) ? WAITING : 0);
  private extras = PLAIN;

  constructor(
    readonly block: RowBlock,
    at: number,
    readonly setup: Setup,
    private readonly subject: Subject | null,
  ) {
    super(block.columns, at);
    this.takeWork(undefined);
  }

  private setBit(bit: number, isSet: boolean): void {
    this.bits = isSet ? this.bits | bit : this.bits & ~bit;
  }

  /** Works out all that a label or a verdict can change. */
  takeWork(work: OutsideWork | undefined): void {
    const { columns, at } = this;
    const recorded = columns.judge(at);
    const labels = work?.labels ?? columns.labels(at);
    const judge = work?.judge ? { ...work.judge, score: work.judge.score ?? recorded?.score ?? null } : recorded;
    if (judge || labels.length > 0 || this.extras !== PLAIN) this.extras = { ...this.extras, labels, judge };
    const ownScore = this.ownScore();
    this.score = ownScore ?? judge?.score ?? null;
    this.setBit(SCORE_JUDGED, this.score !== ownScore);
    this.countFindings();
  }

  /** `findings` is null where the check found nothing. One that reads the score is not set against it. */
  addCheck(id: string, findings: Occurrence[] | null, readsScore: boolean): void {
    const extras = { ...this.extras };
    extras.checksApplied = withKind(extras.checksApplied, id);
    if (!readsScore) extras.textApplies = withKind(this.textApplies, id);
    if (findings) {
      extras.checksFound = withKind(extras.checksFound, id);
      extras.checkFindings = [...extras.checkFindings, ...findings];
      if (!readsScore) extras.textFlagged = withKind(this.textFlagged, id);
    }
    this.extras = extras;
    if (extras.revised) this.countFindings();
    else this.addCounted([id], findings ? [id] : NO_KINDS);
  }

  removeChecks(): void {
    // The rulings on a check count only while it is registered, so a row that has any is counted again too.
    if (this.checksApplied === NO_KINDS && this.labels.length === 0) return;
    this.extras = { ...this.extras, ...NO_CHECKS };
    this.countFindings();
  }

  private countFindings(): void {
    this.block.turnIndex = null;
    const { counted, reviews } = this.block.settings;
    const detected = { applies: this.columns.applies(this.at), findings: this.columns.findings(this.at) };
    let revised: Findings | null = null;
    const isRevised = this.judge || this.labels.length > 0 || counted === "judge" || reviews === "reviewed";
    // Until the detectors have said where each kind applies, a finding would have nothing to be a share of.
    if (isRevised && !this.waiting && this.turnCount > 0) {
      const { applies, findings } = countedFindings(detected, this, counted);
      const withChecks = { applies: this.andChecks(applies), findings: [...findings, ...this.checkFindings] };
      revised = reviewedFindings(withChecks, this.labels, reviews);
    }
    if (revised !== this.extras.revised) this.extras = { ...this.extras, revised };
    const { applies, findings } = revised ?? detected;
    this.kindsChecked = applies.reduce(union, NO_KINDS);
    this.kindsFound = kindsOf(findings);
    this.setBit(CHECKED, this.kindsChecked.some(isFailure));
    this.setBit(FLAGGED, this.kindsFound.some(isFault));
    this.setBit(FAILURE_DETECTED, this.checksFound.length > 0 || detected.findings.some(({ kind }) => isFailure(kind)));
    if (!revised) this.addCounted(this.checksApplied, this.checksFound);
  }

  private addCounted(applied: KindSet, found: KindSet): void {
    this.block.turnIndex = null;
    this.kindsChecked = applied.reduce(withKind, this.kindsChecked);
    this.kindsFound = found.reduce(withKind, this.kindsFound);
    if (applied.length > 0) this.bits |= CHECKED;
    if (found.length > 0) this.bits |= FLAGGED | FAILURE_DETECTED;
  }

  private andChecks(applies: KindSet[]): KindSet[] {
    const { checksApplied } = this;
    return checksApplied.length > 0 ? applies.map((kinds) => checksApplied.reduce(withKind, kinds)) : applies;
  }

  private ownScore(): number | null {
    const { score, scoreField } = this.block.settings;
    if (scoreField !== null) return this.block.isOffScale ? null : asScore(this.field(scoreField));
    if (score === "best") return this.bestScore;
    return (score === "verdict" ? verdictOf(this.labels) : null) ?? this.columns.score(this.at);
  }

  /** One field of `metadata`, without making the rest. */
  field(name: string): Metadata[string] | undefined {
    const { start, items } = this.columns.metadata.stored;
    for (let item = start(this.at), end = start(this.at + 1); item < end; item++) {
      if (items.parts.name(item) === name) return items.parts.value(item);
    }
    return undefined;
  }

  /** One part of `signals`, without making the rest. */
  signal<Name extends keyof Signals>(name: Name): Signals[Name] {
    return this.columns.signals.parts[name](this.at) as Signals[Name];
  }

  override get synthetic(): boolean {
    return (this.bits & SYNTHETIC) !== 0;
  }
  override get waiting(): boolean {
    return (this.bits & WAITING) !== 0;
  }
  get scoreJudged(): boolean {
    return (this.bits & SCORE_JUDGED) !== 0;
  }
  get checked(): boolean {
    return (this.bits & CHECKED) !== 0;
  }
  get flagged(): boolean {
    return (this.bits & FLAGGED) !== 0;
  }
  /** The detectors found a failure, whatever a judge or a reviewer said. */
  get failureDetected(): boolean {
    return (this.bits & FAILURE_DETECTED) !== 0;
  }
  get ref(): string {
    return this.extras.ref ?? this.key;
  }
  set ref(ref: string) {
    if (ref !== this.ref) this.extras = { ...this.extras, ref };
  }
  override get labels(): Label[] {
    return this.extras.labels;
  }
  override get judge(): JudgeDigest | null {
    return this.extras.judge;
  }
  /** The user's checks that apply, which is then at every turn, and what they found before any ruling. */
  get checksApplied(): KindSet {
    return this.extras.checksApplied;
  }
  get checksFound(): KindSet {
    return this.extras.checksFound;
  }
  get checkFindings(): Occurrence[] {
    return this.extras.checkFindings;
  }
  override get textApplies(): KindSet {
    return this.extras.textApplies ?? this.columns.textApplies(this.at);
  }
  override get textFlagged(): KindSet {
    return this.extras.textFlagged ?? this.columns.textFlagged(this.at);
  }
  override get applies(): KindSet[] {
    return this.extras.revised?.applies ?? this.andChecks(this.columns.applies(this.at));
  }
  override get findings(): Occurrence[] {
    return this.extras.revised?.findings ?? this.detected;
  }
  get detected(): Occurrence[] {
    const findings = this.columns.findings(this.at);
    return this.checkFindings.length > 0 ? [...findings, ...this.checkFindings] : findings;
  }
  /** What the rules would give as the cause, had the run failed. */
  get departure(): Cause | null {
    return this.block.ranks.siblings.causeOf(this);
  }
  get cause(): Cause | null {
    const isOpen = isFailed(this) || (this.score === null && this.fault?.basis === "expected");
    return settledCause(this, isOpen ? this.departure : null, this.block.settings.counted !== "detectors");
  }
  get disagreement(): Disagreement | null {
    return this.block.ranks.siblings.disagreement(this);
  }
  override get risk(): number {
    return this.block.ranks.riskOf(this);
  }
  riskAmongSiblings(): number {
    const [own, share] = [this.columns.risk(this.at), this.disagreement];
    return share === null ? own : withDisagreement(own, share);
  }
  override get riskReasons(): string[] {
    const { disagreement } = this;
    return [...(disagreement ? disagreementInWords(disagreement) : []), ...this.columns.riskReasons(this.at)];
  }
  get dataset(): Row["dataset"] {
    return this.block.dataset;
  }
  override get file(): Row["file"] {
    return this.setup.file;
  }
  override get readFrom(): Row["readFrom"] {
    return this.setup.readFrom;
  }
  get recorded(): Row["recorded"] {
    return this.setup.recorded;
  }
  override get model(): Row["model"] {
    return this.setup.model;
  }
  override get task(): Row["task"] {
    return this.setup.task;
  }
  override get condition(): Row["condition"] {
    return this.setup.condition;
  }
  get cohort(): Row["cohort"] {
    return this.setup.cohort;
  }
  override get family(): Row["family"] {
    return this.setup.family;
  }
  get group(): Row["group"] {
    return this.setup.group;
  }
  override get taskId(): string | null {
    return this.subject?.taskId ?? null;
  }
  get instruction(): string {
    return this.subject?.instruction ?? this.ref;
  }
  get shardCount(): number | null {
    return this.subject?.shardCount ?? null;
  }
  get isCopy(): boolean {
    return this.ref !== this.key;
  }
  /** In the whole table. */
  get position(): number {
    return this.block.offset + this.at;
  }
  get instructionRank(): number {
    return this.block.ranks.instructions[this.position] ?? 0;
  }
  get repeatsRank(): number {
    return this.block.ranks.repeats[this.position] ?? 0;
  }
  /** 1 to 5, by reply length among the scored runs of its group and instruction. Null where it is the only one. */
  get lengthQuintile(): number | null {
    return this.block.ranks.lengthQuintiles[this.position] || null;
  }

  /** The title of its topic. The first reading finds the topics of the whole table. */
  get topic(): string | null {
    return this.block.ranks.topics.titles[this.position] ?? null;
  }

  /** A copy that shows its file under another name. */
  withFile(file: string): TableRow {
    if (file === this.file) return this;
    const cohort = this.condition ?? file;
    const setup = { ...this.setup, file, cohort, ...cohortNames(this.model, cohort) };
    return Object.assign(new TableRow(this.block, this.at, setup, this.subject), this, { setup });
  }
}
