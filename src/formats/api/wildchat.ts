// Ai2's WildChat, and LMSYS-Chat: https://huggingface.co/datasets/allenai/WildChat-1M

import { labelOf } from "../fields.ts";
import type { Format } from "../format.ts";
import { readRunFields } from "../run-fields.ts";
import { isMessageList } from "./bodies.ts";
import { readRequest } from "./request.ts";

/** Each record is a whole conversation, so records that share an id are never joined. */
export const wildChat: Format = {
  id: "wildchat",
  name: "WildChat or LMSYS-Chat",
  matches: (record) =>
    ("conversation_hash" in record || "openai_moderation" in record) && isMessageList(record.conversation),
  read(record, warn) {
    const run = readRunFields(record, ["conversation", "conversation_hash", "header", "hashed_ip"], warn);
    return { ...run, id: run.id ?? labelOf(record.conversation_hash), messages: readRequest(record) };
  },
};
