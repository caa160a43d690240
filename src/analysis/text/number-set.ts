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

/** An open-addressed set of stems or numbers. Every reply fills two, and a Set takes several times as long. */
export class NumberSet {
  /** In the order in which they were added. */
  readonly values: number[] = [];
  /** Positions in `values`. A power of two long, and never more than half full. */
  private slots: (number | undefined)[];
  private shift: number;

  constructor(expected = 8) {
    this.shift = Math.clz32(Math.min(expected, LARGEST_GUESS) | 1) - 1;
    this.slots = new Array(1 << (32 - this.shift));
  }

  get size(): number {
    return this.values.length;
  }

  has(value: number): boolean {
    return this.slots[this.slotOf(value)] !== undefined;
  }

  /** How many values were added before this one. */
  positionOf(value: number): number | undefined {
    return this.slots[this.slotOf(value)];
  }

  add(value: number): void {
    const slot = this.slotOf(value);
    if (this.slots[slot] !== undefined) return;
    this.slots[slot] = this.values.length;
    if (this.values.push(value) * 2 > this.slots.length) this.grow();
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
    const { slots, values } = this;
    let slot = hashOf(value) >>> this.shift;
    for (let at = slots[slot]; at !== undefined && values[at] !== value; at = slots[slot]) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private grow(): void {
    this.shift--;
    this.slots = new Array(1 << (32 - this.shift));
    for (let at = 0; at < this.values.length; at++) this.slots[this.slotOf(this.values[at] as number)] = at;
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
