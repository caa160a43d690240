import {
  type Condition,
  type FieldCondition,
  hasPlace,
  joined,
  negatedIf,
  type OrderCondition,
  type Part,
  partNamed,
  type UnitCondition,
} from "./condition.ts";
import { printCondition } from "./print.ts";
import type { Remarks } from "./problems.ts";
import type { Term } from "./terms.ts";

/** What the brackets round a term say of it. */
export interface Within {
  part?: Part;
  unit?: UnitCondition["type"];
}

const MAX_DEPTH = 40;
/** A run can have several values of these. */
const MANY_VALUED = ["tool", "kind", "mode", "mark", "tag"];

/** Joins terms into a tree. From loose to tight: `OR`, then `AND` or a space, then order, then `NOT`. */
export class Parser {
  private at = 0;
  private depth = 0;

  constructor(
    private readonly terms: Term[],
    private readonly remarks: Remarks,
    /** Gives nothing for a term that it refuses. */
    private readonly readTerm: (term: Term, within: Within) => Condition[],
  ) {}

  parse(): Condition {
    const condition = this.either({});
    const stray = this.terms[this.at];
    if (stray) {
      const removal = this.remarks.fix(stray.whole, "", "Take it out");
      this.remarks.refuse(stray.whole, "This bracket closes nothing. To search for one, put it in quotes.", removal);
    }
    return condition;
  }

  private mark(ahead = 0): string | undefined {
    return this.terms[this.at + ahead]?.mark;
  }

  private either(within: Within): Condition {
    if (this.mark() === "OR") this.refuseLoose(this.at);
    const options = [this.all(within)];
    while (this.mark() === "OR") {
      this.passOperator();
      options.push(this.all(within));
    }
    const condition = joined(
      "or",
      options.map((terms) => joined("and", terms)),
    );
    if (options.length > 1 && options.some(({ length }) => length > 1))
      this.remarks.notes.push(
        `OR joins all that stands on each side, so this is read as ${printCondition(condition)}.`,
      );
    return condition;
  }

  /** A field that is named twice takes either value, unless `AND` stands between. */
  private all(within: Within): Condition[] {
    const terms: Condition[] = [];
    const named = new Map<string, FieldCondition>();
    while (this.at < this.terms.length && this.mark() !== "OR" && this.mark() !== ")") {
      if (this.mark() === "AND") {
        if (terms.length === 0) this.refuseLoose(this.at);
        this.passOperator();
        named.clear();
        continue;
      }
      const isBare = !this.mark();
      for (const term of this.ordered(within)) {
        const isChoice = isBare && term.type === "field" && !term.comparison;
        const earlier = isChoice ? named.get(term.name) : undefined;
        if (isChoice && earlier) {
          earlier.values = [...new Set([...earlier.values, ...term.values])];
          if (MANY_VALUED.includes(term.name))
            this.remarks.notes.push(`${term.name}: twice finds either value. For both, put AND between them.`);
        } else terms.push(term);
        if (isChoice && !earlier) named.set(term.name, term);
      }
    }
    return terms;
  }

  private ordered(within: Within): Condition[] {
    let terms = this.sideAhead() ? [] : this.single(within);
    for (let side = this.sideAhead(); side; side = this.sideAhead()) {
      const [first, negated] = [this.terms[this.at] as Term, this.mark() === "NOT"];
      this.at += Number(negated);
      const place = { start: first.whole.start, end: (this.terms[this.at] as Term).whole.end };
      const others = this.passOperator() ? this.single(within) : [];
      const [of, other] = [joined("and", terms), joined("and", others)];
      if (!hasPlace(of) || !hasPlace(other)) {
        const example = `tool:refund ${negated ? "NOT " : ""}${side} tool:get_order`;
        this.remarks.refuse(place, `${side} needs text or a call to find on each side, as in ${example}.`);
      }
      terms = [{ type: "order", side, negated, of, other }];
    }
    return terms;
  }

  private sideAhead(): OrderCondition["side"] | undefined {
    const mark = this.mark(Number(this.mark() === "NOT"));
    return mark === "AFTER" || mark === "BEFORE" ? mark : undefined;
  }

  private single(within: Within): Condition[] {
    let negated = false;
    for (; this.mark() === "NOT"; negated = !negated) if (!this.passOperator()) return [];
    const term = this.terms[this.at++] as Term;
    const terms = term.mark === "(" ? this.group(term, within) : this.readTerm(term, within);
    return negated && terms.length > 0 ? [negatedIf(true, joined("and", terms))] : terms;
  }

  private group({ whole, negated }: Term, within: Within): Condition[] {
    const { remarks } = this;
    if (this.depth === MAX_DEPTH) {
      remarks.refuse(whole, `Brackets go at most ${MAX_DEPTH} deep.`);
      this.at = this.terms.length;
      return [];
    }
    const [, name = "", which = ""] = /^([a-z]*)(?::(?=[<>]))?(.*)\($/.exec(whole.text.toLowerCase()) ?? [];
    const unit = name === "turn" || name === "call" ? name : undefined;
    const isEmpty = this.mark() === ")";
    this.depth++;
    const of = this.either({ part: partNamed(name) ?? within.part, unit: unit ?? within.unit });
    this.depth--;
    if (this.mark() !== ")") remarks.refuse(whole, "This bracket is not closed.", remarks.closedBy(")"));
    else this.at++;
    if (isEmpty) remarks.refuse(whole, "These brackets hold nothing.");
    if (which === ":0") remarks.refuse(whole, "Turns count from 1.", remarks.fix(whole, "turn:1("));
    return [negatedIf(negated, unit ? { type: unit, which, of } : of)];
  }

  /** Whether a term follows it, as one must. */
  private passOperator(): boolean {
    const next = this.terms[++this.at];
    const isFollowed = next !== undefined && !this.sideAhead() && [undefined, "(", "NOT"].includes(next.mark);
    if (!isFollowed) this.refuseLoose(this.at - 1);
    return isFollowed;
  }

  private refuseLoose(at: number): void {
    const { whole } = this.terms[at] as Term;
    const message = `${whole.text} needs a term ${whole.text === "NOT" ? "after it" : "on each side"}.`;
    this.remarks.refuse(whole, message, this.remarks.asText(whole));
  }
}
