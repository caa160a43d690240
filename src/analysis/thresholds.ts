/** The limits that a user can change. */
export interface Limits {
  /** An attempt has swollen when it is this many times as long as the first one… */
  growthRatio: number;
  /** …and this many characters longer. */
  growthCharacters: number;
  /** Text findings below this confidence are left out. */
  minConfidence: number;
}

export interface Thresholds extends Limits {
  /** By kind: a higher `minConfidence` for it alone. */
  kindConfidence?: Record<string, number>;
}

export const DEFAULT_THRESHOLDS: Thresholds = { growthRatio: 1.5, growthCharacters: 200, minConfidence: 0.5 };

export const THRESHOLD_RANGES: Record<keyof Limits, { min: number; max?: number }> = {
  growthRatio: { min: 1 },
  growthCharacters: { min: 0 },
  minConfidence: { min: 0, max: 1 },
};

export function leastConfidence({ minConfidence, kindConfidence }: Thresholds, kind: string): number {
  return kindConfidence && Object.hasOwn(kindConfidence, kind)
    ? Math.max(minConfidence, kindConfidence[kind] ?? 0)
    : minConfidence;
}
