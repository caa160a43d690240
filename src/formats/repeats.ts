import { group } from "d3-array";
import type { XXHashAPI } from "xxhash-wasm";
import type { Conversation, Message } from "../transcript/conversation.ts";
import { MASK } from "./credentials.ts";

/** All that is needed to tell whether two conversations are one, without their text. */
export interface Signature {
  key: string;
  /** A hash of what names the run. Zero where it has neither an id nor a task id. */
  name: number;
  /** Two characters for each message. Empty where `name` is zero. */
  messages: string;
  /** A hash of what the key leaves out: metadata, times, tokens, and the names that the user gave its file. */
  details: number;
  /** As recorded, on any scale. */
  score: number | null;
  /** Its score once a file of scores was joined to it. */
  joined?: number | null;
  flags: number;
  /** On an annotated line: the file that it was made from. */
  origin: string | undefined;
}

const HAS_ID = 1;
const ID_IS_TASK = 2;
const DATED = 4;
const MASKED = 8;
const LABELLED = 16;
export const JUDGED = 32;
export const SYNTHETIC = 64;
const OTHER_SCALE = 128;

/** Stands for a masked message, which may be any. */
const ANY_MESSAGE = "\0\0";
const UUID_LENGTH = 32;
/** Trials of one task often share an id, and differ in one of these fields. */
const TRIAL_FIELDS = ["trial", "epoch", "repeat", "attempt", "seed", "run", "run_id", "sample_index"];
/** A run is tried against this many of its latest namesakes, so that an id that all records share costs little. */
const CANDIDATES = 32;

function textOf({ role, text, toolCalls }: Message): string {
  return toolCalls ? [role, text, ...toolCalls.flatMap((call) => [call.name, call.arguments])].join("\0") : role + text;
}

export function signatureOf(conversation: Conversation, hasher: XXHashAPI): Signature {
  const { key, id, model, task, taskId, condition, score, mark, metadata } = conversation;
  const origin = conversation.readFrom === undefined ? undefined : conversation.file;
  const said = conversation.messages.filter(({ role }) => role !== "log");
  const hasId = id !== key;
  const isNamed = hasId || taskId !== null;
  const start = said.find(({ role }) => role !== "system")?.timestamp;
  // A UUID and a time name one session, which can change its model as it goes on.
  const isSession = hasId && start !== undefined && id.length >= UUID_LENGTH;
  const name = [
    hasId && id,
    isSession || model,
    task,
    taskId,
    condition,
    start,
    ...TRIAL_FIELDS.map((field) => metadata[field]),
  ];
  let details = JSON.stringify([model, condition, metadata]);
  for (const { timestamp, outputTokens } of said) details += `${timestamp ?? ""},${outputTokens ?? ""};`;
  const isMasked = (text: string): boolean => origin !== undefined && text.includes(MASK);
  const hashOf = (message: Message): string => {
    const text = textOf(message);
    const hash = hasher.h32(text);
    return isMasked(text) ? ANY_MESSAGE : String.fromCharCode(hash >>> 16, hash & 0xffff);
  };
  return {
    key,
    name: isNamed ? Number(hasher.h64(name.join("\0")) >> 11n) : 0,
    messages: isNamed ? said.map(hashOf).join("") : "",
    details: hasher.h32(details) >>> 2,
    score: mark ?? score,
    flags:
      (hasId ? HAS_ID : 0) |
      (id === taskId ? ID_IS_TASK : 0) |
      (mark === undefined ? 0 : OTHER_SCALE) |
      (start ? DATED : 0) |
      (conversation.synthetic ? SYNTHETIC : 0) |
      (origin !== undefined && [id, origin, details, ...said.map(textOf)].some(isMasked) ? MASKED : 0) |
      (conversation.labels.length > 0 ? LABELLED : 0) |
      (conversation.judgement || conversation.answers || conversation.externalFindings.length > 0 ? JUDGED : 0),
    origin,
  };
}

