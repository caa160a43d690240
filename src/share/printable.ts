/** Text from a file must not move the cursor, start a line or turn round the words beside it. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029]/gu, " ").replace(/\p{Bidi_Control}/gu, "");
}

/** The same characters but the line feed, as escapes that JSON reads back as they were. */
export function withEscapes(lines: string): string {
  return lines.replace(
    // biome-ignore lint/suspicious/noControlCharactersInRegex: ranges scan a long output faster than properties do
    /[\0-\t\v-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
