import { proxy } from "comlink";
import { rollups, sort, sum } from "d3-array";
import { useEffect } from "react";
import { useLocation } from "react-router";
import { create } from "zustand";
import type { Mapping } from "../../formats/mapping/mapping.ts";
import { ask, runJob } from "../../store/client.ts";
import { closureOf, connection, untilClosed } from "../../store/connection.ts";
import { withBytes } from "../../store/files.ts";
import { holding, inTurn } from "../../store/locks.ts";
import type {
  FileReport,
  ImportEstimate,
  ImportFile,
  ImportRequest,
  ImportResult,
  Progress,
} from "../../store/model.ts";
import { randomId } from "../../store/watched.ts";
import { importChecks, isChecksFile } from "../checks/import.ts";
import { describeFailure, showNotice } from "./notices.ts";
import { announceChange, redraw, redrawingNowAndThen, useCatalogue } from "./queries.ts";
import { isBackup, restoreBackup } from "./restoring.ts";
import { useView } from "./view.ts";

export interface ImportOrder {
  /** Of the dataset. By default it is taken from the files. */
  name?: string;
  files(signal: AbortSignal): Promise<ImportFile[]> | ImportFile[];
  keepCopies?: boolean;
  /** The dataset that these files gave before. */
  replaces?: string;
  /** Where the command watches these files: their `source`. */
  watched?: string;
  /** Where to go afterwards, in place of the overview. */
  destination?: string | ((dataset: string) => string);
}

export interface MappingRequest {
  file: ImportFile;
  /** The file's own name, or that of a file inside it. */
  name: string;
  /** What it is read by now, where it is stored. */
  current?: Mapping;
  onSaved(mapping: Mapping): void;
}

interface ImportState {
  mapping: MappingRequest | null;
  running: { name: string; progress: Progress; cancel(): void } | null;
  /** The datasets for the shell to go to, once the import's own has something to show. */
  toShow: {
    own: string | undefined;
    ids: (string | undefined)[];
    destination: ImportOrder["destination"];
    /** It takes the place, in the history, of what was shown while the import ran. */
    replace?: boolean;
  } | null;
  /** The dataset of the last import that was cancelled or failed. */
  abandoned: string | null;
  /** Of the import under way, where its input can be sampled. */
  estimate: ImportEstimate | "pending" | null;
}

export const useImport = create<ImportState>(() => ({
  mapping: null,
  running: null,
  toShow: null,
  abandoned: null,
  estimate: null,
}));

/** The datasets that this tab has known. An id in the address that is not among them may be one that is yet to come. */
const known = new Set<string>();

/** A filter on a dataset that was deleted, or whose import was given up, would hide all the others. */
export function useForgetGone(): void {
  const abandoned = useImport((state) => state.abandoned);
  const datasets = useCatalogue().data?.datasets;
  const { scope, update } = useView();
  const { pathname } = useLocation();
  useEffect(() => {
    for (const { id } of datasets ?? []) known.add(id);
    const isGone = (id: string): boolean =>
      id === abandoned || (known.has(id) && !datasets?.some((one) => one.id === id));
    const { dataset = [], "-dataset": excluded = [] } = scope.filter;
    if (![...dataset, ...excluded].some(isGone)) return;
    // While another screen is on its way, an update would lead back to this one.
    if ((location.hash.slice(1).split("?")[0] || "/") !== pathname) return;
    const left = (ids: string[]): string[] => ids.filter((id) => !isGone(id));
    update({ filter: { ...scope.filter, dataset: left(dataset), "-dataset": left(excluded) } }, true);
  }, [abandoned, datasets, scope, update, pathname]);
}

const PROGRESS_MS = 200;
/** An import is shown as it goes once it has run this long, and is set to take as long again. */
const SHOWN_AFTER_MS = 400;
/** Less than this is a block or two, with nothing to show between its start and its end. */
const FEWEST_SHOWN = 300;

const MOST_HELD_BYTES = 64 << 20;

let queue: Promise<void> = Promise.resolve();

/** Imports run one after another, so that the second of two equal drops sees the first. */
export function startImport(order: ImportOrder): Promise<void> {
  queue = queue.then(() => run(order));
  return queue;
}