/** The runs of one file, in order. */
export interface RunFile<Run extends Signature> {
  name: string;
  runs: Run[];
  /** Files of one batch were settled among themselves before, as those of a workspace or a backup were. */
  batch?: string;
  /** Equal for files that are known to be one, as by their bytes. */
  content?: string;
  /** It gives up none of its runs. */
  isFixed?: boolean;
  /** Of two equal runs, it keeps its own. */
  isPreferred?: boolean;
}

/** Why a run does not count: its heir is the same run, or the same conversation grown longer. */
export interface Repeat<Run> {
  heir: Run;
  hasGrown: boolean;
}

/** A file, or the lines of an annotated file that were made from one. */
interface Log {
  file: RunFile<Signature>;
  size: number;
  isScored: boolean;
}

interface Entry {
  run: Signature;
  log: Log;
  at: number;
  heir: Entry | undefined;
  /** The last earlier entry with its key, and with its name. */
  sameKey: Entry | undefined;
  sameName: Entry | undefined;
}

type Pair = [earlier: Entry, later: Entry];

/**
 * Finds the runs that must not count, among files in their order of arrival. One record cannot tell: two models, or two
 * trials, can give the same answer under the same id. So runs are one only where their files are states of one log.
 * With `movesScores`, the caller hands a dropped run's joined score to its heir.
 */
export function findRepeats<Run extends Signature>(files: RunFile<Run>[], movesScores = false): Map<Run, Repeat<Run>> {
  const byKey = new Map<string, Entry>();
  const byName = new Map<number, Entry>();
  const all: Entry[][] = [];
  for (const file of files) {
    const taken = new Set<Entry>();
    for (const runs of group(file.runs, ({ origin }) => origin).values()) {
      const log = { file, size: runs.length, isScored: runs.some(({ score }) => score !== null) };
      const entries = runs.map((run, at): Entry => {
        return { run, log, at, heir: undefined, sameKey: byKey.get(run.key), sameName: byName.get(run.name) };
      });
      all.push(entries);
      if (file.batch === undefined) settleWithin(entries);
      for (const [earlier, later] of pairsWithEarlierLogs(entries)) {
        if (earlier.heir || later.heir || taken.has(earlier)) continue;
        const [heir, dropped] = prevails(later, earlier, movesScores) ? [later, earlier] : [earlier, later];
        if (dropped.log.file.isFixed || (heir.run.key !== dropped.run.key && !canGrow(dropped.run))) continue;
        dropped.heir = heir;
        taken.add(earlier);
      }
      for (const entry of files.length > 1 ? entries : []) {
        if (entry.heir) continue;
        const { key, name } = entry.run;
        [entry.sameKey, entry.sameName] = [byKey.get(key), byName.get(name)];
        byKey.set(key, entry);
        if (name !== 0) byName.set(name, entry);
      }
    }
  }
  const repeats = new Map<Run, Repeat<Run>>();
  // From the last, so that a long line of heirs is walked once.
  for (const entry of all.flat().reverse()) {
    while (entry.heir?.heir) entry.heir = entry.heir.heir;
    if (entry.heir)
      repeats.set(entry.run as Run, { heir: entry.heir.run as Run, hasGrown: entry.heir.run.key !== entry.run.key });
  }
  return repeats;
}

function scoresAgree([{ run: a, log: earlier }, { run: b, log: later }]: Pair): boolean {
  // A log gains scores as it grows, and loses none. One with none at all is the log before it was graded.
  const hasLost = a.score !== null && b.score === null && later.isScored;
  if (hasLost && later.size >= earlier.size && !a.origin && !b.origin) return false;
  const [own, other] = [a.joined ?? a.score, b.joined ?? b.score];
  return own === null || other === null || own === other || (a.score !== null && a.score === b.score);
}

function canGrow({ flags, messages, score }: Signature): boolean {
  return (flags & HAS_ID) !== 0 && score === null && messages !== "";
}

