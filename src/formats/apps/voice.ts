// Vapi: https://docs.vapi.ai/api-reference/calls/get
// Retell: https://docs.retellai.com/api-references/get-call
// ElevenLabs: https://elevenlabs.io/docs/api-reference/conversations/get
// Bland: https://docs.bland.ai/api-v1/get/calls-id
// OpenAI's Realtime API: https://platform.openai.com/docs/api-reference/realtime-server-events
// LiveKit: https://docs.livekit.io/deploy/observability/data/
// The platform's verdict on a call is its score.

import { greatest, group, sum } from "d3-array";
import type { Message } from "../../transcript/conversation.ts";
import { readItems } from "../api/response-items.ts";
import { readSystem } from "../content.ts";
import { joinSteps, logEntry, mainModel, paragraphs } from "../entries.ts";
import { type Fields, fieldsOf, labelOf, numberOf, objectsOf, passingOf } from "../fields.ts";
import type { Gathering } from "../format.ts";
import { readMessage } from "../messages.ts";
import { addTokens, readUsage, settleTokens, tokensOf } from "../usage.ts";
import { type App, readEntries } from "./app.ts";
import { findIn } from "./find.ts";

const callIdOf = ({ call, call_id, chat_id, conversation_id, id }: Fields): string | null =>
  labelOf(fieldsOf(call).id, call_id, chat_id, conversation_id, id);

/** A log of webhooks has a call again at each of its events. The last of the longest is the call. */
const latestOfEach: Gathering = {
  scope: "file",
  claimsFile: true,
  assemble(pieces, report) {
    const all = pieces.map((piece) => ({ piece, found: findIn(fieldsOf(piece.value), VOICE_APPS)[0] }));
    const others = all.filter(({ found }) => !found);
    if (others[0])
      report("warning", others[0].piece, `left out ${others.length} of its records, which hold no transcript`);
    const calls = group(
      all.filter(({ found }) => found),
      ({ piece, found }) => callIdOf(found?.record ?? {}) ?? piece,
    );
    return [...calls.values()].flatMap((own) => {
      const last = greatest(own.reverse(), ({ found }) => found?.entries.length)?.piece;
      return last ? { record: last.value, pieces: [last] } : [];
    });
  },
};

/** A caller who hangs up or falls silent has not cut the assistant off. */
function endOf(reason: unknown): Fields {
  return {
    ended_by: reason,
    end_reason: /error|fail|max|exceed/i.test(String(reason)) ? `${reason}`.replace(/fail\w*/, "error") : undefined,
  };
}

const firstHas = (list: unknown, name: string): unknown => Array.isArray(list) && name in fieldsOf(list[0]) && list;

const vapi: App = {
  id: "vapi",
  name: "Vapi",
  entriesIn: ({ artifact, messages }) =>
    firstHas(fieldsOf(artifact).messages, "seconds_from_start") || firstHas(messages, "seconds_from_start"),
  gather: latestOfEach,
  read(entries, record) {
    const messages = joinSteps(readEntries(entries, readMessage));
    const { llm_prompt_tokens, llm_completion_tokens } = fieldsOf(record.cost_breakdown);
    settleTokens(messages, tokensOf(llm_prompt_tokens, llm_completion_tokens));
    const billed = objectsOf(record.costs).find(({ type }) => type === "model");
    const { success_evaluation } = fieldsOf(record.analysis);
    return {
      id: callIdOf(record),
      model: labelOf(fieldsOf(fieldsOf(record.assistant).model ?? billed?.model).model),
      score: passingOf(success_evaluation),
      details: { ...endOf(record.ended_reason), success_evaluation, assistant: fieldsOf(record.assistant).name },
      messages,
    };
  },
};

const retell: App = {
  id: "retell",
  name: "Retell",
  entriesIn: (call) =>
    call.transcript_with_tool_calls ??
    call.scrubbed_transcript_with_tool_calls ??
    call.message_with_tool_calls ??
    call.transcript_object,
  gather: latestOfEach,
  read(entries, call) {
    const { call_successful, chat_successful, user_sentiment } = fieldsOf(call.call_analysis ?? call.chat_analysis);
    const cents = numberOf(fieldsOf(call.call_cost ?? call.chat_cost).combined_cost);
    return {
      id: callIdOf(call),
      score: passingOf(call_successful ?? chat_successful),
      details: {
        ...endOf(call.disconnection_reason),
        user_sentiment,
        started_at: call.start_timestamp,
        cost: cents && cents / 100,
      },
      messages: joinSteps(readEntries(entries, readUtterance)),
    };
  },
};

function readUtterance(entry: Fields, where: string): Message[] {
  const role = String(entry.role);
  if (role === "dtmf") return [{ role: "user", text: `[Presses ${entry.digit}]` }];
  if (!/^(\w+_transition|transfer_target|sms|injected)$/.test(role)) return readMessage(entry, where);
  return logEntry(role.replace("_", " "), labelOf(entry.content, entry.new_node_name, entry.new_state_name));
}