async function run(order: ImportOrder): Promise<void> {
  const id = randomId();
  const controller = new AbortController();
  const { signal } = controller;
  const show = (name: string, progress: Progress = { done: 0, conversations: 0 }): void => {
    if (!signal.aborted) useImport.setState({ running: { name, progress, cancel: () => controller.abort() } });
  };
  const { worker } = connection();
  const stopped = AbortSignal.any([signal, untilClosed(worker)]);
  const hasActed = watchUser(signal);
  showNotice(null);
  show(order.name ?? "files");
  try {
    const given = await order.files(signal);
    if (given.length === 0) throw new Error("There were no files to read.");
    const { files, checks, backups } = await sorted(given, signal);
    for (const file of checks) if (!(await importChecks(file))) return;
    for (const backup of backups) {
      show(backup.name);
      // A restore is not cancelled half-way, and the report of the other files would hide its failure.
      if (!(await restoreBackup(backup))) return;
    }
    if (files.length === 0) return;
    const name = order.name ?? nameFor(files);
    show(name);
    const { keepCopies = false, replaces, watched } = order;
    const request = { id, name, files, keepCopies, replaces, watched };
    const began = performance.now();
    let live: Promise<() => void> | undefined;
    let shownAt = -Infinity;
    const onProgress = ({ estimate, ...progress }: Progress): void => {
      if (signal.aborted) return;
      if (estimate !== undefined && !replaces) useImport.setState({ estimate });
      // Each step would otherwise draw a frame.
      if (performance.now() - shownAt > PROGRESS_MS) {
        shownAt = performance.now();
        show(name, progress);
      }
      const isSlow =
        performance.now() - began > SHOWN_AFTER_MS && progress.conversations >= FEWEST_SHOWN && progress.done <= 0.5;
      if (!replaces && (estimate || isSlow)) live ??= showWhileImporting(id, order);
      // If the workspace cannot be asked, the import fails too, and says so.
      if (progress.conversations > 0)
        live?.then(
          (follow) => follow(),
          () => {},
        );
    };
    const result = await inTurn(() => importWhole(request, onProgress, stopped), {
      signal: stopped,
      onWait: () => show(`${name}: waiting for the import in another tab to end`),
    });
    await announceChange();
    showResult(order, files.map(withoutBytes), result);
    const ids = [result.dataset?.id, ...result.files.map((file) => file.copyOf?.dataset), ...(result.foundIn ?? [])];
    // A long import opens before its scores are known. Someone who has only waited is then taken to what suits it.
    if (!live || !result.dataset || !hasActed()) {
      const { destination } = order;
      useImport.setState({ toShow: { own: result.dataset?.id, ids, destination, replace: live !== undefined } });
    }
  } catch (error) {
    useImport.setState({ toShow: null, abandoned: id });
    void redraw();
    const cause = signal.aborted
      ? "Import cancelled."
      : `The import failed. ${describeFailure(closureOf(worker) ?? error)}`;
    // If the workspace went down too, the notice of that says what became of earlier data.
    const outcome = worker.ended.aborted ? "Nothing was added." : "Nothing was added, and earlier data is unchanged.";
    showNotice({ kind: signal.aborted ? "info" : "error", text: `${cause} ${outcome}` });
  } finally {
    // Also silences progress that was still on its way.
    controller.abort();
    useImport.setState({ running: null, estimate: null });
  }
}

/** Tells whether the user has clicked, typed, scrolled or gone back, from now until the signal. */
function watchUser(signal: AbortSignal): () => boolean {
  let hasActed = false;
  for (const type of ["pointerdown", "click", "keydown", "wheel", "popstate"])
    addEventListener(type, () => (hasActed = true), { signal, capture: true, passive: true });
  return () => hasActed;
}

/** Tells transcripts from the rest. The bytes that this reads go on to the import, so that it need not read them again. */
async function sorted(
  given: ImportFile[],
  signal: AbortSignal,
): Promise<Record<"files" | "checks" | "backups", ImportFile[]>> {
  const [files, checks, backups]: [ImportFile[], ImportFile[], ImportFile[]] = [[], [], []];
  let held = 0;
  for await (const file of withBytes(given)) {
    signal.throwIfAborted();
    held += file.bytes?.length ?? 0;
    const own = (await isBackup(file)) ? backups : (await isChecksFile(file)) ? checks : files;
    own.push(held > MOST_HELD_BYTES ? withoutBytes(file) : file);
  }
  return { files, checks, backups };
}

function withoutBytes({ bytes: _, ...file }: ImportFile): ImportFile {
  return file;
}

async function showWhileImporting(id: string, { destination }: ImportOrder): Promise<() => void> {
  await ask((workspace) => workspace.showWhileImporting(id));
  useImport.setState({ toShow: { own: id, ids: [id], destination } });
  await redraw();
  return redrawingNowAndThen();
}

/** Whether a file was left out whole, for its bytes or for its conversations. */
export function isHereAlready(file: FileReport | undefined): boolean {
  return Boolean(file?.copyOf ?? (file?.merged && file.conversations === 0));
}

function showResult(order: ImportOrder, files: ImportFile[], result: ImportResult): void {
  const copies = files.filter((_, at) => isHereAlready(result.files[at]));
  const map = (name: string): void => {
    const at = result.files.findIndex((report) => `${name}/`.startsWith(`${report.name}/`));
    const [file, report] = [files[at], result.files[at]];
    // Everything is read again, so that what a guess gave is not counted beside what the mapping gives.
    const onSaved = (): unknown =>
      startImport({ ...order, files: () => files, replaces: result.dataset?.id ?? order.replaces });
    if (file && report) useImport.setState({ mapping: { file: { ...file, name: report.name }, name, onSaved } });
  };
  showNotice({
    kind: "import",
    result,
    map,
    again: () => startImport({ name: order.name, files: () => copies, keepCopies: true }),
  });
}

async function importWhole(
  request: ImportRequest,
  onProgress: (progress: Progress) => void,
  signal: AbortSignal,
): Promise<ImportResult> {
  onProgress({ done: 0, conversations: 0 });
  try {
    return await runJob((jobs) => jobs.importFiles(request, proxy(onProgress)), signal);
  } catch (error) {
    // A worker that was ended could not tidy up, and may write until its lock goes. If this fails, the next visit tidies.
    const ended = await holding(request.id, () => ask((workspace) => workspace.abandonImport(request.id))).catch(
      () => null,
    );
    if (ended) return ended;
    throw error;
  }
}

/** After the largest file or folder. */
function nameFor(files: ImportFile[]): string {
  const sizes = rollups(
    files,
    (own) => sum(own, ({ blob }) => blob.size),
    ({ name }) => name.split("/")[0] ?? name,
  );
  const [first = "", ...others] = sort(sizes, ([, size]) => -size).map(([name]) => name);
  return others.length > 0 ? `${first} and ${others.length} more` : first;
}

export function importText(text: string): Promise<void> {
  return startImport({ name: "Pasted text", files: () => [{ name: "Pasted text", blob: new Blob([text]) }] });
}