/** Whether another run of its own file may stand for it. */
export function mayYieldWithin(run: Signature): boolean {
  return (run.flags & LABELLED) !== 0 || canGrow(run);
}

function shorterOf(a: Signature, b: Signature): Signature {
  return a.messages.length < b.messages.length ? a : b;
}

/** Whether one is the start of the other, and shorter. */
function continues(a: Signature, b: Signature): boolean {
  const [shorter, whole] = a.messages.length < b.messages.length ? [a.messages, b.messages] : [b.messages, a.messages];
  if (shorter.length === whole.length) return false;
  // A session's log can end in the middle of a reply.
  const start = a.flags & b.flags & DATED && shorter.length > 4 ? shorter.slice(0, -2) : shorter;
  if (!((a.flags | b.flags) & MASKED)) return whole.startsWith(start);
  return (start.match(/../gs) ?? []).every(
    (hash, at) => hash === ANY_MESSAGE || whole.startsWith(hash, 2 * at) || whole.startsWith(ANY_MESSAGE, 2 * at),
  );
}

/** In one file, identical records are repeated runs. Only reviewers' copies and a conversation's earlier states go. */
function settleWithin(entries: Entry[]): void {
  if (entries.some(({ run }) => run.flags & LABELLED)) {
    for (const [first, ...rest] of group(entries, ({ run }) => run.key).values()) {
      for (const entry of rest) if (entry.run.flags & LABELLED) entry.heir = first;
    }
  }
  if (!entries.some(({ run }) => canGrow(run))) return;
  const named = entries.filter(({ run, heir }) => !heir && (run.flags & (HAS_ID | ID_IS_TASK)) === HAS_ID);
  for (const states of group(named, ({ run }) => run.name).values()) {
    const [longest, ...rest] = states.sort((a, b) => b.run.messages.length - a.run.messages.length);
    // Where records under one id part ways, it is the id of a task, and a short one is a trial that stopped early.
    if (!longest || !rest.every(({ run }) => continues(run, longest.run))) continue;
    for (const entry of rest) if (canGrow(entry.run)) entry.heir = longest;
  }
}

function rivals(entry: Entry, link: "sameKey" | "sameName"): Entry[] {
  const { file } = entry.log;
  const found: Entry[] = [];
  for (let other = entry[link], left = CANDIDATES; other && left > 0; other = other[link], left--) {
    const isApart = other.log.file === file || (file.batch !== undefined && other.log.file.batch === file.batch);
    if (!other.heir && !isApart) found.push(other);
  }
  return found;
}

/** Pairs the entries of a log with themselves in each earlier state of that log. */
function pairsWithEarlierLogs(entries: Entry[]): Pair[] {
  const known = entries.filter(({ heir, sameKey, sameName }) => !heir && (sameKey || sameName));
  const pairs: Pair[] = [];
  const paired = new Set<Entry>();
  const strangers: Pair[] = [];
  for (const later of known) {
    // An export's name may be masked.
    const own = rivals(later, "sameKey").filter(
      ({ run }) => run.name === later.run.name || run.origin || later.run.origin,
    );
    const logs = new Set(own.map(({ log }) => log));
    const others = rivals(later, "sameName").filter(({ log }) => !logs.has(log));
    for (const earlier of others.filter(({ run }) => continues(run, later.run))) {
      own.push(earlier);
      logs.add(earlier.log);
    }
    for (const earlier of own) pairs.push([earlier, later]);
    for (const earlier of own) paired.add(earlier);
    for (const earlier of others) if (!logs.has(earlier.log)) strangers.push([earlier, later]);
  }
  // A name that stands for one conversation here and another there. One more trial under a name is no conflict.
  const conflicts = group(
    strangers.filter(([earlier]) => !paired.has(earlier)),
    ([earlier]) => earlier.log,
  );
  return [...group(pairs, ([earlier]) => earlier.log)]
    .flatMap(([log, own]) => ofOneLog(own, conflicts.get(log)?.length ?? 0))
    .sort((a, b) => Number(isSameKey(b)) - Number(isSameKey(a)));
}

