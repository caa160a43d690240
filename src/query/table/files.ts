import { range } from "d3-array";
import { isFraction, numberOf, snapped } from "../../transcript/values.ts";
import type { Digest } from "./columns.ts";
import type { PackedDigests } from "./packed.ts";
import { columnsOf } from "./packed.ts";

type Source = Pick<Digest, "file" | "readFrom">;

const sources = new WeakMap<PackedDigests, Source[]>();

/** The rows of a file stand together, so only those where the file changes are given. */
function sourcesOf(blocks: PackedDigests[]): Source[] {
  return blocks.flatMap((block) => {
    const { file, readFrom } = columnsOf(block);
    const own =
      sources.get(block) ??
      range(block.count)
        .filter((at) => at === 0 || file(at) !== file(at - 1) || readFrom(at) !== readFrom(at - 1))
        .map((at) => ({ file: file(at), readFrom: readFrom(at) }));
    sources.set(block, own);
    return own;
  });
}

/** Annotated files remember the name of their source, and two sources can have had one name. Gives such names. */
export function ambiguousFiles(blocks: PackedDigests[]): Set<string> {
  const holders = new Map<string, string | undefined>();
  const ambiguous = new Set<string>();
  for (const { file, readFrom } of sourcesOf(blocks)) {
    if (!holders.has(file)) holders.set(file, readFrom);
    else if (holders.get(file) !== readFrom) ambiguous.add(file);
  }
  return ambiguous;
}

export function fileName(file: string, readFrom: string | undefined, ambiguous: Set<string>): string {
  return readFrom !== undefined && ambiguous.has(file) ? `${file} in ${readFrom}` : file;
}

const offScale = new WeakMap<PackedDigests, { field: string; isOff: boolean }>();

/** Whether a field holds a number outside 0 to 1. Its 1 may then be the worst mark, and must not pass for a perfect score. */
export function isOffScale(block: PackedDigests, field: string): boolean {
  const known = offScale.get(block);
  if (known?.field === field) return known.isOff;
  const { start, items } = columnsOf(block).metadata.stored;
  const isOff = range(start(block.count)).some(
    (item) => items.parts.name(item) === field && !isFraction(snapped(numberOf(items.parts.value(item)) ?? 0)),
  );
  offScale.set(block, { field, isOff });
  return isOff;
}

/** As rows and settings name them. */
export function fileNames(blocks: PackedDigests[]): Set<string> {
  const ambiguous = ambiguousFiles(blocks);
  return new Set(Array.from(sourcesOf(blocks), ({ file, readFrom }) => fileName(file, readFrom, ambiguous)));
}
