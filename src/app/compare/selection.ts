import { failureKinds, idsOf } from "../../analysis/kinds/registry.ts";
import type { Filter } from "../../query/filter.ts";
import type { Gated } from "../../stats/compare/gate/gate.ts";
import type { Bin, Comparison, Pair, Sides } from "../../stats/compare/result.ts";
import type { Chosen, Cohort } from "../../store/compare/choose.ts";
import { combined, isChoice, without } from "../../store/compare/cohort.ts";
import type { Selection } from "../charts/MarkLink.tsx";
import type { View } from "../state/view.ts";
import type { Side } from "./address.ts";

/** What every part of a comparison is drawn from. */
export interface Compared {
  chosen: Chosen;
  result: Gated;
  select: Selector;
  synthetic: boolean;
}

/** A cohort's conversations, or those of them behind one mark. */
export function selectionOf({ scope, phrases }: View, { query }: Cohort, mark: Filter = {}): Selection {
  const overruled = Object.keys(query.filter).filter(isChoice);
  return {
    pick: combined(query.filter, mark),
    within: { filter: without(scope, ...overruled).filter, phrases: [...phrases, ...query.phrases] },
  };
}

export type Selector = (side: Side, mark?: Filter) => Selection;

/** More would make too long an address. */
const MOST_NAMED = 200;

/** Pairing leaves out the instructions that one side did not run, and so do the links. */
export function selectorFor(view: View, chosen: Sides<Cohort>, { cohorts, pairs }: Comparison): Selector {
  return (side, mark = {}) => {
    const isPart = cohorts[side].compared < cohorts[side].conversations && pairs.length <= MOST_NAMED;
    const paired: Filter = isPart
      ? { instruction: [...new Set(pairs.flatMap(({ instructions }) => instructions))] }
      : {};
    const { unmatched } = cohorts[side];
    if (pairs.length > 0 && unmatched.length > 0) paired["-condition"] = unmatched;
    return selectionOf(view, chosen[side], { ...paired, ...mark });
  };
}

export function runsOfPair({ instructions, conditions }: Pair): Filter {
  return { instruction: instructions, ...(conditions.length > 0 && { condition: conditions }) };
}

/** By signal: the number that the filter knows it by. Scope drift depends on the baseline, so it has none. */
const QUANTITIES = new Map([
  ["success", "score"],
  ["tool_calls", "toolCalls"],
  ["output_tokens", "outputTokens"],
  ["input_tokens", "inputTokens"],
  ["tool_errors", "toolErrors"],
  ["retries", "retries"],
  ["checks", "checks"],
  ["guesses", "guesses"],
  ["repeated_reads", "repeatedReads"],
  ["loops", "loops"],
  ["latency", "latency"],
  ["cost", "cost"],
  ["turns", "turns"],
  ["reply_length", "replyLength"],
]);

/** The conversations that record a signal, or whose value is in a bin. Null where no filter can tell. */
export function havingSignal(name: string, bin?: Bin): Filter | null {
  if (idsOf(failureKinds()).includes(name))
    return { checked: [name], ...(bin && { [bin.from > 0 ? "mode" : "-mode"]: [name] }) };
  const quantity = QUANTITIES.get(name);
  if (!quantity) return null;
  return { [`${quantity}>=`]: [String(bin?.from ?? 0)], ...(bin && { [`${quantity}<`]: [String(bin.to)] }) };
}
