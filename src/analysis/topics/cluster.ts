import { maxIndex, range, sum } from "d3-array";
import { randomLcg } from "d3-random";

/** A sparse vector of length 1. */
export interface Vector {
  at: number[];
  values: number[];
}

export function unit(at: number[], values: number[]): Vector {
  const length = Math.sqrt(sum(values, (value) => value * value)) || 1;
  return { at, values: values.map((value) => value / length) };
}

const MOST_CLUSTERS = 36;
const ROUNDS = 12;
const RESTARTS = 4;
/** Clusters whose centres have this cosine are one subject, cut in two only because k was too large. */
const SAME_SUBJECT = 0.35;

/** The sum of the vectors in each cluster. */
class Sums {
  private readonly sums: Float64Array;
  readonly squares: Float64Array;

  constructor(
    readonly k: number,
    private readonly dimensions: number,
  ) {
    this.sums = new Float64Array(k * dimensions);
    this.squares = new Float64Array(k);
  }

  add({ at, values }: Vector, cluster: number, sign: 1 | -1): void {
    let change = 0;
    for (let i = 0; i < at.length; i++) {
      const place = (at[i] as number) * this.k + cluster;
      const before = this.sums[place] as number;
      const after = before + sign * (values[i] as number);
      this.sums[place] = after;
      change += after * after - before * before;
    }
    this.squares[cluster] = Math.max(0, (this.squares[cluster] as number) + change);
  }

  /** The cluster whose sum a vector would lengthen most. */
  best({ at, values }: Vector): number {
    const { k, sums, squares } = this;
    const dots = new Float64Array(k);
    for (let i = 0; i < at.length; i++) {
      const [row, value] = [(at[i] as number) * k, values[i] as number];
      for (let one = 0; one < k; one++) dots[one] = (dots[one] as number) + value * (sums[row + one] as number);
    }
    return maxIndex(squares, (square, one) => Math.sqrt(square + 2 * (dots[one] as number) + 1) - Math.sqrt(square));
  }

  dot(a: number, b: number): number {
    let total = 0;
    for (let row = 0; row < this.k * this.dimensions; row += this.k) {
      total += (this.sums[row + a] as number) * (this.sums[row + b] as number);
    }
    return total;
  }
}

/** Spherical k-means by Hartigan's method: a vector leaves its cluster before it chooses, so it does not hold itself there. */
function kMeans(vectors: Vector[], sums: Sums, random: () => number): number[] {
  const clusters = vectors.map(() => Math.floor(random() * sums.k));
  for (const [at, vector] of vectors.entries()) sums.add(vector, clusters[at] as number, 1);
  for (let round = 0, moved = true; moved && round < ROUNDS; round++) {
    moved = false;
    for (const [at, vector] of vectors.entries()) {
      sums.add(vector, clusters[at] as number, -1);
      const best = sums.best(vector);
      sums.add(vector, best, 1);
      moved ||= best !== clusters[at];
      clusters[at] = best;
    }
  }
  return clusters;
}

/** Joins the two most alike clusters until no two are one subject. Gives the clusters that each group holds. */
function joined(sums: Sums): number[][] {
  const groups = range(sums.k).map((one) => [one]);
  const dots = groups.map((_, a) => groups.map((__, b) => sums.dot(a, b)));
  const dot = (a: number[], b: number[]): number => sum(a, (one) => sum(b, (other) => dots[one]?.[other]));
  for (;;) {
    const pairs = groups.flatMap((a, at) => groups.slice(at + 1).map((b) => [a, b] as const));
    const lengths = new Map(groups.map((group) => [group, Math.sqrt(dot(group, group)) || 1]));
    const cosines = pairs.map(([a, b]) => dot(a, b) / ((lengths.get(a) ?? 1) * (lengths.get(b) ?? 1)));
    const closest = maxIndex(cosines);
    const pair = pairs[closest];
    if (!pair || (cosines[closest] ?? 0) < SAME_SUBJECT) return groups;
    pair[0].push(...pair[1]);
    groups.splice(groups.indexOf(pair[1]), 1);
  }
}

/** The positions of the vectors in each cluster. It is seeded, so the same vectors give the same clusters. */
export function cluster(vectors: Vector[], dimensions: number): number[][] {
  const k = Math.min(MOST_CLUSTERS, Math.ceil(2 * Math.sqrt(vectors.length)));
  const random = randomLcg(0.47);
  const tries = range(RESTARTS).map(() => {
    const sums = new Sums(k, dimensions);
    return { sums, clusters: kMeans(vectors, sums, random) };
  });
  const best = tries[maxIndex(tries, ({ sums }) => sum(sums.squares, Math.sqrt))];
  if (!best) return [];
  return joined(best.sums).map((group) =>
    range(vectors.length).filter((at) => group.includes(best.clusters[at] ?? -1)),
  );
}
