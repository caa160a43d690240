/**
 * The ids of some kinds of finding, sorted. Few distinct sets ever occur, so equal ones are one array: a turn costs one
 * reference however many kinds there are, and sets can be counted by identity.
 */
export type KindSet = readonly string[];

const interned = new Map<string, KindSet>();
const additions = new WeakMap<KindSet, Map<string, KindSet>>();

export function kindSet(kinds: Iterable<string>): KindSet {
  const sorted = [...new Set(kinds)].sort();
  const name = JSON.stringify(sorted);
  if (!interned.has(name)) interned.set(name, sorted);
  return interned.get(name) ?? sorted;
}

export const NO_KINDS = kindSet([]);

export function withKind(set: KindSet, kind: string): KindSet {
  let known = additions.get(set);
  if (!known) {
    known = new Map();
    additions.set(set, known);
  }
  let larger = known.get(kind);
  if (!larger) {
    larger = kindSet([...set, kind]);
    known.set(kind, larger);
  }
  return larger;
}

export function union(a: KindSet, b: KindSet): KindSet {
  if (a === b || b.length === 0) return a;
  let all = a;
  for (const kind of b) if (!all.includes(kind)) all = withKind(all, kind);
  return all;
}

export function kindsOf(findings: { kind: string }[]): KindSet {
  return findings.reduce((set, { kind }) => withKind(set, kind), NO_KINDS);
}
