import { group } from "d3-array";
import type { Role } from "../../transcript/conversation.ts";
import type { Warn } from "../fields.ts";
import { roleSuggestedBy } from "../roles.ts";
import type { Mapping } from "./mapping.ts";
import { lastName } from "./paths.ts";

/** The role that a speaker's name gives away, if any. */
export function roleOfSpeaker(speaker: string, { role: path = "", roles = {} }: Mapping): Role | undefined {
  const name = speaker.trim().toLowerCase();
  const chosen = Object.entries(roles).find(([written]) => written.trim().toLowerCase() === name);
  if (chosen) return chosen[1];
  const question = /^is(user|human|customer)$|^inbound$|^(is)(bot|assistant|ai|agent)$/.exec(lastName(path));
  if (question && /^(true|false|yes|no|0|1)$/.test(name)) {
    return /^(true|yes|1)$/.test(name) === Boolean(question[2]) ? "assistant" : "user";
  }
  return roleSuggestedBy(name);
}

/** A role for each speaker of one conversation. Names fill the side that no role has taken. */
export function castOf(speakers: string[], mapping: Mapping, warn: Warn): Map<string, Role> {
  const cast = new Map<string, Role>();
  const strangers: string[] = [];
  for (const speaker of new Set(speakers)) {
    const role = roleOfSpeaker(speaker, mapping);
    if (role) cast.set(speaker, role);
    else strangers.push(speaker);
  }
  const [first] = strangers;
  if (first === undefined) return cast;
  const [hasUser, hasAssistant] = (["user", "assistant"] as const).map((role) => [...cast.values()].includes(role));
  // Beside both sides a third party is neither, and is reported when its message is read.
  if (hasUser && hasAssistant) return cast;
  const reading = hasUser
    ? "each is read as the assistant"
    : hasAssistant
      ? "each is read as the user"
      : "the first to speak is read as the user and the others as the assistant";
  warn(`"${mapping.role}" holds names that are not roles, so ${reading}; a mapping can say otherwise`);
  for (const speaker of strangers) {
    cast.set(speaker, hasUser || (!hasAssistant && speaker !== first) ? "assistant" : "user");
  }
  return cast;
}

export interface Said {
  speaker: string;
  text: unknown;
}

const OFFERS_HELP =
  /\b(can|may) (i|we) ((help|assist)( you| today|\?)|do for you)|^(\w+[!,.]? ){0,3}welcome to\b|\bthanks?( you)? for (calling|contacting|reaching)|\bi(['’]m| am) (here to help|your (\w+ ){0,2}(assistant|bot)|an? (virtual|ai) assistant)|\bwie kann ich .{0,20}helfen|\bpuis-je vous aider|\bpuedo ayudar|\bposso (te )?(ajudar|aiutar)/i;
const MODEL_NAME = /gpt|claude|llama|gemini|mistral|qwen|deepseek|\d+b\b/i;

/** Where speakers are names: those who open by offering help, or who open with one new person after another. */
export function assistantsWhoOpen(conversations: Said[][], mapping: Mapping): Set<string> {
  const openings: { opener: string; partner: string; offers: boolean }[] = [];
  for (const said of conversations) {
    const [first] = said;
    if (!first || roleOfSpeaker(first.speaker, mapping)) continue;
    const partner = said.find(({ speaker }) => speaker !== first.speaker)?.speaker;
    if (partner === undefined || roleOfSpeaker(partner, mapping)) continue;
    const offers = typeof first.text === "string" && OFFERS_HELP.test(first.text.slice(0, 200));
    openings.push({ opener: first.speaker, partner, offers });
  }
  const assistants = [...group(openings, ({ opener }) => opener)].filter(([, own]) => {
    const people = new Set(own.map(({ partner }) => partner).filter((name) => !MODEL_NAME.test(name))).size;
    return own.filter(({ offers }) => offers).length * 4 >= own.length || (people >= 3 && people * 2 > own.length);
  });
  return new Set(assistants.map(([opener]) => opener));
}
