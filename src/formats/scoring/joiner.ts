// Joins files of scores to runs. Unless the user asks for more, a file only fills in missing scores. A score is held
// back where the run has another, where two files disagree, or where one row fits runs of two models or conditions. A
// join inside a zip cannot be undone.

import { max } from "d3-array";
import type { Conversation } from "../../transcript/conversation.ts";
import type { ConversationEvent, ReadEvent } from "../events.ts";
import type { Problem } from "../problem.ts";
import type { Joined, Match, Scores } from "./scores.ts";

/** What one file of scores says of one run. */
export interface Join extends Joined {
  file: string;
  /** The bare number in the file, so that a scale can be given later. */
  mark?: number;
  scale?: string;
  /** It is not used until the user asks. */
  isHeld?: boolean;
}

export interface ScoreFile {
  scores: Scores;
  /** The user's word: for the runs of any file, or to replace what they have. By default it only fills in, beside itself. */
  asked?: "any runs" | "replace";
  /** The files of runs that the user named for it. */
  isFor?(file: string): boolean;
}

/** A run, the file that it is read from, and whether it has a score, even one on an unknown scale. */
export interface Target {
  run: Conversation;
  file: string;
  isScored: boolean;
}

export function targetOf({ conversation: run, files: [file = ""], source }: ConversationEvent): Target {
  return { run, file, isScored: run.score !== null || source.scale !== undefined };
}

const DOUBTS = {
  far: "belong to runs that do not lie beside it",
  shared: "would go to runs of different models or files that share an id",
  recorded: "differ from the score that the run already has",
  rival: "differ from those of another file of scores",
};
type Doubt = keyof typeof DOUBTS;

interface Entry extends ScoreFile {
  /** Above 0 for the files of runs that lie beside it, and higher the closer they are. */
  nearness(file: string): number;
  isAlone: boolean;
  isShared: boolean;
  held: Map<Doubt, number>;
}

/** Decides which file of scores speaks for which run. */
export class Joiner {
  private readonly entries: Entry[];
  private readonly byFile = new Map<string, { entry: Entry; rank: number }[]>();
  private readonly takers = new Map<Match, Target>();

  /** `pathOf` spells the names of files alike, with `/` between folders. */
  constructor(files: ScoreFile[], runFiles: string[], pathOf = (name: string): string => name) {
    const paths = runFiles.map(pathOf);
    this.entries = files.map((file) => {
      const nearness = (file.scores.isReport ? kinshipTo : nearnessTo)(pathOf(file.scores.file), paths);
      const isAlone = !paths.some((path) => nearness(path) > 0);
      return { ...file, nearness: (name) => nearness(pathOf(name)), isAlone, isShared: false, held: new Map() };
    });
  }

  /** Looks at all the runs before any is joined, since two runs of one suite have the same ids. */
  async survey(runs: AsyncIterable<ReadEvent> | Target[]): Promise<void> {
    for await (const item of runs) {
      const target = "run" in item ? item : item.kind === "conversation" && targetOf(item);
      if (target) this.matchesOf(target);
    }
  }

  /** The files whose rows each fit runs that cannot have one score. */
  get shared(): ScoreFile[] {
    return this.entries.filter(({ isShared }) => isShared);
  }

  joinsOf(target: Target): Join[] {
    const matches = this.matchesOf(target);
    const rivals = new Set(
      matches.flatMap(({ entry, match }) => (entry.asked === "replace" ? [] : (match.score ?? []))),
    );
    return matches.map(({ entry, match: { score, metadata, mark, checks }, rank }) => {
      const isGiven = score !== null || mark !== undefined;
      const doubts: Record<Doubt, boolean> = {
        far: rank === 0 && !entry.asked,
        shared: entry.isShared,
        recorded: entry.asked !== "replace" && isGiven && target.isScored && score !== target.run.score,
        rival: entry.asked !== "replace" && rivals.size > 1,
      };
      const doubt = (Object.keys(DOUBTS) as Doubt[]).find((name) => doubts[name]);
      if (doubt) entry.held.set(doubt, (entry.held.get(doubt) ?? 0) + 1);
      return {
        file: entry.scores.file,
        score,
        metadata,
        ...(checks && { checks }),
        mark,
        scale: entry.scores.scale,
        isHeld: doubt !== undefined,
      };
    });
  }

