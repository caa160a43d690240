import { sort } from "d3-array";
import { FAULT_NAMES, FAULTS } from "../../../lab/faults/faults.ts";
import { MISSING } from "../../../query/fields.ts";
import type { Filter } from "../../../query/filter.ts";
import { CONTROL } from "../../../stats/faults/marks.ts";
import type { FaultMatrix } from "../../../stats/faults/matrix.ts";

/** A file may name a fault that this version does not know. */
export function wordsFor(condition: string): { label: string; explanation: string } {
  if (condition === CONTROL) return { label: "Control", explanation: "Nothing is broken." };
  const known = FAULT_NAMES.find((name) => name === condition);
  return known ? FAULTS[known] : { label: condition, explanation: "" };
}

export function withLabels(sentence: string): string {
  return FAULT_NAMES.reduce((text, name) => text.replaceAll(name, FAULTS[name].label.toLowerCase()), sentence);
}

/** With its faults in the order of the set-up. */
export function inOrder(matrix: FaultMatrix): FaultMatrix {
  const names: readonly string[] = FAULT_NAMES;
  return { ...matrix, faults: sort(matrix.faults, ({ condition }) => names.indexOf(condition)) };
}

export function pickOf({ model }: FaultMatrix, condition: string): Filter {
  return { model: [model ?? MISSING], condition: [condition] };
}
