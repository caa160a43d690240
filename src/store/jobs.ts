import type { Watch } from "../engine/watch/feed.ts";
import type { Mapping } from "../formats/mapping/mapping.ts";
import { backUp } from "./backup/back-up.ts";
import { restore } from "./backup/restore.ts";
import { type BlockPool, localPool } from "./block-pool.ts";
import type { Database } from "./database.ts";
import { chunksOf } from "./files.ts";
import { importFiles } from "./import.ts";
import { holding, inTurn } from "./locks.ts";
import type { FileReport, ImportFile, ImportRequest, ImportResult, Progress } from "./model.ts";
import { reanalyse } from "./reanalyse.ts";
import { remap, type StoredFile, storedFile } from "./remap.ts";
import { setScale } from "./scales.ts";
import { acceptJoin, joinScores, undoJoin } from "./scores.ts";
import { feedAt } from "./watch/feed.ts";
import type { WatchStatus } from "./watch/follower.ts";

/** The long jobs. The page starts one with `runJob`. */
export function jobsOn(db: Database, pool: BlockPool = localPool(db)) {
  return {
    importFiles: (request: ImportRequest, onProgress: (progress: Progress) => void): Promise<ImportResult> =>
      importFiles(db, request, onProgress, pool),
    /** Starts the pool's workers ahead of a job. Each takes one call, since a call goes to the least busy. */
    async warmUp(files: ImportFile[], workers: number): Promise<void> {
      pool.grow(workers);
      await Promise.all(Array.from({ length: workers }, () => pool.run((work) => work.warmUp(files))));
    },
    /** Every open tab asks for this at once. The first does the work, and the others find none left. */
    reanalyse: (onProgress: (progress: Progress) => void): Promise<void> =>
      holding("turnscope.reanalysis", () => reanalyse(db, onProgress, pool)),
    joinScores: (file: ImportFile, dataset: string): Promise<FileReport[]> =>
      inTurn(() => joinScores(db, [file], dataset, { asked: "any runs" })),
    acceptJoin: (dataset: string, file: string): Promise<void> => inTurn(() => acceptJoin(db, dataset, file)),
    undoJoin: (dataset: string, file: string): Promise<void> => inTurn(() => undoJoin(db, dataset, file)),
    setScale: (dataset: string, files: string[], scale: string): Promise<number> =>
      inTurn(() => setScale(db, dataset, files, scale)),
    storedFile: (dataset: string, file: string): Promise<StoredFile> => storedFile(db, dataset, file),
    remap: (dataset: string, file: string, mapping: Mapping): Promise<void> =>
      inTurn(() => remap(db, dataset, file, mapping)),
    async follow(base: string, watch: Watch, onStatus: (status: WatchStatus) => void): Promise<never> {
      const { Follower } = await import("./watch/follower.ts");
      return new Follower(db, pool, feedAt(base), watch).follow(onStatus);
    },
    backUp: (): Promise<Blob> => backUp(db),
    restore: ({ name, blob }: ImportFile): ReturnType<typeof restore> =>
      inTurn(() => restore(db, name, chunksOf(blob), pool)),
  };
}

export type Jobs = ReturnType<typeof jobsOn>;
