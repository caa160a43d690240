// Rasa's trackers and event streams: https://rasa.com/docs/reference/primitives/events/
// After a handover, the person who answers is read as the assistant.

import type { Message } from "../../transcript/conversation.ts";
import { logEntry, paragraphs, wordOf } from "../entries.ts";
import { asText, type Fields, fieldsOf, labelOf, objectsOf } from "../fields.ts";
import { tryParseJson } from "../json/parse.ts";
import { unknownEntry } from "../unread.ts";
import { type App, readEntries } from "./app.ts";

const OWN_ACTION = /^(utter_|action_(listen|session_start|extract_slots|send_text)$)/;
const OWN_SLOT = /^(session_started_metadata|flow_hashes|requested_slot)$/;
const NOTED = /^(restart|pause|resume|action_execution_rejected|error|flow_(started|cancelled|interrupted))$/;
/** `rewind` and `undo` only change what the policies see: the user had the exchange. */
const BOOKKEEPING =
  /^(session_|flow_|agent_|stack$|rewind$|undo$|reset_slots$|followup$|entities$|export$|user_featurization$|(active_)?loop|form|(cancel_)?reminder$|routing_|conversation_|mcp_)/;

export const rasa: App = {
  id: "rasa",
  name: "Rasa",
  isEntry(entry) {
    const { event, timestamp, name, parse_data } = entry;
    const isOwn =
      event === "user" ? parse_data !== undefined : event === "action" && String(name).startsWith("action_");
    return (timestamp !== undefined && isOwn) || "event" in storedEvent(entry);
  },
  entriesIn: ({ sender_id, events }) => sender_id !== undefined && "event" in fieldsOf(objectsOf(events)[0]) && events,
  log: "file",
  sessionOf: (event) => event.sender_id,
  read(entries, { sender_id }) {
    const events = entries.map((entry) => ({ ...entry, ...storedEvent(entry) }));
    return {
      id: labelOf(sender_id),
      model: labelOf(events.map(({ metadata }) => fieldsOf(metadata).assistant_id).find(Boolean)),
      details: { channel: events.find((event) => event.input_channel)?.input_channel },
      messages: readEntries(events, readEvent),
    };
  },
};

/** Its SQL tracker store keeps each event as JSON in a row. */
function storedEvent({ type_name, sender_id, data }: Fields): Fields {
  if (type_name === undefined || sender_id === undefined) return {};
  return fieldsOf(typeof data === "string" ? tryParseJson(data) : data);
}

function readEvent(entry: Fields): Message[] {
  const event = wordOf(entry.event);
  const [name, text] = [labelOf(entry.name, entry.flow_id) ?? "", labelOf(entry.text) ?? ""];
  if (event === "user") {
    const isTyped = !/^(EXTERNAL: |\/(session_start|restart)\b)/.test(text);
    return isTyped ? [{ role: "user", text }] : logEntry("trigger", text);
  }
  if (event === "bot" || event === "agent") {
    const { buttons, quick_replies, custom, elements, image, attachment } = fieldsOf(entry.data);
    const choices = objectsOf(buttons ?? quick_replies).map(({ title }) => `[${title}]`);
    const attachments = image ? ["image"] : attachment ? ["file"] : undefined;
    return [
      {
        role: "assistant",
        text: paragraphs(text || asText(custom ?? elements), choices.join(" ")),
        ...(event === "agent" && { name: "human agent" }),
        ...(attachments && { attachments }),
      },
    ];
  }
  // An action's arguments and result are not recorded, so it is no tool call.
  if (event === "action") return OWN_ACTION.test(name) ? [] : logEntry("action", name);
  if (event === "slot")
    return OWN_SLOT.test(name) ? [] : logEntry("slot", `${name} = ${asText(entry.value) || "null"}`);
  if (NOTED.test(event)) return logEntry(event.replaceAll("_", " "), name || event);
  return BOOKKEEPING.test(event) ? [] : [unknownEntry("event", entry.event, entry)];
}
