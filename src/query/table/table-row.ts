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
}

/** What the workspace holds on a conversation. It stands in place of what came with the record. */
export interface OutsideWork {
  labels?: Label[];
  judge?: JudgeDigest;
}

const NOT_FOUND: Occurrence[] = [];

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
  override readonly synthetic = this.columns.synthetic(this.at);
  override readonly waiting = this.columns.waiting(this.at);
  override textApplies = NO_KINDS;
  override textFlagged = NO_KINDS;
  readonly turnCount = this.columns.applies.size(this.at);
  ref = this.key;
  override score: number | null = null;
  scoreJudged = false;
  override labels = this.columns.labels(this.at);
  override judge: JudgeDigest | null = null;
  kindsChecked = NO_KINDS;
  kindsFound = NO_KINDS;
  checked = false;
  flagged = false;
  /** The detectors found a failure, whatever a judge or a reviewer said. */
  failureDetected = false;
  /** The user's checks that apply, which is then at every turn, and what they found before any ruling. */
  checksApplied = NO_KINDS;
  checksFound = NO_KINDS;
  checkFindings = NOT_FOUND;
  /** Null where the detectors' findings stand as packed. */
  private revised: Findings | null = null;

  constructor(
    readonly block: RowBlock,
    at: number,
    readonly setup: Setup,
    private readonly subject: Subject | null,
  ) {
    super(block.columns, at);
    this.textApplies = this.columns.textApplies(at);
    this.textFlagged = this.columns.textFlagged(at);
    this.takeWork(undefined);
  }

  /** Works out all that a label or a verdict can change. */
  takeWork(work: OutsideWork | undefined): void {
    const { columns, at } = this;
    const recorded = columns.judge(at);
    this.labels = work?.labels ?? columns.labels(at);
    this.judge = work?.judge ? { ...work.judge, score: work.judge.score ?? recorded?.score ?? null } : recorded;
    const ownScore = this.ownScore();
    this.score = ownScore ?? this.judge?.score ?? null;
    this.scoreJudged = this.score !== ownScore;
    this.countFindings();
  }

  /** `findings` is null where the check found nothing. One that reads the score is not set against it. */
  addCheck(id: string, findings: Occurrence[] | null, readsScore: boolean): void {
    this.checksApplied = withKind(this.checksApplied, id);
    if (!readsScore) this.textApplies = withKind(this.textApplies, id);
    if (findings) {
      this.checksFound = withKind(this.checksFound, id);
      this.checkFindings = [...this.checkFindings, ...findings];
      if (!readsScore) this.textFlagged = withKind(this.textFlagged, id);
    }
    if (this.revised) this.countFindings();
    else this.addCounted(this.checksApplied, this.checksFound);
  }

  removeChecks(): void {
    // The rulings on a check count only while it is registered, so a row that has any is counted again too.
    if (this.checksApplied === NO_KINDS && this.labels.length === 0) return;
    [this.checksApplied, this.checksFound, this.checkFindings] = [NO_KINDS, NO_KINDS, NOT_FOUND];
    this.textApplies = this.columns.textApplies(this.at);
    this.textFlagged = this.columns.textFlagged(this.at);
    this.countFindings();
  }

  private countFindings(): void {
    const { counted, reviews } = this.block.settings;
    const detected = { applies: this.columns.applies(this.at), findings: this.columns.findings(this.at) };
    this.revised = null;
    this.failureDetected = detected.findings.some(({ kind }) => isFailure(kind));
    const isRevised = this.judge || this.labels.length > 0 || counted === "judge" || reviews === "reviewed";
    // Until the detectors have said where each kind applies, a finding would have nothing to be a share of.
    if (isRevised && !this.waiting && this.turnCount > 0) {
      const { applies, findings } = countedFindings(detected, this, counted);
      const withChecks = { applies: this.andChecks(applies), findings: [...findings, ...this.checkFindings] };
      this.revised = reviewedFindings(withChecks, this.labels, reviews);
    }
    const { applies, findings } = this.revised ?? detected;
    this.kindsChecked = applies.reduce(union, NO_KINDS);
    this.kindsFound = kindsOf(findings);
    this.checked = this.kindsChecked.some(isFailure);
    this.flagged = this.kindsFound.some(isFault);
    if (this.revised) this.failureDetected ||= this.checksFound.length > 0;
    else this.addCounted(this.checksApplied, this.checksFound);
  }

  private addCounted(applied: KindSet, found: KindSet): void {
    this.kindsChecked = applied.reduce(withKind, this.kindsChecked);
    this.kindsFound = found.reduce(withKind, this.kindsFound);
    this.checked ||= applied.length > 0;
    this.flagged ||= found.length > 0;
    this.failureDetected ||= found.length > 0;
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

  override get applies(): KindSet[] {
    return this.revised?.applies ?? this.andChecks(this.columns.applies(this.at));
  }
  override get findings(): Occurrence[] {
    return this.revised?.findings ?? this.detected;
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