const elevenLabs: App = {
  id: "elevenlabs",
  name: "ElevenLabs",
  entriesIn: ({ transcript, simulated_conversation }) =>
    firstHas(transcript ?? simulated_conversation, "time_in_call_secs"),
  gather: latestOfEach,
  read(entries, call) {
    const usageOf = ({ llm_usage }: Fields): [string, unknown][] =>
      Object.entries(fieldsOf(llm_usage).model_usage ?? {});
    const messages = readEntries(entries, (entry, where) => {
      const { role, message = null, tool_calls, tool_results, feedback } = entry;
      const count = (side: RegExp): number | undefined =>
        sum(
          usageOf(entry).flatMap(([, sides]) => Object.entries(fieldsOf(sides))),
          ([name, one]) => (side.test(name) ? numberOf(fieldsOf(one).tokens) : 0),
        ) || undefined;
      const usage = { input: count(/^input/), output: count(/^output/) };
      const isSilent = !message && objectsOf(tool_calls).length + objectsOf(tool_results).length === 0;
      return isSilent ? [] : readMessage({ role, content: message, tool_calls, tool_results, feedback, usage }, where);
    });
    const { start_time_unix_secs: started_at, termination_reason } = fieldsOf(call.metadata);
    return {
      id: callIdOf(call),
      model: mainModel(entries.flatMap(usageOf).map(([name]) => name)),
      score: passingOf(fieldsOf(call.analysis).call_successful),
      // Its `cost` is in credits.
      details: { ...endOf(termination_reason), started_at, credits: fieldsOf(call.metadata).cost, cost: 0 },
      messages: joinSteps(messages),
    };
  },
};

const bland: App = {
  id: "bland",
  name: "Bland",
  entriesIn: ({ transcripts, call_id, c_id }) => Boolean(call_id ?? c_id) && firstHas(transcripts, "user"),
  gather: latestOfEach,
  read: (entries, call) => ({
    id: callIdOf(call),
    details: { cost: call.price, error: call.error_message },
    messages: readEntries(entries, ({ user, text }, where) =>
      /^(agent-action|webhook)$/.test(String(user))
        ? logEntry("action", labelOf(text))
        : readMessage({ role: user === "robot" ? "assistant" : user, content: text }, where),
    ),
  }),
};

const liveKit: App = {
  id: "livekit",
  name: "LiveKit",
  entriesIn: ({ items }) =>
    Array.isArray(items) &&
    items.slice(0, 9).some((item) => item?.type === "message" && "interrupted" in item) &&
    items,
  read(items, { job_id, usage }) {
    const messages = readEntries(items, (item, where) => {
      if (item.type === "agent_handoff") return logEntry("agent", labelOf(item.new_agent_id));
      if (item.type === "agent_config_update") return logEntry("instructions", paragraphs(item.instructions));
      return [
        ...readItems([item], where),
        ...(item.interrupted === true ? logEntry("interruption", "The user spoke over the reply.") : []),
      ];
    });
    const billed = objectsOf(usage).filter(({ type }) => type === "llm_usage");
    settleTokens(
      messages,
      tokensOf(
        sum(billed, (one) => readUsage(one).inputTokens),
        sum(billed, (one) => readUsage(one).outputTokens),
      ),
    );
    const models = items.map(({ metrics }) => fieldsOf(fieldsOf(metrics).llm_metadata).model_name);
    return {
      id: labelOf(job_id),
      model: mainModel(models) ?? labelOf(billed[0]?.model),
      messages: joinSteps(messages),
    };
  },
};

const realtime: App = {
  id: "openai-realtime",
  name: "OpenAI Realtime",
  // The events of a streamed response have some of the same types, and no id.
  isEntry: ({ type, event_id }) =>
    event_id !== undefined && /^(session\.(created|updated)$|conversation\.item\.|response\.)/.test(String(type)),
  log: "file",
  sessionOf: ({ type, session }) => (type === "session.created" ? fieldsOf(session).id : undefined),
  read(events) {
    // An item is announced empty. Its words come later, and the user's often after the reply has begun.
    const items = new Map<unknown, Fields>();
    const later = new Map<unknown, Fields>();
    let session: Fields = {};
    for (const event of events) {
      const { output, usage } = fieldsOf(event.response);
      const own = event.item ? [fieldsOf(event.item)] : objectsOf(output);
      for (const item of own) if (item.id) items.set(item.id, item);
      if (usage) later.set(own[0]?.id, { usage });
      if (String(event.type).endsWith("input_audio_transcription.completed"))
        later.set(event.item_id, { transcript: event.transcript });
      session = { ...session, ...fieldsOf(event.session) };
    }
    const messages = readEntries([...items.values()], (item, where) => {
      const { usage, transcript } = later.get(item.id) ?? {};
      const own = readItems([transcript ? { ...item, content: [{ type: "input_audio", transcript }] } : item], where);
      addTokens(own[0], readUsage(usage));
      return own;
    });
    return { model: labelOf(session.model), messages: [...readSystem(session.instructions), ...joinSteps(messages)] };
  },
};

export const VOICE_APPS = [vapi, retell, elevenLabs, bland, liveKit, realtime];
