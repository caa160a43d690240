import type { Message } from "../../../transcript/conversation.ts";
import { abandoned } from "../../branches.ts";
import { logEntry, wordOf } from "../../entries.ts";
import { fieldsOf, labelOf, listOf, numberOf } from "../../fields.ts";
import { unknownEntry } from "../../unread.ts";
import { headerOf, type Line, lineOf, REVERTED } from "./lines.ts";
import { Transcript } from "./transcript.ts";

const BOOKKEEPING = ["session_meta", "turn_context", "state", "world_state", "token_usage_record"];
const SPEAKERS = new Map([
  ["user_message", "user"],
  ["agent_message", "assistant"],
]);

/** Events repeat what the items say, so their text is read only in a log that has no items. */
export function readRollout(lines: Line[]): Message[] {
  const hasItems = lines.some(({ type }) => type === "response_item");
  const prompts = lines.filter(({ payload }) => wordOf(payload.type) === "user_message");
  const transcript = new Transcript(new Set(prompts.flatMap(({ payload }) => labelOf(payload.message)?.trim() ?? [])));
  const header = headerOf(lines);
  const instructions = labelOf(fieldsOf(header.base_instructions).text);
  if (instructions) transcript.add([{ role: "system", text: instructions }]);

  for (const line of lines) {
    const { type, payload } = line;
    const event = wordOf(payload.type);
    if (type === "response_item") transcript.hold(line);
    else if (type === REVERTED) transcript.add(abandoned(readRollout(listOf(payload.lines, "lines").map(lineOf))));
    else if (type === "compacted")
      transcript.add(logEntry("summary", labelOf(payload.message) ?? "The context was compacted."));
    else if (type !== "event_msg") {
      if (!BOOKKEEPING.includes(type)) transcript.add([unknownEntry("event", type, payload)]);
    } else if (event === "token_count") transcript.count(payload.info === undefined ? payload : fieldsOf(payload.info));
    else if (event === "thread_rolled_back") transcript.rollBack(numberOf(payload.num_turns) ?? 0);
    else if (event === "turn_aborted") transcript.add(logEntry("interruption", labelOf(payload.reason) ?? "aborted"));
    else if (event === "error") transcript.add(logEntry("error", labelOf(payload.message) ?? ""));
    else if (!hasItems && SPEAKERS.has(event)) {
      transcript.hold({ ...line, payload: { role: SPEAKERS.get(event), content: payload.message } });
    }
  }
  return transcript.finish();
}
