import { type Needle, needleOf, skim } from "../../engine/skim.ts";
import { type Phrase, phrasesOf } from "../../query/grammar/print.ts";
import { phraseFinder } from "../../query/text.ts";
import { conversationFrom } from "../blocks.ts";
import type { StoredRecord } from "../database.ts";

/** Some records of one block. It holds all that is needed, since the store may be out of a worker's reach. */
export interface ScanOrder {
  search: string;
  source: Blob;
  records: StoredRecord[];
  /** By record: its id and task id, a line each. */
  ids: string[];
}

type Wanted = Needle & Phrase;

let last: { search: string; wanted: Wanted[] } | undefined;

/** For each record, whether it passes the search. */
export async function scan({ search, source, records, ids }: ScanOrder): Promise<boolean[]> {
  if (last?.search !== search) {
    last = { search, wanted: phrasesOf(search).map((phrase) => ({ ...needleOf(phrase.text), ...phrase })) };
  }
  const { wanted } = last;
  const bytes = new Uint8Array(await source.arrayBuffer());
  const decoder = new TextDecoder();
  const passed: boolean[] = [];
  for (const [at, record] of records.entries()) {
    const text = decoder.decode(bytes.subarray(record.start, record.end));
    const unsure: Wanted[] = [];
    const fails = wanted.some((one) => {
      const holds = one.inText.test(ids[at] ?? "") || skim(text, record.format, one);
      if (holds === undefined) unsure.push(one);
      return holds === one.negated;
    });
    passed.push(!fails && (unsure.length === 0 || (await passesWhenRead(record, text, unsure))));
  }
  return passed;
}

async function passesWhenRead(record: StoredRecord, text: string, wanted: Wanted[]): Promise<boolean> {
  const found = phraseFinder(wanted.map((one) => one.text))(await conversationFrom(record, text));
  return wanted.every((one) => found.includes(one.text) !== one.negated);
}
