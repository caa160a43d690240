import { analyse } from "../../src/analysis/analyse.ts";
import { isMode } from "../../src/transcript/finding.ts";

export const system = (text) => ({ role: "system", text });
export const user = (text, log) => ({ role: "user", text, ...(log && { log }) });
export const assistant = (text, log) => ({ role: "assistant", text, ...(log && { log }) });

/** A tool call and its result. */
export const call = (name, args, result) => [
  { role: "assistant", text: "", toolCalls: [{ name, arguments: JSON.stringify(args) }] },
  { role: "tool", text: result },
];

/** Plain strings alternate between the user and the assistant. */
export const talk = (...texts) => texts.map((text, at) => (at % 2 === 0 ? user(text) : assistant(text)));

export function conversationOf(messages, fields = {}) {
  const run = { key: "k", id: "k", file: "f", model: null, task: null, taskId: null, condition: null, family: "other" };
  return {
    ...run,
    score: null,
    bestScore: null,
    synthetic: false,
    metadata: {},
    externalFindings: [],
    messages: messages.flat(),
    ...fields,
  };
}

export const shownFor = (messages, fields, thresholds) => analyse(conversationOf(messages, fields), thresholds);

export const findingsOf = (analysis, mode) =>
  analysis.turns.flatMap((turn) => turn.findings).filter(({ kind }) => (mode ? kind === mode : isMode(kind)));
export const flagged = (analysis, mode) => findingsOf(analysis, mode).map((finding) => finding.turn);
export const noted = (analysis, kind) =>
  analysis.turns.filter(({ notes }) => notes.some((note) => note.kind === kind)).map(({ index }) => index);
