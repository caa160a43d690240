import { bothSides, type Design, sampleOf } from "./design.ts";
import { distributionsOf } from "./distribution.ts";
import { effectOf } from "./inference/effect.ts";
import { levelTest } from "./inference/level.ts";
import { average, clearingP, type RankTest, type Sample, type Test } from "./inference/sample.ts";
import { spreadSample } from "./inference/spread.ts";
import type { Sides, SignalChange, Spread, Tested } from "./result.ts";
import type { Signal } from "./signals.ts";

/** A test awaiting correction, with the best p that its number of instructions allows. Null where nothing is recorded. */
export interface Pending<Kind extends Test = Test> {
  test: Kind | null;
  best: number;
}

export interface Measured extends Pending<RankTest> {
  signal: Signal;
  figures: Omit<SignalChange, keyof Tested | "worse" | "spread">;
  spread: (Pending & Omit<Spread, keyof Tested>) | null;
}

export function meansOf(sample: Sample): Sides<number> {
  return bothSides(sample, (units) => average(units.map(average)));
}

function measureSpread(sample: Sample): Measured["spread"] {
  const gaps = spreadSample(sample);
  return gaps && { between: gaps.between, ...meansOf(gaps), test: levelTest(gaps, true), best: clearingP(gaps) };
}

export function measure(design: Design, signal: Signal): Measured {
  const sample = sampleOf(design, signal.of);
  const instructions = bothSides(sample, ({ length }) => length);
  const known = { name: signal.name, instructions };
  if (instructions.baseline === 0 || instructions.candidate === 0) {
    // A side that records it still shows its mean, so that the reader sees which side does not.
    const alone = design.paired ? sampleOf({ ...design, paired: false }, signal.of) : sample;
    const means = bothSides(meansOf(alone), (mean) => (Number.isNaN(mean) ? null : mean));
    const unknown = { direction: null, difference: null, ratio: null, rankEffect: null, bins: [], distributions: null };
    return { signal, figures: { ...known, ...means, ...unknown }, test: null, best: 1, spread: null };
  }
  const test = levelTest(sample, signal.relative);
  return {
    signal,
    figures: {
      ...known,
      ...meansOf(sample),
      direction: test.effect === 0 ? null : test.effect > 0 ? "rose" : "fell",
      rankEffect: test.effect,
      ...effectOf(sample),
      ...distributionsOf(sample, signal.unit),
    },
    test,
    best: clearingP(sample),
    spread: signal.spread ? measureSpread(sample) : null,
  };
}
