import type { Estimate } from "../intervals.ts";

export interface Sides<Value> {
  baseline: Value;
  candidate: Value;
}

/** `too few` is never `steady`: no result from so few instructions could have been significant. */
export type State = "changed" | "steady" | "too few" | "not recorded";

export type Direction = "rose" | "fell";

export interface Tested {
  state: State;
  changed: boolean;
  /** After Holm's correction. Null where there was no test. */
  p: number | null;
  uncorrectedP: number | null;
}

/** Over the runs of one side that record the signal. */
export interface Distribution {
  runs: number;
  /** The least, the three quartiles and the greatest. */
  quartiles: number[];
  /** Runs in each of the signal's `bins`. */
  counts: number[];
}

/** From `from` up to, and not including, `to`. */
export interface Bin {
  from: number;
  to: number;
}

/** The mean gap between two runs of one instruction where there are repeats, else between two instructions. */
export interface Spread extends Tested, Sides<number> {
  between: "runs" | "instructions";
}

export interface SignalChange extends Tested, Sides<number | null> {
  name: string;
  /** The instructions behind each side's mean. A run with no task id is its own instruction. */
  instructions: Sides<number>;
  /** The way that the ranks moved, significantly or not. One huge run can pull the mean the other way. */
  direction: Direction | null;
  /** Changed, in the direction that is a cost. */
  worse: boolean;
  /** Candidate less baseline. */
  difference: Estimate | null;
  /** Candidate over baseline. Null where the baseline is 0. */
  ratio: Estimate | null;
  /** The rank-biserial correlation, from -1 to 1. */
  rankEffect: number | null;
  bins: Bin[];
  distributions: Sides<Distribution> | null;
  spread: Spread | null;
}

export interface Share extends Sides<number> {
  name: string;
}

/** How each side divides among names, the largest move first. */
export interface Mix extends Tested {
  shares: Share[];
  /** The share that would have to move to make the sides alike. */
  distance: number | null;
}

/** Calls for each conversation. `p` is corrected among the tools, and `changed` needs drift as well. */
export interface ToolChange extends Sides<number> {
  name: string;
  writes: boolean;
  p: number | null;
  changed: boolean;
}

/** The share of scored runs that failed with one cause, as a mean over instructions. `p` is corrected among the causes. */
export interface CauseChange extends Sides<number> {
  id: string;
  title: string;
  runs: Sides<number>;
  p: number | null;
  changed: boolean;
}

/** An instruction that both sides ran, with the `ref` of each run. */
export interface Pair extends Sides<string[]> {
  /** No other pair has it. */
  key: string;
  /** As each side knows it. They differ where the sides name its task differently. */
  instructions: string[];
  /** Each side's, where a side has several. */
  conditions: string[];
  task: string | null;
  taskId: string | null;
  title: string;
}

export interface MovedTask extends Pair {
  /** The largest move first. `p` is from its own runs, corrected among the tasks; null without enough repeats. */
  moves: ({ name: string; p: number | null } & Sides<number>)[];
}

export interface Cohort {
  conversations: number;
  instructions: number;
  /** Those that the figures rest on: pairing leaves out the instructions that the other side did not run. */
  compared: number;
  /** Of those compared. */
  unscored: number;
  /** Its conditions that the other side lacks, where the sides have others in common. */
  unmatched: string[];
  synthetic: number;
}

/** Plain data, which can be sent to the page. */
export interface Comparison {
  paired: boolean;
  /** Some behavioural signal changed in level or spread, or the mix of tools did. */
  drift: boolean;
  /** Drift, while success is recorded and did not change detectably. */
  masked: boolean;
  /** No signal had enough instructions for a test. */
  tooFew: boolean;
  verdict: string;
  /** What a reader must know to weigh the verdict, a sentence each. */
  notes: string[];
  cohorts: Sides<Cohort>;
  sharedInstructions: number;
  sharedConversations: number;
  /** The number of tests that Holm's correction covers. */
  tests: number;
  /** One for each line of `allSignals()`, in its order. */
  signals: SignalChange[];
  toolMix: Mix;
  /** The model that answered, else the one that was asked for. */
  models: Mix;
  fingerprints: Share[];
  /** The largest move first. */
  tools: ToolChange[];
  /** The largest move first. Empty where no failed run has a cause. */
  causes: CauseChange[];
  /** Those that moved most on the signals that changed. Empty when unpaired. */
  tasks: MovedTask[];
  /** The first thousand. Empty when unpaired. */
  pairs: Pair[];
}

/** Times are milliseconds since 1970. */
export interface Timeline {
  /** The conversations with no start time, which it leaves out. */
  undated: number;
  /** Of equal width, without gaps. Empty where nothing is dated. */
  bins: (Bin & { conversations: number })[];
  /** The signals that some dated conversation records. */
  series: Series[];
  alerts: ModelAlert[];
  aliases: Alias[];
}

export interface Series {
  name: string;
  /** By bin. */
  means: (number | null)[];
  runs: number[];
  changes: ChangePoint[];
}

export interface ChangePoint {
  /** The first bin of the new level, and when it starts. */
  bin: number;
  at: number;
  /** The means of the stretches on either side, up to the next change. */
  before: number;
  after: number;
  /** Corrected for every signal and every place where it could have been. */
  p: number;
}

export interface ModelAlert {
  kind: "model" | "fingerprint";
  requested: string;
  from: string;
  to: string;
  at: number;
  /** The first conversation with the new value. */
  ref: string;
  sentence: string;
}

/** A requested name that is not pinned to a version. */
export interface Alias {
  requested: string;
  answeredBy: string[];
  conversations: number;
  sentence: string;
}
