import type { Thresholds } from "../analysis/thresholds.ts";
import type { Mapping } from "../formats/mapping/mapping.ts";
import type { Prices } from "../lab/judge/wording.ts";
import type { Counted, Reviews, ScoreRule } from "../query/settings.ts";
import type { Check } from "../transcript/check.ts";
import type { Family } from "../transcript/family.ts";
import type { FileNames } from "./file-names.ts";

/** How a model that reads transcripts is reached and paid for. */
export interface Spending {
  baseUrl?: string;
  estimate?: boolean;
  prices?: Prices;
  budget?: number;
  concurrency: number;
  timeout: number;
  cache?: string;
}

/** What every command that reads transcripts takes. */
export interface ReadingOptions extends Thresholds, FileNames, Spending {
  checks?: Check[];
  /** The model for the checks' questions. Only `annotate` has `judge`, and only `checks` has `try`. */
  ask?: string;
  judge?: string;
  try?: boolean;
  textOnly?: boolean;
  keepCopies?: boolean;
  mapping?: Mapping[];
  scores?: string[];
  /** Files of scores, by the file or folder of their runs. */
  scoresFor?: Map<string, string>;
  scale?: Map<string, string>;
  threads?: number;
  where?: string;
  /** Only `compare` has these two. */
  baselineWhere?: string;
  candidateWhere?: string;
}

export function analysisOptions(options: ReadingOptions): { textOnly?: boolean; thresholds: Thresholds } {
  const { textOnly, growthRatio, growthCharacters, minConfidence, kindConfidence } = options;
  return { textOnly, thresholds: { growthRatio, growthCharacters, minConfidence, kindConfidence } };
}

/** What the commands that compute figures also take. */
export interface FigureOptions extends ReadingOptions {
  score?: ScoreRule;
  scoreField?: string;
  findings?: Counted;
  reviews?: Reviews;
  condition?: string;
  family?: Map<string, Family>;
  modelName?: Map<string, string>;
}

/** The model that answers the checks' questions. `annotate` gives them to its judge, unless another is named. */
export function answererOf({ ask, judge, checks = [] }: ReadingOptions): string | undefined {
  return checks.some(({ question }) => question) ? (ask ?? judge) : undefined;
}

export interface ExportOptions extends FigureOptions {
  as: "tests" | "inspect" | "promptfoo" | "parquet";
  output: string;
  limit?: number;
  redact: boolean;
}
