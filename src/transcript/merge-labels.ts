import { group, max } from "d3-array";
import { type Label, slotOf, supersedes } from "./label.ts";

interface Reviewer {
  name: string;
  by?: number;
}

interface Person extends Reviewer {
  /** This person reviews in this browser, so it knows their current name and all their labels. */
  isLocal: boolean;
  labels: Map<string, Label>;
}

export function unused(name: string, taken: Set<string>): string {
  let candidate = name;
  for (let number = 2; taken.has(candidate); number++) candidate = `${name} (${number})`;
  return candidate;
}

const topicOf = (label: Label): string => slotOf({ ...label, reviewer: "" });

/** Tells one version of a label from another, without giving away the name. */
function markOf({ at, reviewer }: Label): number {
  return [...reviewer].reduce((hash, letter) => (hash * 31 + (letter.codePointAt(0) ?? 0)) % 2 ** 44, at);
}

/** The label as one of this reviewer's. If it had no `by`, its copies elsewhere can still be recognised. */
export function signed(label: Label, { name, by }: Reviewer): Label {
  if (by === undefined) return label;
  return { ...label, reviewer: name, by, ...(label.by === undefined && { origin: label.origin ?? markOf(label) }) };
}

function differ(a: Label, b: Label): boolean {
  const said = ({ reviewer, by, origin, at, redacted, ...rest }: Label): string =>
    JSON.stringify(rest, Object.keys(rest).sort());
  return said(a) !== said(b) && !(a.at === b.at && (a.redacted || b.redacted));
}

/** Whether both are copies of one label, or stem from one. */
function areKin(a: Label, b: Label): boolean {
  if (a.at === b.at && differ(a, b)) return false;
  return [markOf(a), a.origin].some((mark) => mark !== undefined && (mark === markOf(b) || mark === b.origin));
}

/** A copy of a conversation holds one version of each label, so a second version begins another copy. */
function copiesIn(labels: Label[]): Label[][] {
  return [...group(labels, ({ by, reviewer }) => by ?? reviewer).values()].flatMap((own) => {
    const copies = [new Map<string, Label>()];
    for (const label of own) {
      if (copies.at(-1)?.has(topicOf(label))) copies.push(new Map());
      copies.at(-1)?.set(topicOf(label), label);
    }
    return copies.map((copy) => [...copy.values()]);
  });
}

function meets({ labels }: Person, label: Label, test: (a: Label, b: Label) => boolean): boolean {
  const held = labels.get(topicOf(label));
  return held !== undefined && test(held, label);
}

/** Without `by` a name alone proves nothing: the same person shares a label with what is held, or contradicts none. */
function authorOf(copy: Label[], { reviewer, by }: Label, people: Person[]): Person | undefined {
  const isOpen = (one: Person): boolean => by === undefined || one.by === undefined;
  return (
    people.find((one) => by !== undefined && one.by === by) ??
    people.find((one) => isOpen(one) && copy.some((label) => meets(one, label, areKin))) ??
    people.find(
      (one) =>
        (one.by ?? by) === undefined && one.name === reviewer && !copy.some((label) => meets(one, label, differ)),
    )
  );
}

function takeIn(copy: Label[], people: Person[]): void {
  const [first] = copy;
  if (!first) return;
  const known = authorOf(copy, first, people);
  const person = known ?? { name: first.reviewer, isLocal: false, labels: new Map<string, Label>() };
  const taken = new Set(people.filter((one) => one !== person).map(({ name }) => name));
  const latest = (labels: Iterable<Label>): number => max(labels, ({ at }) => at) ?? -Infinity;
  const follows = !person.isLocal && first.by !== undefined && first.reviewer !== "";
  if (!known || (follows && latest(copy) > latest(person.labels.values()))) person.name = unused(first.reviewer, taken);
  person.by ??= first.by ?? (person.name === first.reviewer ? undefined : markOf(first));
  if (!known) people.push(person);
  const others: Label[] = [];
  for (const label of copy) {
    const held = person.labels.get(topicOf(label));
    const own = { ...signed(label, person), ...(held?.origin !== undefined && { origin: held.origin }) };
    if (!supersedes(own, held && signed(held, person))) continue;
    if (!person.isLocal || label.by !== undefined) person.labels.set(topicOf(label), own);
    else if (label.at !== held?.at) others.push(label);
  }
  if (others.length === 0) return;
  // No reviewer of this browser made these labels, so they belong to someone of the same name who had the same link.
  const strangers = people.map((one) => (one === person ? { ...one, labels: new Map() } : one));
  takeIn(others, strangers);
  people.push(...strangers.slice(people.length));
}

/**
 * Adds labels to those held. Of two versions of one reviewer's label the later stands, and two reviewers of one name
 * are kept apart by a number after it.
 */
export function mergeLabels(labels: Label[], held: Label[] = [], locals: Reviewer[] = []): Label[] {
  const people = new Map<string, Person>(locals.map((one) => [one.name, { ...one, isLocal: true, labels: new Map() }]));
  for (const label of held) {
    const { reviewer: name, by } = label;
    const person = people.get(name) ?? { name, by, isLocal: false, labels: new Map() };
    people.set(name, person);
    person.labels.set(topicOf(label), label);
  }
  const all = [...people.values()];
  for (const copy of copiesIn(labels)) takeIn(copy, all);
  return all
    .flatMap((person) => [...person.labels.values()].map((label) => signed(label, person)))
    .map((label) => [slotOf(label), label] as const)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, label]) => label);
}
