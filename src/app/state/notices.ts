import { create } from "zustand";
import type { ImportResult } from "../../store/model.ts";

export type Notice =
  | { kind: "info" | "error"; text: string; details?: string[]; action?: { label: string; run(): unknown } }
  | {
      kind: "import";
      result: ImportResult;
      again?(): void;
      /** Opens the mapping dialog for a file of the import. */
      map?(name: string): void;
    };

/** The one message under the header. A new one takes its place. */
export const useNotice = create<{ notice: Notice | null }>(() => ({ notice: null }));

export function showNotice(notice: Notice | null): void {
  useNotice.setState({ notice });
}

/** Matched against name and message together, since Dexie reports a failed commit as an AbortError that quotes its cause. */
const STORAGE_FAULTS: [RegExp, string][] = [
  [/QuotaExceeded|FILE_ERROR_NO_SPACE/, "The browser's storage is full. Delete a dataset, or free some disk space."],
  [
    /Failed to write blobs|Error preparing Blob/,
    "The browser could not write to its storage, which may be full. Delete a dataset, or free some disk space.",
  ],
  [/DatabaseClosed/, "The browser closed Turnscope's storage."],
];

export function describeFailure(error: unknown): string {
  const text = error instanceof Error ? `${error.name} ${error.message}` : String(error);
  const [, known] = STORAGE_FAULTS.find(([pattern]) => pattern.test(text)) ?? [];
  return known ?? (error instanceof Error ? error.message : text);
}
