import type { Provenance } from "../transcript/analysis.ts";
import { kindVersions } from "./kinds/registry.ts";
import type { Thresholds } from "./thresholds.ts";

/** Stamps stored digests. Raise it with any change to a reader, the index or a column, and they are all made again. */
export const ANALYSIS_VERSION = 21;

export function provenanceOf({
  growthRatio,
  growthCharacters,
  minConfidence,
  kindConfidence = {},
}: Thresholds): Provenance {
  const byKind = Object.entries(kindConfidence).map(([kind, least]) => [`kindConfidence.${kind}`, least] as const);
  const thresholds = { growthRatio, growthCharacters, minConfidence, ...Object.fromEntries(byKind) };
  return { version: ANALYSIS_VERSION, thresholds, kinds: kindVersions() };
}
