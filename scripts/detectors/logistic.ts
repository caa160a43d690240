export interface Example {
  /** Sparse: the indices of the features that are present, and their values. */
  features: number[];
  values: number[];
  positive: boolean;
  weight: number;
}

const RATE = 0.2;

/** Logistic regression by full-batch Adam, so the same examples always give the same weights. */
export function fitLogistic(
  examples: Example[],
  size: number,
  penaltyOf: (feature: number) => number,
  floors: number[] = [],
  steps = 300,
): Float64Array {
  const [weights, momentum, variance] = [new Float64Array(size), new Float64Array(size), new Float64Array(size)];
  const total = examples.reduce((sum, { weight }) => sum + weight, 0);
  for (let step = 1; step <= steps; step++) {
    const gradient = weights.map((weight, feature) => weight * penaltyOf(feature));
    for (const { features, values, positive, weight } of examples) {
      let odds = 0;
      for (let at = 0; at < features.length; at++)
        odds += (weights[features[at] as number] as number) * (values[at] as number);
      const error = ((1 / (1 + Math.exp(-odds)) - Number(positive)) * weight) / total;
      for (let at = 0; at < features.length; at++) {
        const feature = features[at] as number;
        gradient[feature] = (gradient[feature] as number) + error * (values[at] as number);
      }
    }
    const rate = RATE * (1 - step / (steps + 1));
    gradient.forEach((slope, at) => {
      const mean = 0.9 * (momentum[at] ?? 0) + 0.1 * slope;
      const square = 0.99 * (variance[at] ?? 0) + 0.01 * slope * slope;
      [momentum[at], variance[at]] = [mean, square];
      const scale = Math.sqrt(square / (1 - 0.99 ** step)) + 1e-9;
      const moved = (weights[at] ?? 0) - (rate * mean) / (1 - 0.9 ** step) / scale;
      weights[at] = Math.max(moved, floors[at] ?? Number.NEGATIVE_INFINITY);
    });
  }
  return weights;
}
