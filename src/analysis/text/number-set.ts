const asDouble = new Float64Array(1);
const asIntegers = new Int32Array(asDouble.buffer);

function hashOf(value: number): number {
  if ((value | 0) === value) return Math.imul(value, 0x2c1b3c6d);
  asDouble[0] = value;
  const bits = (asIntegers[0] as number) ^ (asIntegers[1] as number);
  return Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
}

/** A long text mostly repeats its words, so its length says little about the room that they need. */
const LARGEST_GUESS = 4000;

/** Tables are cut from a shared array, which the collector neither scans nor copies. It goes with the last set that uses it. */
const SHARED_SLOTS = 1 << 15;
let shared = new Int32Array(SHARED_SLOTS);
let taken = 0;

/** An open-addressed set of stems or numbers. Every reply fills two, and a Set takes several times as long. */
export class NumberSet {
  /** In the order in which they were added. */
  readonly values: number[] = [];
  /** From `start`: positions in `values`, counted from 1. A power of two of them, never more than half in use. */
  private slots = shared;
  private start = 0;
  private shift = 0;

  constructor(expected = 8) {
    this.makeTable(Math.clz32(Math.min(expected, LARGEST_GUESS) | 1) - 1);
  }

  get size(): number {
    return this.values.length;
  }

  has(value: number): boolean {
    return this.slots[this.slotOf(value)] !== 0;
  }

  /** How many values were added before this one, or -1. */
  positionOf(value: number): number {
    return (this.slots[this.slotOf(value)] as number) - 1;
  }

  add(value: number): void {
    const slot = this.slotOf(value);
    if (this.slots[slot] !== 0) return;
    const size = this.values.push(value);
    this.slots[slot] = size;
    if (size > (-1 >>> this.shift) >> 1) this.grow();
  }

  addAll(values: number[]): this {
    for (let at = 0; at < values.length; at++) this.add(values[at] as number);
    return this;
  }

  /** How many of `values` it holds, counting repeats. */
  countOf(values: number[]): number {
    let count = 0;
    for (let at = 0; at < values.length; at++) if (this.has(values[at] as number)) count++;
    return count;
  }

  /** Those of `values` that it does not hold. Where that is all of them, the same list. */
  lacking(values: number[]): number[] {
    return this.countOf(values) === 0 ? values : values.filter((value) => !this.has(value));
  }

  private slotOf(value: number): number {
    const { slots, start, shift, values } = this;
    for (let slot = hashOf(value) >>> shift; ; slot = (slot + 1) & (-1 >>> shift)) {
      const position = slots[start + slot] as number;
      if (position === 0 || values[position - 1] === value) return start + slot;
    }
  }

  private makeTable(shift: number): void {
    const length = 1 << (32 - shift);
    if (taken + length > shared.length) {
      shared = new Int32Array(Math.max(length, SHARED_SLOTS));
      taken = 0;
    }
    this.slots = shared;
    this.start = taken;
    this.shift = shift;
    taken += length;
  }

  private grow(): void {
    this.makeTable(this.shift - 1);
    for (let at = 0; at < this.values.length; at++) this.slots[this.slotOf(this.values[at] as number)] = at + 1;
  }
}

export const setOf = (values: number[]): NumberSet => new NumberSet(values.length).addAll(values);

/** The share of `part` that `whole` holds; 0 for an empty part. */
export const shareIn = (part: number[], whole: NumberSet): number => whole.countOf(part) / (part.length || 1);

/** `shareIn` for two sets. It walks the smaller, so that one huge reply costs nothing at each later turn. */
export function overlap(part: NumberSet, whole: NumberSet): number {
  const common = part.size <= whole.size ? whole.countOf(part.values) : part.countOf(whole.values);
  return common / (part.size || 1);
}

/** The Dice coefficient: 1 for equal sets, and 0 for sets with nothing in common. */
export const likeness = (a: NumberSet, b: NumberSet): number => (2 * overlap(a, b) * a.size) / (a.size + b.size || 1);
