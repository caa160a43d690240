import { type Skim, skimmer } from "../../engine/skim.ts";
import type { Condition } from "../../query/grammar/condition.ts";
import { type Matcher, matcherOf, Searched } from "../../query/match/match.ts";
import { conversationFrom } from "../blocks.ts";
import type { StoredRecord } from "../database.ts";

/** Some records of one block. It holds all that is needed, since the store may be out of a worker's reach. */
export interface ScanOrder {
  /** Each reads the transcript alone. */
  parts: Condition[];
  source: Blob;
  records: StoredRecord[];
  /** By record: its id and task id, a line each. */
  ids: string[];
}

let last: { key: string; wanted: { skim: Skim; matcher: Matcher }[] } | undefined;

/** For each record, a bit for each part that it meets. */
export async function scan({ parts, source, records, ids }: ScanOrder): Promise<number[]> {
  const key = JSON.stringify(parts);
  if (last?.key !== key)
    last = { key, wanted: parts.map((part) => ({ skim: skimmer(part), matcher: matcherOf(part) })) };
  const { wanted } = last;
  const bytes = new Uint8Array(await source.arrayBuffer());
  const decoder = new TextDecoder();
  const met: number[] = [];
  for (const [at, record] of records.entries()) {
    const text = decoder.decode(bytes.subarray(record.start, record.end));
    const own = ids[at] ?? "";
    let [bits, run]: [number, Searched?] = [0];
    for (const [bit, { skim, matcher }] of wanted.entries()) {
      let holds = skim(text, record.format, own);
      if (holds === undefined) {
        run ??= new Searched((await conversationFrom(record, text)).messages, own);
        holds = matcher.test(run);
      }
      bits |= Number(holds) << bit;
    }
    met.push(bits);
  }
  return met;
}
