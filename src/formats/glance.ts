import { documentsOf, type Input } from "./containers/documents.ts";
import type { RecordEvent } from "./events.ts";
import { type Foreign, MAX_FOREIGN_START, settleForeign } from "./foreign.ts";
import type { Format } from "./format.ts";
import type { Mapping } from "./mapping/mapping.ts";
import { type Problem, UnreadableFile } from "./problem.ts";
import { readRecords } from "./records.ts";
import { isInSessionStore } from "./side-files.ts";

type First = { name: string; event: RecordEvent | Foreign };

/** What the first record of a file is, or of each file inside it, without reading on. */
async function* firstRecords(input: Input, mappings: Mapping[] = []): AsyncGenerator<First> {
  try {
    for await (const document of documentsOf(input)) {
      let first: First | undefined;
      let left = MAX_FOREIGN_START;
      for await (const event of readRecords(document, mappings)) {
        if (event.kind === "foreign" && event.warning) continue;
        if (!first || !("cause" in event)) first = { name: document.name, event };
        // Runs that crashed look like rows of scores, and may open a file of transcripts.
        if (!isScoreRow(first) || --left === 0) break;
      }
      if (first) yield first;
    }
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
  }
}

/** Null where an import would take anything from a file: conversations, a part of one, instructions or scores. */
export async function whyNotImported(input: Input): Promise<Problem[] | null> {
  const problems: Problem[] = [];
  if (isInSessionStore(input.name)) return problems;
  try {
    for await (const document of documentsOf(input)) {
      for await (const event of settleForeign(document.name, readRecords(document, []), () => {})) {
        if (!("cause" in event) || event.remedy === "scores") return null;
        problems.push(event);
      }
    }
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    problems.push({ kind: "unreadable", file: input.name, line: null, cause: error.message });
  }
  return problems;
}

/** A file's format, where its conversations may have parts in other files. */
export async function joinedFormatOf(input: Input): Promise<Format | undefined> {
  for await (const { event } of firstRecords(input)) {
    return event.kind === "piece" && event.format.gather?.scope === "import" ? event.format : undefined;
  }
  return undefined;
}

/** Whether a file holds scores, or an archive nothing else. */
export async function opensWithScores(input: Input, mappings: Mapping[] = []): Promise<boolean> {
  let isScores = false;
  for await (const first of firstRecords(input, mappings)) {
    isScores = isScoreRow(first);
    if (!isScores) break;
  }
  return isScores;
}

export async function scoreFilesIn(
  archive: Input,
  mappings: Mapping[],
): Promise<{ names: Set<string>; others: string[] }> {
  const found = { names: new Set<string>(), others: [] as string[] };
  for await (const first of firstRecords(archive, mappings)) {
    if (isScoreRow(first)) found.names.add(first.name);
    else found.others.push(first.name);
  }
  return found;
}

function isScoreRow({ event }: First): boolean {
  return event.kind === "foreign" && event.remedy === "scores";
}