function isSameKey([a, b]: Pair): boolean {
  return a.run.key === b.run.key;
}

/** Of the likenesses between two logs, those that are no coincidence. */
function ofOneLog(pairs: Pair[], conflicts: number): Pair[] {
  const [a, b] = pairs[0] as Pair;
  if (a.log.file.content && a.log.file.content === b.log.file.content) return pairs;
  const count = (among: Pair[], test: (a: Signature, b: Signature) => unknown): number =>
    among.filter(([a, b]) => test(a.run, b.run)).length;
  const same = pairs.filter(isSameKey);
  const isOneExport = (a.run.origin === undefined) !== (b.run.origin === undefined);
  // An export holds the score of its day, which a scale or a join may have made.
  const isOwnExport = isOneExport && (sourceOf(a) === sourceOf(b) || (a.run.flags | b.run.flags) & OTHER_SCALE);
  const agreeing = isOwnExport ? pairs : pairs.filter((pair) => !isSameKey(pair) || scoresAgree(pair));
  // Times of day prove more than ids do, so a dated log may have had a few of its conversations edited.
  const against = conflicts + pairs.length - agreeing.length;
  if (against > 0 && count(agreeing, (a, b) => a.flags & b.flags & DATED) <= 2 * against) return [];
  // Grading adds fields of its own.
  const equallyGraded = same.filter(([a, b]) => (a.run.score === null) === (b.run.score === null));
  const changed = count(
    equallyGraded,
    (a, b) => a.details !== b.details && !((a.flags | b.flags) & (MASKED | LABELLED)),
  );
  // The same words with other latencies or settings throughout are another run. An export may have gained fields.
  if (changed * 2 > pairs.length && !(isOneExport && isNamesake(a, b))) return [];
  // So are runs that mostly ended sooner, as by a crash.
  if (count(pairs, (a, b) => a.key !== b.key && shorterOf(a, b).score !== null) * 2 > pairs.length) return [];
  const isExport = isOneExport || (a.run.origin !== undefined && a.run.origin === b.run.origin);
  // With no ids, only a file that begins with the whole of the other is its later state.
  const isStart =
    changed === 0 &&
    same.length === Math.min(a.log.size, b.log.size) &&
    same.every(([a, b]) => a.at === b.at) &&
    new Set(same.map(([{ run }]) => run.key.split("-")[0])).size > 1;
  if (isExport || isStart) return agreeing;
  return agreeing.filter(([a, b]) => (a.run.flags | b.run.flags) & (HAS_ID | MASKED | LABELLED));
}

function sourceOf({ run, log }: Entry): string {
  return run.origin ?? log.file.name;
}

function isNamesake(a: Entry, b: Entry): boolean {
  return sourceOf(a).split(/[/\\]/).at(-1) === sourceOf(b).split(/[/\\]/).at(-1);
}

/** Which of two states of one run stays: the one that holds more, else the one in the longer log, else the earlier. */
function prevails(later: Entry, earlier: Entry, movesScores: boolean): boolean {
  const hasGrown = later.run.key !== earlier.run.key;
  const merits = ({ run: { messages, flags, score, joined, origin }, log }: Entry): number[] =>
    [
      hasGrown && messages.length,
      log.file.isFixed ?? false,
      log.file.isPreferred ?? false,
      !(flags & MASKED),
      flags & JUDGED,
      movesScores ? origin === undefined && score !== null : (joined ?? score) !== null,
      origin === undefined,
      // Runs with no condition are grouped by file, so a log's runs stay together.
      origin === undefined && log.size,
    ].map(Number);
  const [own, other] = [merits(later), merits(earlier)];
  const at = own.findIndex((merit, at) => merit !== other[at]);
  if (at >= 0) return (own[at] ?? 0) > (other[at] ?? 0);
  // A record that has changed, as by gaining a rating, is kept as it came last.
  return later.run.origin === undefined && later.run.details !== earlier.run.details;
}
