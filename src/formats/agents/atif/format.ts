// Harbor's Agent Trajectory Interchange Format: https://harborframework.com/docs/trajectory-format
// A run's condition is its agent and version. A score and a task id are read from `extra`.

import { type Message, threadMessage } from "../../../transcript/conversation.ts";
import { logEntry, mainModel, paragraphs, stamped, wordOf } from "../../entries.ts";
import { factsMetadata } from "../../facts-metadata.ts";
import { type Fields, fieldsOf, labelOf, listOf, metadataOf, objectsOf, type Warn } from "../../fields.ts";
import type { Draft, Format } from "../../format.ts";
import { readRunFields } from "../../run-fields.ts";
import { settleTokens, tokensOf } from "../../usage.ts";
import { assembleRuns, resultsOf } from "./links.ts";
import { readStep } from "./steps.ts";

interface Document {
  trajectory: Fields;
  /** The files given with it, by the reference that it makes to each. */
  linked: Map<unknown, Document>;
}

export const atif: Format = {
  id: "atif",
  name: "ATIF",
  matches: (record) => wordOf(record.schema_version).startsWith("atif"),
  gather: { scope: "import", assemble: assembleRuns },
  read,
};

function read(record: Fields, warn: Warn): Draft {
  const first = documentOf(record);
  const parts = partsFrom(first).map(({ trajectory }) => trajectory);
  const { session_id, trajectory_id } = first.trajectory;
  const agent = fieldsOf(first.trajectory.agent);
  const last = parts.at(-1) ?? {};
  const run = readRunFields({ ...fieldsOf(first.trajectory.extra), ...fieldsOf(last.extra) }, [], warn);
  const steps = parts.flatMap((part) => objectsOf(part.steps)).filter((step) => step.is_copied_context !== true);
  const models = steps.map((step) => step.model_name);
  const name = labelOf(agent.name);
  const details = {
    agent: name,
    agent_version: agent.version,
    total_cost_usd: fieldsOf(last.final_metrics).total_cost_usd,
  };
  const facts = factsMetadata({
    answeredBy: models,
    costs: details.total_cost_usd ? [] : steps.map(({ metrics }) => fieldsOf(metrics).cost_usd),
    tools: [agent.tool_definitions],
  });
  return {
    ...run,
    id: labelOf(trajectory_id, session_id, run.id),
    model: labelOf(agent.model_name, mainModel(models), run.model),
    ...(name && { setup: { name, details: labelOf(agent.version) } }),
    metadata: { ...run.metadata, ...metadataOf(details, []), ...facts },
    messages: readRun(first),
  };
}

function documentOf(record: Fields): Document {
  const first: Document = {
    trajectory: "schema_version" in record ? record : fieldsOf(record.trajectory),
    linked: new Map(),
  };
  const documents = [first];
  for (const { from, ref, trajectory } of objectsOf(record.linked)) {
    const document = { trajectory: fieldsOf(trajectory), linked: new Map() };
    documents[Number(from)]?.linked.set(ref, document);
    documents.push(document);
  }
  return first;
}

function partsFrom(first: Document): Document[] {
  const parts = [first];
  for (const { trajectory, linked } of parts) {
    const next = linked.get(trajectory.continued_trajectory_ref);
    if (next) parts.push(next);
  }
  return parts;
}

function readRun(first: Document): Message[] {
  const messages: Message[] = [];
  const seen = new Set<string>();
  let opening = true;
  let totals: Fields = {};
  for (const part of partsFrom(first)) {
    const embedded = new Set(objectsOf(part.trajectory.subagent_trajectories));
    for (const step of listOf(part.trajectory.steps, "steps").map(fieldsOf)) {
      const own = readStep(step, opening);
      // Copied steps are another run's work. The task among them is kept, for a part that is read alone.
      const copied = step.is_copied_context === true && !(opening && wordOf(step.source) !== "agent");
      const shown = copied ? own.filter(({ text }) => !seen.has(text)).flatMap(asCopied) : own;
      messages.push(...stamped(shown, step.timestamp), ...(copied ? [] : subAgentsOf(step, part, embedded)));
      for (const { text } of own) seen.add(text);
      opening &&= wordOf(step.source) === "system";
    }
    for (const trajectory of embedded) messages.push(threadOf({ trajectory, linked: new Map() }));
    totals = fieldsOf(part.trajectory.final_metrics);
  }
  // The totals take in sub-agents and earlier parts, so they serve only where nothing else is counted.
  if (messages.every(({ outputTokens, thread }) => outputTokens === undefined && !thread)) {
    settleTokens(messages, tokensOf(totals.total_prompt_tokens, totals.total_completion_tokens));
  }
  return messages;
}

function asCopied({ text, toolCalls = [] }: Message): Message[] {
  return logEntry("copied context", paragraphs(text, ...toolCalls.map((call) => `${call.name} ${call.arguments}`)));
}

/** Takes each sub-agent that it finds out of `embedded` or the linked files, so that none is shown twice. */
function subAgentsOf(step: Fields, { linked }: Document, embedded: Set<Fields>): Message[] {
  const refs = resultsOf(step).flatMap((result) => objectsOf(result.subagent_trajectory_ref));
  return refs.flatMap(({ trajectory_id: id, trajectory_path: path, session_id: session }) => {
    const trajectory = [...embedded].find((one) => id && one.trajectory_id === id);
    const document = trajectory ? { trajectory, linked: new Map() } : linked.get(path);
    if (trajectory) embedded.delete(trajectory);
    else linked.delete(path);
    return document
      ? threadOf(document)
      : logEntry("sub-agent", `Recorded in ${labelOf(path, id, session) ?? "another file"}`);
  });
}

function threadOf(document: Document): Message {
  return threadMessage(
    "sub-agent",
    labelOf(fieldsOf(document.trajectory.agent).name) ?? "Sub-agent",
    readRun(document),
  );
}
