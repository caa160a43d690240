/** The parts of a transcript that a term can be held to, each with its name in words. */
export const PARTS = {
  assistant: "The assistant says",
  user: "The user says",
  system: "The system prompt says",
  reasoning: "The reasoning says",
  args: "A call's arguments hold",
  result: "A tool's result holds",
  text: "Any text holds",
};

export const TOOL = "tool";

export type Part = keyof typeof PARTS | typeof TOOL;

export function partNamed(name: string): Part | undefined {
  const own = name.toLowerCase();
  return own === TOOL || Object.hasOwn(PARTS, own) ? (own as Part) : undefined;
}

export interface TextCondition {
  type: "text";
  part: Part;
  text: string;
  /** Present where the text is a pattern. */
  flags?: string;
}

/** It holds with any of its values. */
export interface FieldCondition {
  type: "field";
  name: string;
  comparison: string;
  values: string[];
}

/** One turn or one call meets the whole of `of`. `which` is `:` for any, or such as `:last`, `:2` and `>3`. */
export interface UnitCondition {
  type: "turn" | "call";
  which: string;
  of: Condition;
}

/** Something that `of` finds stands after or before something that `other` finds, or does not. */
export interface OrderCondition {
  type: "order";
  side: "AFTER" | "BEFORE";
  negated: boolean;
  of: Condition;
  other: Condition;
}

/** A query as a tree. It is plain data, so that it can be sent to a thread. */
export type Condition =
  | { type: "and" | "or"; terms: Condition[] }
  | { type: "not"; of: Condition }
  | TextCondition
  | FieldCondition
  | UnitCondition
  | OrderCondition;

export function joined(type: "and" | "or", terms: Condition[]): Condition {
  const flat = terms.flatMap((term) => (term.type === type ? term.terms : term));
  return flat.length === 1 ? (flat[0] as Condition) : { type, terms: flat };
}

export function negatedIf(isNegated: boolean, of: Condition): Condition {
  if (!isNegated) return of;
  return of.type === "not" ? of.of : { type: "not", of };
}

/** A word or phrase that may stand anywhere. */
export function isPlain(condition: Condition): boolean {
  return condition.type === "text" && condition.part === "text" && condition.flags === undefined;
}

/** What `AND`, `OR` and `NOT` join. */
export function atomsOf(condition: Condition): Condition[] {
  if ("terms" in condition) return condition.terms.flatMap(atomsOf);
  return condition.type === "not" ? atomsOf(condition.of) : [condition];
}

/** The fields that only a run's row can tell. The tools that it called are in its transcript too. */
export function rowFieldsOf(condition: Condition): FieldCondition[] {
  return atomsOf(condition).filter((atom): atom is FieldCondition => atom.type === "field" && atom.name !== TOOL);
}

/** Whether it always has a place in the transcript where it holds. */
export function hasPlace(condition: Condition): boolean {
  if (rowFieldsOf(condition).length > 0) return false;
  if (condition.type === "and") return condition.terms.some(hasPlace);
  return condition.type === "or" ? condition.terms.every(hasPlace) : condition.type !== "not";
}

/** Splits a query into the largest parts that read the transcript alone, and gives it anew with each of them whole. */
export function withTextParts(condition: Condition): { condition: Condition; parts: Condition[] } {
  const parts: Condition[] = [];
  const isText = (own: Condition): boolean => rowFieldsOf(own).length === 0;
  const split = (own: Condition): Condition => {
    if (isText(own)) parts.push(own);
    else if (own.type === "not") return { ...own, of: split(own.of) };
    else if ("terms" in own) {
      const [texts, others] = [own.terms.filter(isText), own.terms.filter((term) => !isText(term))];
      return { ...own, terms: [...(texts.length > 0 ? [joined(own.type, texts)] : []), ...others].map(split) };
    }
    return own;
  };
  return { condition: split(condition), parts };
}
