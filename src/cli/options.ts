import type { Thresholds } from "../analysis/thresholds.ts";
import type { Mapping } from "../formats/mapping/mapping.ts";
import type { Counted, Reviews, ScoreRule } from "../query/settings.ts";
import type { Family } from "../transcript/family.ts";
import type { FileNames } from "./file-names.ts";

/** What every command that reads transcripts takes. */
export interface ReadingOptions extends Thresholds, FileNames {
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
