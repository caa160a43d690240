import { ascending, greatest, mean, range, rollup, sort } from "d3-array";
import { cluster, unit, type Vector } from "./cluster.ts";
import { type Request, Terms } from "./terms.ts";

/** All that is needed to tell whether a request is about it, so that it can be stored and used on later imports. */
export interface Topic {
  /** Topics of one title are merged. */
  title: string;
  /** Stems and their weights. */
  terms: [stem: string, weight: number][];
}

/** Topics are found in this many requests, and the rest are placed in them. */
export const SAMPLE_SIZE = 3000;
const FEWEST_REQUESTS = 3;
const SMALLEST_SHARE = 0.007;
const KEPT_TERMS = 40;
const TITLE_WORDS = 3;
/** A cluster is no topic unless some word is in this share of its requests. */
const LEAST_COVER = 0.35;
/** The cosine below which a request is left without a topic. */
const LEAST_LIKENESS = 0.24;

type Words = Map<string, string>;

function tally<Key>(keys: Key[]): Map<Key, number> {
  return rollup(
    keys,
    ({ length }) => length,
    (key) => key,
  );
}

const stemCounts = (requests: Words[]): Map<string, number> => tally(requests.flatMap((words) => [...words.keys()]));

/** Finds the topic that a request is most like. */
export class Placer<Own extends Topic> {
  private readonly weights = new Map<string, [topic: number, weight: number][]>();

  constructor(
    private readonly topics: Own[],
    private readonly terms = new Terms(),
  ) {
    for (const [at, topic] of topics.entries()) {
      for (const [stem, weight] of topic.terms)
        this.weights.set(stem, [...(this.weights.get(stem) ?? []), [at, weight]]);
    }
  }

  place(request: Request): Own | undefined {
    if (this.topics.length === 0) return undefined;
    const words = this.terms.of(request);
    const scores = this.topics.map(() => 0);
    for (const stem of words.keys()) {
      for (const [at, weight] of this.weights.get(stem) ?? []) scores[at] = (scores[at] ?? 0) + weight;
    }
    const best = Math.max(...scores);
    return best > LEAST_LIKENESS * Math.sqrt(words.size) ? this.topics[scores.indexOf(best)] : undefined;
  }
}

/** Where there are more subjects than clusters, two share one. It shows as two common words that never meet. */
function parted(members: Words[]): Words[][] {
  const common = [...stemCounts(members)].filter(([, count]) => count >= 0.25 * members.length);
  const [first = "", ...others] = sort(common, ([, count]) => -count).map(([stem]) => stem);
  const rival = others.find((stem) => !members.some((words) => words.has(stem) && words.has(first)));
  if (rival === undefined) return [members];
  return [false, true].map((has) => members.filter((words) => words.has(rival) === has));
}

/** Embeddings all point much the same way, so what they share is taken out. */
function centred(embeddings: number[][]): Vector[] {
  const at = range(embeddings[0]?.length ?? 0);
  const centre = at.map((one) => mean(embeddings, (values) => values[one]) ?? 0);
  return embeddings.map((values) =>
    unit(
      at,
      values.map((value, one) => value - (centre[one] ?? 0)),
    ),
  );
}

/**
 * Clusters requests by TF-IDF, or by their `embeddings`, and names each cluster by the words that set it apart.
 * Largest first. The order of the requests matters, so callers give them in one that their files do not decide.
 */
export function findTopics(requests: Request[], embeddings?: number[][]): Topic[] {
  const terms = new Terms();
  const all = requests.map((request) => terms.of(request));
  const counts = stemCounts(all);
  // Without the root, any rare word that a few requests share makes a topic of its own.
  const idf = (stem: string): number => Math.sqrt(Math.log((all.length + 1) / (counts.get(stem) ?? 1)));
  const places = new Map([...counts].filter(([, count]) => count > 1).map(([stem], at) => [stem, at]));
  const sharedIn = (words: Words): string[] => [...words.keys()].filter((stem) => places.has(stem));
  const usable = embeddings ? all : all.filter((words) => sharedIn(words).length > 0);
  const vectorOf = (words: Words): Vector =>
    unit(
      sharedIn(words).map((stem) => places.get(stem) ?? 0),
      sharedIn(words).map(idf),
    );
  const clusters = embeddings
    ? cluster(centred(embeddings), embeddings[0]?.length ?? 0)
    : cluster(usable.map(vectorOf), places.size);
  const fewest = Math.max(FEWEST_REQUESTS, SMALLEST_SHARE * all.length);

  const describe = (members: Words[]): Topic | [] => {
    const own = [...stemCounts(members)].filter(([, count]) => count > 1);
    const ranked = own
      .map(([stem, count]) => ({ stem, cover: count / members.length, weight: count * idf(stem) }))
      .sort((a, b) => b.weight - a.weight || ascending(a.stem, b.stem))
      .slice(0, KEPT_TERMS);
    const [first] = ranked.filter(({ cover }) => cover >= LEAST_COVER);
    if (members.length < fewest || !first) return [];
    const title = ranked
      .filter(({ cover, weight }) => cover >= 0.5 || (cover >= 0.3 && weight >= 0.45 * first.weight))
      .slice(0, TITLE_WORDS)
      .map(({ stem }) => greatest(tally(members.flatMap((words) => words.get(stem) ?? [])), ([, count]) => count)?.[0])
      .join(", ");
    const { values } = unit(
      [],
      ranked.map(({ weight }) => weight),
    );
    return { title, terms: ranked.map(({ stem }, at) => [stem, Number(values[at]?.toFixed(3))]) };
  };

  const described = (groups: Words[][]): Topic[] => sort(groups, ({ length }) => -length).flatMap(describe);
  const groups = clusters.map((members) => members.flatMap((at) => usable[at] ?? []));
  // Embeddings are there to join requests that share no word.
  const drafts = described(embeddings ? groups : groups.flatMap(parted));
  // Described again without the requests that were in a cluster only because each must be in one.
  const placer = new Placer(drafts, terms);
  const placed = requests.map((request) => placer.place(request));
  return described(drafts.map((draft) => all.filter((_, at) => placed[at] === draft)));
}
