import { ANNOTATED_VERSION } from "../../formats/annotated.ts";
import type { Draft } from "../../formats/format.ts";
import { completeDraft, contentHash, loadHasher } from "../../formats/identity.ts";
import type { Conversation } from "../../transcript/conversation.ts";
import type { Usage } from "./endpoint.ts";
import type { RunEnd } from "./runner.ts";

/** A finished conversation. As JSON it is a line of `annotate` without findings, so the ordinary readers take it. */
export interface RunRecord extends Conversation {
  turnscope: number;
  turns: [];
}

export interface Progress {
  total: number;
  /** The conversations finished so far, including those from before a resume. */
  finished: number;
  /** Not saved, so a resumed run tries them again. */
  failed: { id: string; cause: string }[];
  /** The tokens spent so far, including those from before a resume. */
  spent: Usage;
}

/** `remaining` is 0 and `failed` is empty once an experiment is complete. */
export type ExperimentEnd = RunEnd & Progress;

/** What an experiment needs of the page or the command that runs it. */
export interface Host {
  /** Empty for the scripted model, and for a server that needs none. */
  apiKey: string;
  /** The `file` of each record. */
  name: string;
  /** The ids of the records saved so far. */
  finished: ReadonlySet<string>;
  /** What `recordSpending` was last given. */
  spent: Usage;
  /** A saved record, for a run that builds on it. */
  load(id: string): Promise<Pick<Conversation, "messages" | "metadata" | "score"> | null>;
  save(record: RunRecord): Promise<void>;
  /**
   * Stores the total so far, in which each call under way counts for the most that it could use. A call waits for
   * this, so the budget holds after a kill. It is never called twice at once, nor for the scripted model.
   */
  recordSpending(spent: Usage): Promise<void>;
  /** Asked before each conversation. Those under way are finished. */
  paused?(): boolean | Promise<boolean>;
  onProgress?(progress: Progress): void;
}

export async function recordOf(draft: Draft, file: string): Promise<RunRecord> {
  const hasher = await loadHasher();
  return { turnscope: ANNOTATED_VERSION, ...completeDraft(draft, contentHash(draft, hasher), file, hasher), turns: [] };
}
