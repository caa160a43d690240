import { greatest } from "d3-array";
import type { Message } from "../../transcript/conversation.ts";
import { roleSuggestedBy } from "../roles.ts";

const TIME = String.raw`[[(]?\d[\d:/.,TZ -]{3,24}(?: ?[ap]m)?[\])]?`;
const NAME = String.raw`(\p{L}[\p{L}\d. -]{0,29}?)(?: said)?(?: ?(?:\([^()\n]{1,40}\)|\[[\d:]+\]))?`;
const ICON = String.raw`(?:\p{Extended_Pictographic}\S* )?`;
/** Each way of writing a label, with the name and then the rest of the line. A chat keeps to one. */
const STYLES = [
  `(?:${TIME} (?:- )?)?(?:>> )?${ICON}${NAME} ?[:：](?!//)`,
  String.raw`(?:${TIME} )?\[${NAME}\](?!\():?`,
  String.raw`(?:[-*] )?${ICON}_?(?:\*\*|__)${ICON}${NAME}(?::(?:\*\*|__)|(?:\*\*|__)(?::|_?\s*$))`,
  String.raw`#{1,4} ${ICON}(?:\*\*)?${NAME}(?:\*\*)?(?::|\s*$)`,
  String.raw`(?:[=-]{2,} ?)?(user|assistant|human|system|you|chatgpt)(?: ?[=-]{2,})?\s*$`,
].map((label) => new RegExp(String.raw`^ {0,3}${label}[ \t]?(.*)`, "iu"));

const PEOPLE = /^(you|me|q|prompt|usuario|utilisateur|nutzer|benutzer|用户)$/i;
const ASSISTANTS =
  /^(a|response|(github )?copilot|cursor|grok|perplexity|asistente|assistent|助手|(gpt|claude|gemini|llama|qwen|mistral|deepseek)[\w. -]*)$/i;
const ALSO_WORDS = /^(a|response|model|agent|support)$/;
/** Lines above the first label that are not a title, a rule or a setting. More make the text a document that quotes a chat. */
const MAX_PROSE_LINES = 3;

function roleOf(name: string): Message["role"] | undefined {
  if (PEOPLE.test(name)) return "user";
  if (ASSISTANTS.test(name)) return "assistant";
  // A line such as "Model name:" or "Note:" is part of what someone said.
  const role = /^\S+( \d+)?$|^(ai|support|virtual) (agent|assistant)$/i.test(name) ? roleSuggestedBy(name) : undefined;
  return role === "log" || /^(environment|function|developer|observation)$/i.test(name) ? undefined : role;
}

interface Said {
  role: Message["role"];
  name: string;
  lines: string[];
}

/** The messages of a chat that is written out as lines, and what stands above them. Null for any other text. */
export function chatIn(lines: string[]): { heading: string[]; said: Said[] } | null {
  const chats = STYLES.flatMap((style) => splitBy(style, lines) ?? []);
  return chats.sort((a, b) => a.heading.length - b.heading.length)[0] ?? null;
}

function splitBy(style: RegExp, lines: string[]): { heading: string[]; said: Said[] } | null {
  const labels = labelsIn(style, lines);
  // Each side has one name, so that a "Customer:" in a script or an "A:" among choices is no new speaker.
  const first =
    labels.find(({ name }) => /^(user|human|you)$/i.test(name)) ?? labels.find(({ role }) => role === "user");
  if (!first) return null;
  const person = first.name.toLowerCase();
  const answers = new Map<string, Set<number>>();
  let asked = 0;
  for (const { role, name } of labels) {
    if (name.toLowerCase() === person) asked++;
    else if (role === "assistant" && asked > 0)
      answers.set(name.toLowerCase(), (answers.get(name.toLowerCase()) ?? new Set<number>()).add(asked));
  }
  // The assistant is who answers most often, and of two such the one whose name could label nothing else.
  const [assistant] = greatest(answers, ([name, turns]) => turns.size + (ALSO_WORDS.test(name) ? 0 : 0.5)) ?? [];
  if (!assistant) return null;
  const names = [person, assistant];
  const own = labels.filter(
    ({ role, name, at }) =>
      names.includes(name.toLowerCase()) || (role === "system" ? at < first.at : role === "tool" && at > first.at),
  );
  const heading = lines.slice(0, own[0]?.at);
  const prose = heading.filter((line) => /^\s*\p{L}[^:]*$/u.test(line));
  if (prose.length > MAX_PROSE_LINES || heading.filter((line) => line.trim()).length > 40) return null;
  return {
    heading,
    said: own.map(({ role, name, rest, at }, place) => ({
      role,
      name,
      lines: [rest, ...lines.slice(at + 1, own[place + 1]?.at)],
    })),
  };
}

/** Labels inside a block of code are quoted. A block that is never closed was cut off, and hides nothing. */
function labelsIn(style: RegExp, lines: string[]): { role: Message["role"]; name: string; rest: string; at: number }[] {
  const isFence = (line: string): boolean => /^(\S+:\s*)?\s*```[^`]*$/.test(line);
  const hasBlocks = lines.filter(isFence).length % 2 === 0;
  let isQuoted = false;
  return lines.flatMap((line, at) => {
    const [, name = "", rest = ""] = (!isQuoted && style.exec(line)) || [];
    if (hasBlocks && isFence(line)) isQuoted = !isQuoted;
    const role = name ? roleOf(name) : undefined;
    return role ? { role, name, rest, at } : [];
  });
}
