import type { Change } from "../../transcript/cause.ts";
import { pairResults } from "../../transcript/turns.ts";
import { type ConversationIndex, oncePerRun } from "../conversation-index.ts";
import { accessOf } from "../tools/access.ts";
import { Call } from "../tools/call.ts";
import { verbIn } from "../tools/effects.ts";
import { argumentsIn, subjectOf } from "./arguments.ts";

export interface MadeChange extends Change {
  call: Call;
}

/** A simulated user's calls. Each is placed at the reply before it, which asked for it. */
function userCalls({ transcript }: ConversationIndex): Call[] {
  const calls: Call[] = [];
  for (const { messages, index } of transcript) {
    const own = messages.filter(({ role, toolCalls }) => role === "user" && toolCalls?.length);
    if (own.length === 0) continue;
    const [results, asked] = [pairResults(messages), transcript[index - 2]];
    for (const message of own) {
      for (const call of message.toolCalls ?? []) {
        calls.push(
          new Call(call, results.get(call) ?? null, message, asked?.index ?? 1, asked?.steps.length ?? 1, "step", true),
        );
      }
    }
  }
  return calls;
}

/** The changes that took effect, in order. A call whose effect is unknown counts if its tool is among `expected`. */
export function changesIn(index: ConversationIndex, expected?: Set<string>): MadeChange[] {
  const { metadata } = index.conversation;
  const confirmed = new Set(
    index.failures.flatMap(({ call, remedy }) => (remedy?.effect === "read" && call.effect === "write" ? call : [])),
  );
  const changes: MadeChange[] = [];
  for (const call of [...index.calls, ...userCalls(index)]) {
    if (call.failed && !confirmed.has(call)) continue;
    const access = accessOf(call, metadata);
    const isExpected = expected?.has(call.name) && (access === "unknown" || call.operation.inShell);
    if (access !== "write" && access !== "handoff" && !isExpected) continue;
    const { name, turn, step, message } = call;
    changes.push({
      call,
      name,
      arguments: call.arguments,
      turn,
      step,
      byUser: message.role === "user",
      handoff: access === "handoff",
    });
  }
  changes.sort((a, b) => a.turn - b.turn || a.step - b.step);
  markUndone(changes);
  return changes;
}

export const changesOf = oncePerRun((index) => changesIn(index));

const OPPOSITES =
  "enable disable,add remove,start stop,suspend resume,pause resume,grant revoke,attach detach,open close".split(",");
const SETS = /^(?:update|set|modify|change|edit|move|rename|reschedule|assign|enable|disable)$/;
export const REMOVES = /^(?:cancel|delete|remove|void|drop|terminate|revoke)$/;
export const MAKES = /^(?:create|book|reserve|add|schedule|place|make|order)$/;
/** How far back a change looks for the one that it undoes. */
const REACH = 20;

function markUndone(changes: MadeChange[]): void {
  if (changes.length < 2 || changes.every(({ call }) => call.operation.inShell)) return;
  const read = changes.map((change) => {
    const subject = subjectOf(change.name, argumentsIn(change.arguments))?.[1];
    return { change, subject, verb: verbIn(change.name) ?? "", given: change.call.operation.values().join() };
  });
  for (const [at, later] of read.entries()) {
    for (const earlier of read.slice(Math.max(0, at - REACH), at).reverse()) {
      if (earlier.change.undone || later.change.call.operation.inShell) continue;
      const [isSameTool, verbs] = [earlier.change.name === later.change.name, [earlier.verb, later.verb]];
      const isOpposite =
        earlier.given === later.given &&
        earlier.verb !== later.verb &&
        (OPPOSITES.some((pair) => verbs.every((verb) => pair.split(" ").includes(verb))) ||
          /^(?:un|de|re)(.+) (?:un|de|re)?\1$/.test(verbs.toSorted((a, b) => b.length - a.length).join(" ")));
      const { subject } = later;
      const takesBack =
        MAKES.test(earlier.verb) &&
        REMOVES.test(later.verb) &&
        subject &&
        !earlier.given.includes(subject) &&
        earlier.change.call.result?.includes(subject);
      if (isSameTool && later.verb === "toggle" && earlier.given === later.given)
        earlier.change.undone = later.change.undone = "toggled";
      else if (isOpposite || takesBack) earlier.change.undone = later.change.undone = "reversed";
      else if (
        isSameTool &&
        SETS.test(later.verb) &&
        earlier.subject === subject &&
        fieldsOf(earlier.change) === fieldsOf(later.change)
      )
        earlier.change.undone = "replaced";
      else continue;
      break;
    }
  }
}

const fieldsOf = ({ call }: MadeChange): string =>
  call.operation
    .values()
    .map(([name]) => name)
    .join();
