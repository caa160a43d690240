const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|\[\s*\]|\{\s*\}|[[\]{},:]|\s+/g;
/** Deeper levels share one indent, so that the text cannot grow with the square of its depth. */
const MAX_INDENT = 30;

/** Changes only the space between tokens: numbers keep their digits, and the start of a record can be laid out alone. */
export function indentJson(json: string): string {
  let depth = 0;
  const newLine = (change: number): string => {
    depth = Math.max(0, depth + change);
    return `\n${"  ".repeat(Math.min(depth, MAX_INDENT))}`;
  };
  return json.replace(TOKEN, (token) => {
    if (token === "{" || token === "[") return token + newLine(1);
    if (token === "}" || token === "]") return newLine(-1) + token;
    if (token === ",") return token + newLine(0);
    return token === ":" ? ": " : token.trim();
  });
}
