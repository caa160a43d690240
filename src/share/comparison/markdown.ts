import { printable } from "../printable.ts";
import { redact } from "../redact.ts";
import { DEFAULT_REDACTION } from "../secrets.ts";
import type { Section } from "./sections.ts";

const WORD_JOINER = "\u2060";

/** Mentions, references, emoji and bare links are found after escapes are undone, so an unseen character breaks them. */
function escaped(text: string): string {
  return printable(text)
    .replace(/[\\`*_[\]<>|~&$]/g, "\\$&")
    .replace(/[@#]|:(?=\S)|www(?=\.)|GH(?=-\d)/gi, `$&${WORD_JOINER}`);
}

function markdownOf(section: Section): string {
  if (section.kind === "list") return section.items.map((item) => `- ${escaped(item)}`).join("\n");
  if (section.kind !== "table") return section.kind === "lead" ? `**${escaped(section.text)}**` : escaped(section.text);
  const { header, rows, textColumns } = section;
  const rule = header.map((_, at) => (at < textColumns ? ":--" : "--:"));
  return [header.map(escaped), rule, ...rows.map((row) => row.map(escaped))]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

/** It is made to be posted, so keys in the names of models, tasks and tools are masked. */
export async function asMarkdown(sections: Section[]): Promise<string> {
  return (await redact(sections, DEFAULT_REDACTION)).value.map(markdownOf).join("\n\n");
}
