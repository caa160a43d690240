import type { Filter } from "../../query/filter.ts";

/** A main finding in plain words, with the conversations behind it. */
export interface Headline {
  /** `loss`, `accuracy`, `spread`, `model`, `tools`, `causes`, `coverage`, or the id of a kind. */
  topic: string;
  claim: string;
  detail: string;
  pick: Filter;
  /** It only says that nothing was found, so a screen may give it less room. */
  isNull?: boolean;
  /** Where the claim has several numbers: each stretch of it that has conversations of its own. */
  parts?: { text: string; pick: Filter }[];
}

/** With fewer instructions or conversations than this, a group is not singled out as the worst. */
export const ENOUGH = 10;
