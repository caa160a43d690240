import type { ConversationEvent } from "../events.ts";
import { type Fields, fieldsOf } from "../fields.ts";
import { type Joined, joinedSchema, withScore } from "./scores.ts";

/** A score that depends on other records is stored round its own, so that this still stands alone. */
export function rescored(event: ConversationEvent, { score, metadata, checks }: Joined): ConversationEvent {
  const change = { score, metadata, checks };
  const text = `{"turnscope_rescored":${JSON.stringify(change)},"record":${event.source.text}}`;
  return { ...event, conversation: withScore(event.conversation, change), source: { ...event.source, text } };
}

/** A stored record's own fields, and the changes round it, innermost first. */
export function unwrapped(stored: Fields): { record: Fields; changes: Joined[] } {
  const change = "turnscope_rescored" in stored ? joinedSchema.safeParse(stored.turnscope_rescored).data : undefined;
  if (!change) return { record: stored, changes: [] };
  const { record, changes } = unwrapped(fieldsOf(stored.record));
  return { record, changes: [...changes, change] };
}
