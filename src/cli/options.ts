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
}

/** What those that compute figures take besides. */
export interface FigureOptions extends ReadingOptions {
  score: ScoreRule;
  scoreField?: string;
  findings: Counted;
  reviews: Reviews;
  condition?: string;
  family?: Map<string, Family>;
  modelName?: Map<string, string>;
}
