import { sum } from "d3-array";
import type { Metadata } from "../transcript/metadata.ts";
import { costIn, latencyIn, momentOf, namesIn, startIn } from "../transcript/run-facts.ts";
import { actionsOf } from "./expectation.ts";
import { fieldsOf, labelOf, numberOf, objectsOf } from "./fields.ts";

function toolNamesOf(value: unknown): string[] | null {
  return actionsOf(value)?.map(({ name }) => name) ?? null;
}

/** Each tool's name with the first word of its description, which says whether it looks or changes. */
function toolVerbsOf(tools: unknown): string[] {
  return objectsOf(tools).flatMap((entry) => {
    const { name, description } = fieldsOf(entry.function ?? entry.tool_spec ?? entry);
    const verb = /^(?:(?:use )?this (?:tool|function) (?:to )?)?([a-z]+) /i.exec(labelOf(description) ?? "")?.[1];
    return verb && labelOf(name) ? `${labelOf(name)} ${verb.toLowerCase()}` : [];
  });
}

/** What a reader found on how a run was served. Each list has an entry for each call of the model. */
export interface RunFacts {
  requested?: string | null;
  answeredBy?: unknown[];
  fingerprints?: unknown[];
  start?: unknown;
  seconds?: unknown;
  costs?: unknown[];
  /** The lists of tools on offer. */
  tools?: unknown[];
  operations?: unknown;
  expectedActions?: unknown;
}

export function factsMetadata(facts: RunFacts): Metadata {
  const start = momentOf(facts.start);
  const offers = facts.tools?.filter(Boolean).map(toolNamesOf) ?? [];
  const known = {
    requested_model: facts.requested,
    answered_by: listed(facts.answeredBy?.toSorted()),
    system_fingerprint: listed(facts.fingerprints?.toSorted()),
    started_at: start && new Date(start).toISOString(),
    latency: numberOf(facts.seconds),
    cost: sum(facts.costs ?? [], numberOf),
    tools: offers.includes(null) ? null : listed(offers.flat()),
    tool_verbs: listed(facts.tools?.flatMap(toolVerbsOf)),
  };
  const metadata: Metadata = {};
  for (const [name, value] of Object.entries(known)) if (value) metadata[name] = value;
  // An empty list says that nothing is to be changed.
  const [operations, expected] = [toolNamesOf(facts.operations), toolNamesOf(facts.expectedActions)];
  if (operations) metadata.operations = listed(operations);
  if (expected) metadata.expected_actions = listed(expected);
  return metadata;
}

function listed(values: unknown[] = []): string {
  return [...new Set(values.flatMap((value) => labelOf(value) ?? []))].join(", ");
}

/** The facts of a conversation that two logged calls make up. */
export function joinedFacts(earlier: Metadata = {}, later: Metadata = {}): Metadata {
  const both = [earlier, later];
  const all = (name: string): string[] => both.flatMap((metadata) => namesIn(metadata[name]) ?? []);
  const verbs = listed(all("tool_verbs"));
  const joined = factsMetadata({
    answeredBy: all("answered_by"),
    fingerprints: all("system_fingerprint"),
    start: startIn(earlier) ?? startIn(later),
    seconds: sum(both, latencyIn),
    costs: both.map(costIn),
    tools: [all("tools")],
  });
  return verbs ? { ...joined, tool_verbs: verbs } : joined;
}
