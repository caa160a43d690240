import { z } from "zod";
import { ROLES } from "../../transcript/conversation.ts";
import { endsOf, SCALE_RULE } from "../scoring/scale.ts";

const path = z.string().min(1).optional();

/** Where a record keeps each part of a conversation. A path is field names joined by dots. */
export const mappingSchema = z.strictObject({
  /** It is used for records that have all these fields. */
  when: z.array(z.string()).optional(),
  /** The list of records, where the file wraps them in an object. The other paths start at each of them. */
  records: path,
  /** The list of messages or exchanges. Without it, each record is itself one message or one exchange. */
  messages: path,
  /** Inside a message. */
  role: path,
  text: path,
  /** Inside an exchange. */
  prompt: path,
  reply: path,
  /** The messages before a record's own exchange. */
  history: path,
  /** Orders the records of one conversation. */
  order: path,
  id: path,
  score: path,
  /** The worst score and the best, as in `1..5`. */
  scale: z
    .string()
    .refine((text) => endsOf(text) !== null, SCALE_RULE)
    .optional(),
  model: path,
  task: path,
  taskId: path,
  condition: path,
  /** By the name in the file. */
  roles: z.record(z.string(), z.enum(ROLES)).optional(),
});

export type Mapping = z.infer<typeof mappingSchema>;

export type PathName = Exclude<keyof Mapping, "when" | "roles" | "scale">;
