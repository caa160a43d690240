import { type KindSet, NO_KINDS, withKind } from "../../transcript/kind-set.ts";
import { type Axis, eachFlagged, type Turns } from "../axes.ts";

/** Pairs of numbers for each row of a block, end to end. A row's run from `starts[at]` up to `starts[at + 1]`. */
export interface Pairs {
  starts: Uint32Array;
  values: Uint32Array;
}

const numbers = new Map<KindSet, number>();
/** Each set of kinds that an index holds, by its number. */
export const NUMBERED_SETS: KindSet[] = [];

export function setNumber(kinds: KindSet): number {
  let number = numbers.get(kinds);
  if (number === undefined) {
    number = NUMBERED_SETS.push(kinds) - 1;
    numbers.set(kinds, number);
  }
  return number;
}

function pairsOf(rows: Turns[], write: (row: Turns, values: number[]) => void): Pairs {
  const starts = new Uint32Array(rows.length + 1);
  const values: number[] = [];
  rows.forEach((row, at) => {
    write(row, values);
    starts[at + 1] = values.length;
  });
  return { starts, values: new Uint32Array(values) };
}

/** What a heatmap counts in the rows of one block, in flat arrays. Reading it from the rows takes ten times as long. */
export class TurnIndex {
  /** For each turn: the number of the set of kinds that apply there, and its count of steps. */
  readonly turns: Pairs;
  private readonly found: Partial<Record<Axis["unit"], Pairs>> = {};

  constructor(private readonly rows: Turns[]) {
    this.turns = pairsOf(rows, ({ applies, steps }, values) => {
      for (let at = 0; at < applies.length; at++) values.push(setNumber(applies[at] ?? NO_KINDS), steps[at] ?? 1);
    });
  }

  /** For each kind at each turn, or step, where it was found: the number of the set of it alone, and that place. */
  flagged(unit: Axis["unit"]): Pairs {
    this.found[unit] ??= pairsOf(this.rows, (row, values) =>
      eachFlagged(row, { unit, columnAt: (place) => place }, (place, kind) =>
        values.push(setNumber(withKind(NO_KINDS, kind)), place),
      ),
    );
    return this.found[unit];
  }
}

export function turnIndexOf(block: { rows: Turns[]; turnIndex: TurnIndex | null }): TurnIndex {
  block.turnIndex ??= new TurnIndex(block.rows);
  return block.turnIndex;
}
