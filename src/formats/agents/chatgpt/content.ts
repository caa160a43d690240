import { readContent } from "../../content.ts";
import { paragraphs, wordOf } from "../../entries.ts";
import { type Fields, fieldsOf, isObject, labelOf, objectsOf } from "../../fields.ts";
import { tryParseJson } from "../../json/parse.ts";

export function textOf(content: Fields): string {
  if (Array.isArray(content.parts)) return paragraphs(...content.parts.map(partText));
  switch (wordOf(content.content_type)) {
    case "user_editable_context":
      return paragraphs(content.user_profile, content.user_instructions);
    case "model_editable_context":
      return paragraphs(content.model_set_context, content.repo_summary);
    case "thoughts":
      return paragraphs(...objectsOf(content.thoughts).flatMap((thought) => [thought.summary, thought.content]));
    case "tether_browsing_display":
      return paragraphs(content.summary, content.result);
    case "tether_quote":
    case "sonic_webpage":
      return paragraphs(content.title, content.url, content.text);
    case "system_error":
      return paragraphs(content.name, content.text);
    default:
      return readContent(content.text ?? content.content ?? JSON.stringify(content)).text;
  }
}

function partText(part: unknown): unknown {
  if (!isObject(part)) return part;
  return mediumOf(part) ? null : (fieldsOf(part).text ?? JSON.stringify(part));
}

function mediumOf(part: unknown): string | undefined {
  const type = wordOf(fieldsOf(part).content_type);
  return type.endsWith("asset_pointer") ? (/image|audio|video/.exec(type)?.[0] ?? "file") : undefined;
}

/** An uploaded image is both a part and a listed file, and counts once. */
export function attachmentsOf(content: Fields, metadata: Fields): string[] {
  const media = objectsOf(content.parts).flatMap((part) => mediumOf(part) ?? []);
  const files = objectsOf(metadata.attachments)
    .filter((file) => !(media.includes("image") && wordOf(file.mime_type).startsWith("image/")))
    .map((file) => labelOf(file.name) ?? "file");
  return [...media, ...files];
}

/** U+E200, a kind, arguments that each follow U+E202, and U+E201. */
const WIDGET = /( ?)(\ue200[^\ue200\ue201]*\ue201)/g;
const CITED_SPAN = /[\ue203\ue204\ue206]/g;
const BRACKETED_CITATION = / ?【\d+(?::\d+)?†[^【】]*】/g;

/** Citations are not the reply's words. A widget that stands for words, such as a name, gives way to them. */
export function withoutMarkers(text: string, metadata: Fields): string {
  const alts = new Map(objectsOf(metadata.content_references).map(({ matched_text, alt }) => [matched_text, alt]));
  return text
    .replace(WIDGET, (_, space: string, marker: string) => {
      const [kind = "", argument = ""] = marker.slice(1, -1).split("\ue202");
      const entity = kind.endsWith("entity") ? tryParseJson(argument) : undefined;
      const words = kind.endsWith("cite") ? null : labelOf(Array.isArray(entity) && entity[1], alts.get(marker));
      return words ? space + words : "";
    })
    .replace(CITED_SPAN, "")
    .replace(BRACKETED_CITATION, "");
}
