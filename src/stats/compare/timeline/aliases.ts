import { group, sort } from "d3-array";
import { listed } from "../../wording.ts";
import type { Alias } from "../result.ts";
import type { Run } from "../runs.ts";

/** A date (2024-08-06, 20250929, 0613, 05-20), a revision (-001, -v1:0), a digest or a fine-tune. */
const VERSIONED = /\d{4}-\d\d-\d\d|\d{8}|[-@]\d{3,4}(?![\da-z])|-\d\d-\d\d$|-v\d+:\d+$|sha256|(^|\/)ft:/i;
/** Families that are served, and can be replaced, by their makers. The name of open weights stands for the same files. */
const HOSTED = /(^|[/.])((chat)?gpt-[345]|o[134](-|$)|claude-|gemini-|grok-|deepseek-(chat|reasoner))/i;
const FLOATING = /[-:@]latest$/i;

export function withoutProvider(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1).toLowerCase();
}

function sentenceFor(requested: string, answeredBy: string[]): string | null {
  const others = answeredBy.filter((name) => withoutProvider(name) !== withoutProvider(requested));
  if (answeredBy.length > 1 && others.length > 0) {
    return `${requested} is not pinned to a version: it was answered by ${listed(answeredBy)}.`;
  }
  if (VERSIONED.test(requested) && !FLOATING.test(requested)) return null;
  if (others.length > 0) return `${requested} is an alias for ${listed(others)}. Ask for that name to pin it.`;
  const mayMove = FLOATING.test(requested) || HOSTED.test(requested);
  return mayMove ? `${requested} names no dated version, so the model behind it may change.` : null;
}

/** The requested names that are not pinned to a version, the most used first. */
export function aliasesOf(runs: Run[]): Alias[] {
  const aliases = [...group(runs, ({ signals }) => signals.requestedModel)].flatMap(([requested, own]) => {
    const joined = new Set(own.map(({ signals }) => signals.answeredBy));
    const answeredBy = sort(new Set([...joined].flatMap((names) => names?.split(", ") ?? [])));
    const sentence = requested && sentenceFor(requested, answeredBy);
    return requested && sentence ? [{ requested, answeredBy, conversations: own.length, sentence }] : [];
  });
  return sort(aliases, ({ conversations }) => -conversations);
}
