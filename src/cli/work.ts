import { open } from "node:fs/promises";
import { analyse } from "../analysis/analyse.ts";
import { type Claim, type Range, type RangeNotes, readRange } from "../formats/parallel/range.ts";
import { type Seen, seenOf } from "../formats/settle.ts";
import { annotate } from "../index.ts";
import { analysedDigestOf } from "../query/digest.ts";
import type { Digest } from "../query/table/columns.ts";
import type { PackedDigests } from "../query/table/packed.ts";
import { packDigests } from "../query/table/packed.ts";
import { type Annotated, toAnnotated } from "../share/annotated.ts";
import { exampleCandidates } from "../share/html/example-rows.ts";
import { type Conversation, withoutLog } from "../transcript/conversation.ts";
import type { FigureOptions, ReadingOptions } from "./options.ts";
import { rowsOf } from "./rows.ts";

export interface Example {
  digest: Digest;
  line: Annotated;
}

export interface Digested {
  digests: PackedDigests;
  /** Where they were asked for: the conversations that a report might show. */
  examples: Example[];
}

export type DigestedRange = Digested & RangeNotes & { seen: Seen[] };

export type DigestOptions = FigureOptions & { examples: boolean };

/** What the commands hand to their threads. */
export const work = {
  async annotate(conversations: Conversation[], options: ReadingOptions): Promise<string> {
    const { textOnly, growthRatio, growthCharacters, minConfidence } = options;
    const given = { textOnly, thresholds: { growthRatio, growthCharacters, minConfidence } };
    return conversations.map((conversation) => JSON.stringify(annotate(conversation, given))).join("\n");
  },

  async digest(read: Conversation[], options: DigestOptions): Promise<Digested> {
    const conversations = options.textOnly ? read.map(withoutLog) : read;
    const digests = conversations.map((conversation) => analysedDigestOf(conversation, options));
    const packed = packDigests(digests);
    const candidates = options.examples ? exampleCandidates(rowsOf({ blocks: [packed] }, options).rows) : [];
    const examples = [...new Set(candidates.map(({ key }) => digests.findIndex((one) => one.key === key)))].flatMap(
      (at) => {
        const [conversation, digest] = [conversations[at], digests[at]];
        return conversation && digest
          ? { digest, line: toAnnotated(conversation, analyse(conversation, options)) }
          : [];
      },
    );
    return { digests: packed, examples };
  },

  async digestRange(range: Range, options: DigestOptions, claim: Claim): Promise<DigestedRange | null> {
    const read = await readRange((start, end) => bytesOf(range.file, start, end), range, options.mapping ?? [], claim);
    if (!read) return null;
    const { records, ...notes } = read;
    return {
      ...notes,
      seen: await Promise.all(records.map(({ conversation }) => seenOf(conversation))),
      ...(await work.digest(
        records.map(({ conversation }) => conversation),
        options,
      )),
    };
  },
};

export type Work = typeof work;

async function bytesOf(path: string, start: number, end: number): Promise<Uint8Array> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(end - start), 0, end - start, start);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}
