import type { Evidence } from "../../transcript/finding.ts";

const LONGEST_QUOTE = 200;

/** A literal part of `text`, short enough to read, that holds the character at `focus`. */
export function excerpt(text: string, focus = 0, longest = LONGEST_QUOTE): string {
  if (text.length <= longest) return text.trim();
  let start = Math.max(0, Math.min(focus - (longest >> 1), text.length - longest));
  let end = start + longest;
  const window = text.slice(start, end);
  if (end < text.length && window.lastIndexOf(" ") > longest * 0.7) end = start + window.lastIndexOf(" ");
  if (start > 0 && window.indexOf(" ") < longest * 0.3) start += window.indexOf(" ") + 1;
  return text
    .slice(start, end)
    .replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "")
    .trim();
}

/** Keeps the start and the end of a long text. */
export function clipped(text: string, length: number): string {
  if (text.length <= length) return text;
  // Never between the halves of a surrogate pair, which some servers refuse.
  const head = text.slice(0, length / 2).replace(/[\ud800-\udbff]$/, "");
  const tail = text.slice(-length / 2).replace(/^[\udc00-\udfff]/, "");
  return `${head} […] ${tail}`;
}

/** Evidence from one turn, or none where there is nothing to quote. */
export function cite(turn: number, text: string | undefined, focus = 0): Evidence[] {
  const quote = excerpt(text ?? "", focus);
  return quote === "" ? [] : [{ turn, quote }];
}

/** Someone's words inside a reason. */
export function inQuotes(text: string, longest = 80): string {
  const whole = text
    .slice(0, 400)
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
  const short = excerpt(whole, 0, longest);
  return `“${short.replace(/[.,;:!]+$/, "")}${short.length < whole.length ? "…" : ""}”`;
}
