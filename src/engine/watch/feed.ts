/** What the command tells the page that it watches. */
export interface Watch {
  /** Equal whenever the same paths are watched, so that their dataset goes on. */
  source: string;
  name: string;
  /** Whether the command also receives spans. */
  collects: boolean;
}

export interface WatchedFile {
  name: string;
  /** Stays with a file that is renamed. */
  inode: string;
  size: number;
  modified: number;
}

export interface Listing {
  revision: number;
  files: WatchedFile[];
}

/** The bytes of a file that one answer holds. */
export interface Extent extends WatchedFile {
  /** Zero where the bytes read before have changed. */
  start: number;
  /** In JSONL, the end of a whole line. */
  end: number;
  /** A hash by which the bytes before `end` are known again. */
  check: string;
  isLines: boolean;
  /** Whole lines were held back, to keep the answer small. */
  hasMore: boolean;
}

export interface Wanted {
  after?: Pick<Extent, "end" | "check">;
  /** Asks for a few megabytes of JSONL at most. */
  inSteps?: boolean;
  /** Asks instead for the lines that end at `after`, about this many bytes of them. */
  back?: number;
}

export const EXTENT_HEADER = "Turnscope-Extent";