  /** After the last run: the problems of one file of scores, or of all. */
  report(of?: Scores): Problem[] {
    return this.entries
      .filter(({ scores }) => scores === (of ?? scores))
      .flatMap(({ scores, held }) => [
        ...[...held].map(([doubt, count]): Problem => {
          const cause = `its scores for ${count} of the runs are not used, since they ${DOUBTS[doubt]}`;
          return { kind: "warning", file: scores.file, line: null, cause, remedy: "scores" };
        }),
        ...scores.report(),
      ]);
  }

  /** The rows for a run, from the nearest files that have one. */
  private matchesOf(target: Target): { entry: Entry; match: Match; rank: number }[] {
    const found = this.entriesFor(target.file).flatMap(({ entry, rank }) => {
      const match = entry.scores.find(target.run);
      return match ? { entry, match, rank } : [];
    });
    const weight = ({ entry, rank }: (typeof found)[number]): number => rank + (entry.asked === "replace" ? 1e6 : 0);
    // A grader's report adds its checks beside any file of scores.
    const best = (isReport: boolean): number =>
      max(found, (one) =>
        one.match.score === null || one.entry.scores.isReport !== isReport ? undefined : weight(one),
      ) ?? 0;
    const nearest = found.filter((one) => weight(one) >= best(one.entry.scores.isReport));
    for (const { entry, match } of nearest) {
      const taker = this.takers.get(match);
      if (!taker) this.takers.set(match, { ...target, run: { ...target.run, messages: [] } });
      else if (!entry.isFor && areApart(taker, target, match)) entry.isShared = true;
    }
    return nearest;
  }

  private entriesFor(file: string): { entry: Entry; rank: number }[] {
    const entries =
      this.byFile.get(file) ??
      this.entries.flatMap((entry) => {
        const rank = entry.isFor ? 1e3 : entry.nearness(file);
        return (entry.isFor?.(file) ?? (rank > 0 || entry.isAlone || entry.asked === "replace")) ? { entry, rank } : [];
      });
    this.byFile.set(file, entries);
    return entries;
  }
}

function areApart(a: Target, b: Target, { isById }: Match): boolean {
  if (a.run.model !== b.run.model || a.run.condition !== b.run.condition) return true;
  return isById && a.run.model === null && a.file !== b.file && a.run.key !== b.run.key;
}

const COMMON_WORD = /^(scores?|results?|grades?|evals?|rewards?|runs?|jsonl?|[ct]sv|txt|gz|zst|parquet|)$/;

function wordsOf(path: string): string[] {
  const words = path
    .slice(path.lastIndexOf("/") + 1)
    .toLowerCase()
    .split(/[^\p{L}\d]+/u);
  return words.filter((word) => !COMMON_WORD.test(word));
}

/** Scores lie beside the files in and under their folder. Among those, `a.scores.csv` is only for `a.jsonl`. */
function nearnessTo(scores: string, runFiles: string[]): (file: string) => number {
  const folder = scores.slice(0, scores.lastIndexOf("/") + 1);
  const words = wordsOf(scores);
  const isNamesake = (file: string): boolean => words.every((word) => wordsOf(file).includes(word));
  const isPaired = runFiles.some((file) => file.startsWith(folder) && isNamesake(file));
  const nearness = folder.split("/").length + (isPaired ? words.length / 100 : 0);
  return (file) => (file.startsWith(folder) && (!isPaired || isNamesake(file)) ? nearness : 0);
}

/** A report is for the files of runs that share the most folders with it. */
function kinshipTo(report: string, runFiles: string[]): (file: string) => number {
  const folders = report.split("/").slice(0, -1);
  const shared = (file: string): number => {
    const own = file.split("/", folders.length);
    const apart = folders.findIndex((name, at) => name !== own[at]);
    return 1 + (apart < 0 ? folders.length : apart);
  };
  const most = max(runFiles, shared);
  return (file) => (shared(file) === most ? most : 0);
}
