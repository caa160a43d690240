import { describeClause } from "../filter.ts";
import { type Condition, PARTS, TOOL } from "./condition.ts";

function turnsOf(which: string): string {
  if (which === ":" || which === ":last") return which === ":" ? "one turn" : "the last turn";
  return which.startsWith(":") ? `turn ${which.slice(1)}` : `a turn ${which.replace(/\d/, " $&")}`;
}

function inner(condition: Condition): string {
  const words = describeCondition(condition).replace(/^./, (letter) => letter.toLowerCase());
  return "terms" in condition || condition.type === "order" ? `(${words})` : words;
}

/** In words, so that a chip shows how its term was understood. */
export function describeCondition(condition: Condition): string {
  switch (condition.type) {
    case "text": {
      const { part, text, flags } = condition;
      return `${part === TOOL ? "Calls" : PARTS[part]} ${flags === undefined ? `“${text}”` : `/${text}/`}`;
    }
    case "field":
      return describeClause(condition.name + condition.comparison, condition.values);
    case "not":
      return `Not: ${inner(condition.of)}`;
    case "turn":
    case "call": {
      const unit = condition.type === "call" ? "one call" : turnsOf(condition.which);
      return `In ${unit}: ${inner(condition.of).replace(/^\((.*)\)$/s, "$1")}`;
    }
    case "order": {
      const { of, side, negated, other } = condition;
      const link = `with ${negated ? "no" : side === "AFTER" ? "an" : "a"} ${side === "AFTER" ? "earlier" : "later"}`;
      return `${capital(inner(of))}, ${link}: ${inner(other)}`;
    }
    default:
      return capital(condition.terms.map(inner).join(` ${condition.type} `));
  }
}

function capital(words: string): string {
  return words.replace(/^./, (letter) => letter.toUpperCase());
}
