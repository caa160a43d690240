import { group } from "d3-array";
import { heirsOf, type Relation, type State, splitTrail, trailOf } from "../../engine/watch/succession.ts";
import type { ConversationEvent } from "../../formats/events.ts";
import { loadHasher } from "../../formats/identity.ts";
import { findRepeats, signatureOf } from "../../formats/repeats.ts";
import { conversationFrom } from "../blocks.ts";
import type { Arrival, Change, Held, Holdings } from "./holdings.ts";

/** Conversations that were just read, and the stored ones that they may stand for. */
export interface Reading {
  runs: ConversationEvent[];
  /** Those that were read from the same records, or from what these have replaced. */
  earlier: Held[];
  relation: Relation;
  /** The file, where this is an older state of a log that has been rotated. */
  pastOf?: string;
  /** Whether one that its file no longer holds must stay all the same. */
  isLabelled(key: string): boolean;
}

/** Of conversations with no id, only so many are read again to see whether they have grown. */
const MOST_UNNAMED = 2000;

/** Works out what a reading adds, replaces and leaves alone. */
export async function changeOf(holdings: Holdings, reading: Reading): Promise<Change> {
  const { runs, earlier, relation, pastOf, isLabelled } = reading;
  const hasher = await loadHasher();
  const change: Change = { added: [], removed: new Map(), edited: new Map() };
  const arrivals = runs.map((run): Arrival => {
    return { ...run, signature: signatureOf(run.conversation, hasher), isRetired: run.files[0] === pastOf };
  });
  const files = new Set(arrivals.map(({ files: [file] }) => file));
  const inReading = new Set(earlier);
  const retired = holdings.all.filter(
    (held) => held.record.isRetired && files.has(held.record.file) && !inReading.has(held),
  );

  const byKey = group([...retired, ...earlier], ({ record }) => record.key);
  const same = new Map<Held, Arrival>();
  for (const arrival of arrivals) {
    const { key, name, details } = arrival.signature;
    const held = byKey.get(key)?.pop();
    // With no id, equal text is not enough, since two users can say the same thing on different days.
    if (held && (inReading.has(held) || name !== 0 || held.signature.details === details)) same.set(held, arrival);
  }
  const unchanged = new Set<Arrival>();
  for await (const [held, { text, scale, line, file, isRetired }] of holdings.sourcesOf(same.keys())) {
    const arrival = same.get(held) as Arrival;
    const isAlike = text === arrival.source.text && scale === arrival.source.scale && file === arrival.files[0];
    if (isAlike) unchanged.add(arrival);
    else change.removed.set(held, arrival);
    if (isAlike && !arrival.isRetired && (isRetired || line !== arrival.source.line))
      change.edited.set(held, { line: arrival.source.line, isRetired: undefined });
  }
  change.added = arrivals.filter((arrival) => !unchanged.has(arrival));

  const paired = new Set(same.values());
  const fresh = arrivals.filter((arrival) => !paired.has(arrival));
  const left = earlier.filter((held) => !same.has(held));
  const names = new Set(fresh.map(({ signature }) => signature.name).filter(Boolean));
  const namesakes = retired.filter((held) => !same.has(held) && names.has(held.signature.name));
  await succeed(holdings, change, left, relation === "grown" ? change.added : fresh, relation);
  await succeed(holdings, change, namesakes, fresh, "rotated");

  const gone = left.filter((held) => !change.removed.has(held) && !held.record.isRetired);
  // A file that still holds most of what it did was edited. Any other has been rotated, and what it held stays.
  const isEdited = relation === "rewritten" && 2 * gone.length < earlier.length;
  for (const held of pastOf === undefined ? gone : []) {
    if (relation === "grown" || (isEdited && !isLabelled(held.record.key))) change.removed.set(held, null);
    else change.edited.set(held, { isRetired: true });
  }
  settleRepeats(holdings.all, change);
  return change;
}

async function succeed(
  holdings: Holdings,
  change: Change,
  earlier: Held[],
  later: Arrival[],
  relation: Relation,
): Promise<void> {
  if (earlier.length === 0 || later.length === 0) return;
  const hasher = await loadHasher();
  const trails = new Map<Held, string[]>();
  const unnamed = earlier.filter(({ signature }) => signature.name === 0).slice(-MOST_UNNAMED);
  for await (const [held, { text }] of holdings.sourcesOf(unnamed))
    trails.set(held, trailOf(await conversationFrom(held.record, text), hasher));
  const stateOf = <Own extends Held | Arrival>(own: Own, trail?: string[]): State & { own: Own } => {
    const { name, messages, score } = own.signature;
    return { own, name, trail: trail ?? splitTrail(messages), isScored: score !== null };
  };
  const heirs = heirsOf(
    earlier.map((held) => stateOf(held, trails.get(held))),
    later.map((arrival) => stateOf(arrival, trailOf(arrival.conversation, hasher))),
    relation,
  );
  for (const [{ own }, { heir, goesOn }] of heirs) change.removed.set(own, goesOn ? heir.own : null);
}

/** Counts once what an import would count once: a conversation that is written again at length, or is in two files. */
function settleRepeats(all: Held[], change: Change): void {
  const { added, removed } = change;
  const staying = all.filter((held) => !removed.has(held));
  const marks = added.flatMap(({ signature: { key, name } }) => (name === 0 ? [key] : [key, name]));
  const fresh = new Set(marks);
  const meets = ({ signature: { key, name } }: Held): boolean => fresh.has(key) || fresh.has(name);
  if (fresh.size === marks.length && !staying.some(meets)) return;
  const runs = [
    ...staying.map((own) => ({ ...own.signature, joined: own.record.joined?.score, file: own.record.file, own })),
    ...added.map((own) => ({ ...own.signature, file: own.files[0] ?? "", own })),
  ];
  const files = Array.from(
    group(runs, ({ file }) => file),
    ([name, own]) => ({ name, runs: own }),
  );
  const dropped = new Map<Arrival | Held, Arrival | Held>();
  for (const [{ own }, { heir }] of findRepeats(files, true)) {
    // What was settled between two stored ones stays as it is.
    if (!("record" in own && "record" in heir.own)) dropped.set(own, heir.own);
  }
  for (const [held, heir] of removed) removed.set(held, (heir && dropped.get(heir)) ?? heir);
  for (const [own, heir] of dropped) if ("record" in own) removed.set(own, heir);
  change.added = added.filter((arrival) => !dropped.has(arrival));
}
