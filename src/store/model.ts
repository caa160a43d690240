import type { Thresholds } from "../analysis/thresholds.ts";
import type { Problem } from "../formats/problem.ts";
import type { Filter } from "../query/filter.ts";
import type { Order } from "../query/order.ts";
import type { Settings } from "../query/settings.ts";
import type { EstimatedOverview } from "../stats/estimate/overview.ts";
import type { Cursor } from "./watch/cursor.ts";

/** What made a digest. */
export interface Stamp {
  version: number;
  /** Null on a dataset whose digests are part-way through being made again. */
  thresholds: Thresholds | null;
  /** The version of each kind that was run. */
  kinds?: Record<string, number>;
}

/** The files of one import. */
export interface Dataset {
  id: string;
  name: string;
  importedAt: number;
  /** Only the tab that is importing it shows a dataset before it is ready, so an import is kept whole or not at all. */
  state: "importing" | "ready";
  stamp: Stamp;
  /** Counts the changes to its records, which is how an analysis under way learns of one. */
  edits?: number;
  /** Where it follows files that the command watches: their `source`. */
  watched?: string;
  /** Rises whenever watching changes its blocks. */
  revision?: number;
  conversations: number;
  instructions: number;
  synthetic: number;
}

export interface FileReport {
  name: string;
  size: number;
  /** A hash of its bytes. Empty where nothing was taken from the file. */
  fingerprint: string;
  formats: string[];
  conversations: number;
  instructions: number;
  /** How many of its conversations are left out of `conversations`, because another file repeats or continues them. */
  merged?: number;
  /** Where it is a file of scores: what they were joined to, and how many more await the user's approval. */
  scored?: { dataset: string; conversations: number; held?: number };
  /** Where it was read by a mapping, guessed or saved: its name, or that of the file inside it. */
  mapped?: string;
  problems: Problem[];
  /** Set where the file was left out because these bytes are already stored. */
  copyOf?: { dataset: string; file: string };
}

/** The report of a file, or of the archive that holds it. */
export function reportOf(byName: Map<string, FileReport>, file: string): FileReport | undefined {
  return byName.get(file) ?? (file.includes("/") ? reportOf(byName, file.slice(0, file.lastIndexOf("/"))) : undefined);
}

export interface Preferences {
  settings: Settings;
  thresholds: Thresholds;
}

export type PreferencesChange = { [Part in keyof Preferences]?: Partial<Preferences[Part]> };

export interface ImportFile {
  name: string;
  blob: Blob;
  /** Of a small file that has been read already. */
  bytes?: Uint8Array;
  /** Where it is watched: how far these bytes go. */
  cursor?: Cursor;
}

export interface ImportRequest {
  id: string;
  name: string;
  files: ImportFile[];
  keepCopies: boolean;
  /** A dataset of the same files, which goes once this one is whole. */
  replaces?: string;
  watched?: string;
}

/** What became of the conversations that came more than once. */
export interface Settlement {
  /** Counted once. */
  repeated: number;
  /** Replaced by a later, longer state. */
  grown: number;
  /** The files that the repeated ones have left, and those under which they count. */
  from: string[];
  into: string[];
}

export interface ImportResult extends Partial<Settlement> {
  /** The datasets that hold those of its conversations that were here already. */
  foundIn?: string[];
  /** Null where nothing could be taken, and so nothing was stored. */
  dataset: Dataset | null;
  files: FileReport[];
}

export interface Progress {
  /** 0 to 1. */
  done: number;
  conversations: number;
  /** Given only when it changes. Null says that the input cannot be sampled after all. */
  estimate?: ImportEstimate | "pending" | null;
}

/** The figures that an import is expected to end with. It is only ever shown, and never stored. */
export interface ImportEstimate {
  /** How many conversations it counts exactly, and how many stand for the rest. */
  read: number;
  sampled: number;
  overview: EstimatedOverview;
}

/** The filter and search that every screen applies. */
export interface Scope {
  filter: Filter;
  /** Words and phrases, as the search box writes them. */
  search: string;
}

/** The dataset in a scope of which only a part has been imported yet. */
export function importingIn(datasets: Dataset[], { filter: { dataset = [] } }: Scope): Dataset | undefined {
  return datasets.find(({ id, state }) => state === "importing" && (dataset.length === 0 || dataset.includes(id)));
}

/** A scope, narrowed to the conversations behind one mark of a chart, in order. */
export interface Listing extends Scope {
  pick: Filter;
  order: Order;
}

/** Where a source record is stored. */
export interface Address {
  dataset: string;
  block: number;
  position: number;
}
