/** The checks that a program gives the library. */

import { cite } from "../analysis/text/quote.ts";
import type { AnyCheck, Prober } from "../query/checks/probes.ts";
import type { Check } from "../transcript/check.ts";
import type { Conversation } from "../transcript/conversation.ts";
import { splitTurns } from "../transcript/turns.ts";
import { ChecksError, readChecks } from "./checks-file.ts";

/** A turn as a function reads it. */
export interface CheckedTurn {
  /** From 1. */
  index: number;
  prompt: string;
  reply: string;
  /** `result` is null where the transcript ends before it. */
  calls: { name: string; arguments: string; result: string | null; step: number }[];
}

export interface Found {
  turn: number;
  /** By default the turn's last. */
  step?: number;
  reason?: string;
  /** A literal part of that turn. Any other is dropped. */
  quote?: string;
}

/** As in a file of checks, or with a function that gives its findings. */
export type OwnCheck = Omit<Check, "title"> & {
  title?: string;
  find?(turns: CheckedTurn[], conversation: Conversation): Found[];
};

function proberOf(id: string, find: NonNullable<OwnCheck["find"]>): Prober {
  return (conversation) => {
    const { turns } = splitTurns(conversation.messages);
    const shown = turns.map(({ index, prompt, reply, steps }) => {
      const calls = steps.flatMap(({ index: step, exchanges }) =>
        exchanges.map(({ call, result }) => ({
          name: call.name,
          arguments: call.arguments,
          result: result?.text ?? null,
          step,
        })),
      );
      return { index, prompt, reply, calls };
    });
    const found = find(shown, conversation);
    if (!Array.isArray(found)) throw new ChecksError(`check "${id}": find() must give an array, and not a promise.`);
    const detections = found.map(({ turn, step, reason = "It matches this check.", quote = "" }) => {
      const here = turns[turn - 1];
      if (!here)
        throw new ChecksError(
          `check "${id}": find() gave turn ${turn}, and ${conversation.id} has turns 1 to ${turns.length}.`,
        );
      const last = Math.max(1, here.steps.length);
      const texts = here.messages.flatMap(({ text, toolCalls = [] }) => [
        text,
        ...toolCalls.flatMap((call) => [call.name, call.arguments]),
      ]);
      const explain = () => ({ reason, evidence: texts.some((text) => text.includes(quote)) ? cite(turn, quote) : [] });
      return { turn, step: Math.max(1, Math.min(step ?? last, last)), explain };
    });
    return detections.length > 0 ? detections : null;
  };
}

const read = new WeakMap<OwnCheck[], { given: OwnCheck[]; checks: AnyCheck[] }>();

/** `annotate` is given the same checks for each conversation, so they are read once. */
export function ownChecks(given: OwnCheck[] = []): AnyCheck[] {
  if (!Array.isArray(given)) throw new TypeError("options.checks must be an array, such as the `checks` of a file.");
  const known = read.get(given);
  if (
    known &&
    JSON.stringify(known.given) === JSON.stringify(given) &&
    known.given.every(({ find }, at) => find === given[at]?.find)
  )
    return known.checks;
  const findAt = (at: number): OwnCheck["find"] => given[at]?.find?.bind?.(given[at]);
  const entries = given.map((one, at) => {
    const { find: _, ...rest } = one ?? {};
    return findAt(at) ? rest : one;
  });
  const checks = readChecks(entries, [], (at, id) => {
    const find = findAt(at);
    return find && proberOf(id, find);
  });
  read.set(given, { given: given.map((one) => ({ ...one })), checks });
  return checks;
}
