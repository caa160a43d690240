import { type Fields, fieldsOf, isObject, labelOf, snakeCase } from "./fields.ts";

type PartKind = "text" | "reasoning" | "call" | "result" | "page" | "media" | "bookkeeping" | "unknown";

const KIND_BY_TYPE: [RegExp, PartKind][] = [
  [/^(input_|output_|summary_)?text(_content)?$|^refusal$/, "text"],
  [/^(redacted_)?(think(ing)?|reasoning)(_text)?$/, "reasoning"],
  [/^((server_|builtin_)?tool_call|function_call)$|tool_use$/, "call"],
  [/tool_(result|return|call_response)$/, "result"],
  [/^(web_search|web_fetch|search)_result$/, "page"],
  [/^(input_|output_)?(image|audio|video|file|document)(_url|_file|_content)?$/, "media"],
  [/^(computer_screenshot|container_upload|blob|uri|binary|speech)$/, "media"],
];
/** Bedrock's media, each under a field of that name. */
const MEDIA_FIELDS = ["image", "audio", "video", "document"];
const BESIDE_TEXT = ["text", "tool_calls", "thought", "thought_signature", "kind"];

/** A file repeats the same few types in every message. */
const types = new Map<string, { type: string; kind?: PartKind }>();

function typed(part: Fields): { type: string; kind?: PartKind } {
  // A tool's data can have a `kind` of any meaning, so it is a type only beside an address or a media type.
  const written = part.type ?? part.part_kind ?? part.block_type ?? ("media_type" in part ? part.kind : undefined);
  const name = typeof written === "string" && written.length < 60 ? written : "";
  let found = types.get(name);
  if (!found) {
    const type = snakeCase(name).replaceAll("-", "_");
    found = { type, kind: KIND_BY_TYPE.find(([pattern]) => pattern.test(type))?.[1] };
    if (types.size < 1000) types.set(name, found);
  }
  return found;
}

/** In snake case, however it was spelled. Empty where the part names none. */
export function typeOfPart(part: Fields): string {
  return typed(part).type;
}

/** What a part of a message's content is. Gemini's and Bedrock's have no `type`, and are told by their one field. */
export function kindOfPart(part: Fields): PartKind {
  if (part.thought === true) return "reasoning";
  const { type, kind } = typed(part);
  if (kind) return kind;
  if (isObject(part.reasoning_content)) return "reasoning";
  if (part.function_call || isObject(part.tool_use)) return "call";
  if (isObject(part.function_response ?? part.tool_result)) return "result";
  if (part.inline_data || part.file_data || mediaField(part)) return "media";
  if (part.cache_point || type === "compaction") return "bookkeeping";
  // SDKs write every field that a part could have, as null.
  const isBare = Object.keys(part).every((key) => BESIDE_TEXT.includes(key) || part[key] === null);
  return type === "" && isBare && ("text" in part || "thought_signature" in part) ? "text" : "unknown";
}

function mediaField(part: Fields): string | undefined {
  return MEDIA_FIELDS.find((name) => "source" in fieldsOf(part[name]));
}

export function attachmentOf(part: Fields): string {
  const { mime_type } = fieldsOf(part.inline_data ?? part.file_data);
  const named = [
    mime_type,
    part.media_type,
    part.modality,
    part.mime_type,
    part.mime,
    typeOfPart(part),
    mediaField(part),
  ];
  const words = named.map((name) => labelOf(name)?.toLowerCase()).join();
  return /image|audio|video/.exec(words.replace("screenshot", "image").replace("speech", "audio"))?.[0] ?? "file";
}

/** A reply can hold the results of its own calls. What follows a result is a further step. */
export function stagesOf(parts: unknown[]): unknown[][] {
  const stages: unknown[][] = [[]];
  let followsResult = false;
  for (const part of parts) {
    const isResult = isObject(part) && typed(part).kind === "result";
    if (followsResult && !isResult) stages.push([]);
    stages.at(-1)?.push(part);
    followsResult = isResult;
  }
  return stages;
}
