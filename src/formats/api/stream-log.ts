// Streams of OpenAI's API and its kin: https://platform.openai.com/docs/api-reference/chat-streaming

import { type Fields, fieldsOf, labelOf } from "../fields.ts";
import type { Format, Piece } from "../format.ts";
import { readCall } from "./call.ts";
import { isChatChunk } from "./streams.ts";

const EVENT = /^(message_(start|delta|stop)$|content_block_|response\.)/;

/** A streamed response saved with an event on each line. */
export const streamLog: Format = {
  id: "api-stream",
  name: "Streamed responses",
  matches: (record) => isChatChunk(record) || (typeof record.type === "string" && EVENT.test(record.type)),
  gather: {
    scope: "file",
    claimsFile: true,
    assemble(pieces, report) {
      const streams = new Map<string | Piece, Piece[]>();
      let open: string | Piece | undefined;
      for (const piece of pieces) {
        const event = fieldsOf(piece.value);
        open = isChatChunk(event) ? (labelOf(event.id) ?? open ?? piece) : opensStream(event) ? piece : open;
        if (open === undefined || !(event.type || event.choices || event.error)) {
          report("skipped", piece, "not part of a streamed response");
        } else if (!streams.get(open)?.push(piece)) streams.set(open, [piece]);
      }
      return [...streams.values()].map((own) => ({ record: { chunks: own.map(({ value }) => value) }, pieces: own }));
    },
  },
  read: readCall,
};

function opensStream({ type }: Fields): boolean {
  return type === "message_start" || type === "response.created";
}
