import { sort } from "d3-array";
import { argumentsIn, leavesOf } from "../../analysis/causes/arguments.ts";
import { accessByName, accessOf } from "../../analysis/tools/access.ts";
import type { Call } from "../../analysis/tools/call.ts";
import { groupBy } from "../../query/grouping.ts";
import type { ToolCall } from "../../transcript/conversation.ts";
import type { Metadata } from "../../transcript/metadata.ts";
import { namesIn } from "../../transcript/run-facts.ts";
import type { ChatTool } from "../model/chat.ts";
import { callKey } from "../rerun/recording.ts";
import { inferredTools } from "../rerun/tools.ts";
import type { Place, RunRecord } from "./run-record.ts";
import type { Test, TestTool } from "./test.ts";

/** These tell the model nothing that it could not work out. */
const COMPUTES = /^(?:calculate|calculator|compute)$/i;

const ownCalls = ({ places }: RunRecord): Call[] => places.flatMap(({ calls }) => calls);

/** The tools of one agent, as its runs show them. */
export class Toolbox {
  private readonly calls: Map<string, Call[]>;
  private readonly expected: ToolCall[];
  private readonly inferred: ChatTool[];
  private readonly access = new Map<string, TestTool["access"]>();

  constructor(runs: RunRecord[]) {
    const calls = runs.flatMap(ownCalls);
    this.calls = groupBy(calls, ({ name }) => name);
    this.expected = runs
      .flatMap(({ lines }) => lines ?? [])
      .flatMap(({ expected: one }) => (one && !one.byUser ? { name: one.name, arguments: one.arguments ?? "" } : []));
    // A name that never worked may be one that the model made up.
    const real = calls.filter(({ failed }) => !failed).map(({ toolCall }) => toolCall);
    this.inferred = sort(inferredTools([...real, ...this.expected]), ({ name }) => name);
  }

  /** A run that defines or names its tools had only those, and any that it called. */
  toolsOf(run: RunRecord, defined: ChatTool[]): TestTool[] {
    const { metadata } = run.conversation;
    const named = defined.length > 0 ? [] : namesIn(metadata.tools);
    const offered = named && new Set([...named, ...ownCalls(run).map(({ name }) => name)]);
    const seen = this.inferred.filter(
      ({ name }) => (offered?.has(name) ?? true) && !defined.some((tool) => tool.name === name),
    );
    const unseen = inferredTools(
      (named ?? []).map((name) => ({ name, arguments: "" })),
      seen,
    );
    return [...defined, ...seen, ...unseen].map((tool, at) => {
      const access = this.access.get(tool.name) ?? this.accessOf(tool.name, metadata);
      this.access.set(tool.name, access);
      return { ...tool, access, inferred: at >= defined.length };
    });
  }

  /** `unknown` for a tool such as a shell, which reads or changes by what it is given. */
  private accessOf(name: string, metadata: Metadata): TestTool["access"] {
    const calls = this.calls.get(name) ?? [];
    const shown = new Set(calls.map((call) => accessOf(call, metadata)).filter((access) => access !== "unknown"));
    if (shown.size > 1 || calls.some(({ operation }) => operation.inShell)) return "unknown";
    if (calls[0]?.operation.access === "idle" || COMPUTES.test(name)) return "idle";
    const [access = accessByName(name, metadata)] = shown;
    return access === "unknown" && this.expected.some((call) => call.name === name) ? "write" : access;
  }
}

const valuesOf = (call: Call): string[] => leavesOf(argumentsIn(call.arguments)).map(([, value]) => value);
const isRead = ({ conversation }: RunRecord, call: Call): boolean => accessOf(call, conversation.metadata) === "read";

function changesBetween(run: RunRecord, from: number, to: number): Call[] {
  return run.places.flatMap(({ at, calls }) =>
    at >= from && at < to ? calls.filter((call) => call.succeeded && !isRead(run, call)) : [],
  );
}

/**
 * The results that a lookup would get at a place in a run: the run's own, nearest first, then those of other runs of
 * its task. One is left out where a change to the same thing lies between it and that place.
 */
export function lookupsAt(run: RunRecord, { at: here }: Place, others: RunRecord[]): Test["lookups"] {
  const found = new Map<string, Test["lookups"][number]>();
  for (const one of [run, ...others]) {
    for (const { at, calls } of sort(one.places, (place) => Math.abs(place.at - here))) {
      for (const call of calls) {
        const { name, result, operation } = call;
        if (result === null || !isRead(one, call) || operation.access === "idle" || found.has(callKey(call))) continue;
        const between =
          one === run
            ? changesBetween(run, Math.min(at, here), Math.max(at, here))
            : [...changesBetween(one, 0, at), ...changesBetween(run, 0, here)];
        const asked = operation.inShell ? [] : valuesOf(call);
        const isStale = between.some(
          (change) => asked.length === 0 || valuesOf(change).some((value) => asked.includes(value)),
        );
        if (!isStale) found.set(callKey(call), { name, arguments: call.arguments, result });
      }
    }
  }
  return [...found.values()];
}
