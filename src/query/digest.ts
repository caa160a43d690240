import { riskIn } from "../analysis/analyse.ts";
import { detectors, idsOf } from "../analysis/kinds/registry.ts";
import { Results } from "../analysis/results.ts";
import { agentRiskReasons } from "../analysis/risk/agent.ts";
import type { Thresholds } from "../analysis/thresholds.ts";
import { provenanceOf } from "../analysis/version.ts";
import type { Conversation } from "../transcript/conversation.ts";
import { type KindSet, kindSet, NO_KINDS, union } from "../transcript/kind-set.ts";
import { splitTurns } from "../transcript/turns.ts";
import { COLUMN_NAMES, COLUMNS, type Digest } from "./table/columns.ts";

/** Copying an object keeps its fast layout. One that gains this many properties by name becomes a hash table. */
const BLANK: Record<string, unknown> = { ...Object.fromEntries(COLUMN_NAMES.map((name) => [name, null])) };

function build(read: (name: keyof Digest) => unknown): Digest {
  const digest = { ...BLANK };
  for (const name of COLUMN_NAMES) digest[name] = read(name);
  return digest as Digest;
}

/** Columns that are `known` are not worked out. */
export function digestOf(results: Results, known?: Partial<Digest>): Digest {
  return build((name) => (known && name in known ? known[name] : COLUMNS[name].of(results)));
}

/** The digest of a conversation that no detector has read. It costs little beside reading the record. */
export function listedDigestOf(conversation: Conversation): Digest {
  const results = new Results(conversation);
  return build((name) => (COLUMNS[name].waiting ?? COLUMNS[name].of)(results));
}

/** What an earlier analysis with the same thresholds found, and the version of each kind that it ran. */
interface Earlier {
  digest: Partial<Digest> & Pick<Digest, "applies" | "findings" | "textApplies" | "textFlagged">;
  kinds: Record<string, number>;
}

/** Runs only the kinds that are new or changed since the earlier analysis, and drops those that are gone. */
export function analysedDigestOf(
  conversation: Conversation,
  thresholds: Thresholds,
  earlier: Earlier | null = carriedBy(conversation, thresholds),
): Digest {
  if (!earlier) return digestOf(new Results(conversation, thresholds));
  const stale = detectors().filter(({ id, version }) => earlier.kinds[id] !== version);
  const results = new Results(conversation, thresholds, stale);
  const kept = new Set(idsOf(detectors().filter((kind) => !stale.includes(kind))));
  const isKept = (kind: string): boolean => kept.has(kind);
  const fresh = <Name extends keyof Earlier["digest"]>(name: Name): Digest[Name] | undefined =>
    stale.length > 0 ? (COLUMNS[name].of(results) as Digest[Name]) : undefined;
  const merged = (before: KindSet, now = NO_KINDS): KindSet => union(kindSet(before.filter(isKept)), now);
  const { digest } = earlier;
  const applies = fresh("applies");
  const textFlagged = merged(digest.textFlagged, fresh("textFlagged"));
  return digestOf(results, {
    ...digest,
    applies: digest.applies.map((before, at) => merged(before, applies?.[at])),
    findings: [...digest.findings.filter(({ kind }) => isKept(kind)), ...(fresh("findings") ?? [])],
    textApplies: merged(digest.textApplies, fresh("textApplies")),
    textFlagged,
    riskReasons: results.index.calls.length > 0 ? agentRiskReasons(results.index, textFlagged) : [],
    // A cause is drawn from what the kinds find.
    ...(stale.length > 0 && { fault: fresh("fault") }),
    // Risk weighs the modes that were found.
    ...(stale.some(({ group }) => group === "modes") && { risk: riskIn(results, textFlagged) }),
  });
}

/** Enough to repay a rule's place in the processor's caches, and few enough for their indexes to die young. */
const TOGETHER = 32;

/** The results of every kind, a few conversations at a time. */
export function* resultsOf(conversations: Conversation[], thresholds: Thresholds): Generator<Results[]> {
  for (let start = 0; start < conversations.length; start += TOGETHER)
    yield Results.together(conversations.slice(start, start + TOGETHER), thresholds);
}

/** The same as `analysedDigestOf` on each, and sooner. */
export function analysedDigestsOf(conversations: Conversation[], thresholds: Thresholds): Digest[] {
  const fresh = conversations.filter(({ analysed }) => !analysed);
  const digests: Digest[] = [];
  for (const all of resultsOf(fresh, thresholds)) {
    const columns = Object.fromEntries(COLUMN_NAMES.map((name) => [name, all.map((one) => COLUMNS[name].of(one))]));
    for (const at of all.keys()) digests.push(build((name) => columns[name]?.[at]));
  }
  let next = 0;
  return conversations.map((one) => (one.analysed ? analysedDigestOf(one, thresholds) : (digests[next++] as Digest)));
}

/** The analysis that came with an annotated line, if it is what this version would find. */
export function carriedBy({ analysed, messages }: Conversation, thresholds: Thresholds): Earlier | null {
  if (!analysed) return null;
  const current = provenanceOf(thresholds);
  const isCurrent =
    analysed.version === current.version &&
    Object.keys({ ...current.thresholds, ...analysed.thresholds }).every(
      (name) => analysed.thresholds[name] === current.thresholds[name],
    );
  if (!isCurrent || analysed.turns.length !== splitTurns(messages).turns.length) return null;
  const { turns, kinds, toolErrors, version: _version, thresholds: _thresholds, ...measures } = analysed;
  const digest = {
    ...measures,
    applies: turns.map(({ applies }) => applies),
    findings: turns.flatMap(({ findings }) => findings.filter(({ source }) => source !== "judge")),
    firstAttempt: turns.findIndex(({ responseType }) => responseType === "answer_attempt") + 1 || null,
    toolErrors: [...new Set(toolErrors.map(({ outcome }) => outcome))],
  };
  return { digest, kinds };
}
