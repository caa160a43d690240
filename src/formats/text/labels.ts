import { greatest, group } from "d3-array";
import type { Role } from "../../transcript/conversation.ts";
import { roleSuggestedBy } from "../roles.ts";
import { isProse } from "../unread.ts";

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
/** These label other things too, and lose a tie. */
const ALSO_WORDS = /^(a|response|model|agent|support)$/;
const ALSO_HEADINGS = /^(a|response|model)$/;
const CUSTOMERS = /^(customer|client|visitor|caller|guest)\b/i;
/** Lines above the first label that are not a title, a rule or a setting. More make the text a document that quotes a chat. */
const MAX_PROSE_LINES = 3;
const MAX_HEADING_LINES = 40;

function roleOf(name: string): Role | undefined {
  if (PEOPLE.test(name)) return "user";
  if (ASSISTANTS.test(name)) return "assistant";
  // A line such as "Model name:" or "Environment:" is part of what someone said.
  const role = /^\S+( \d+)?$|^(ai|support|virtual) (agent|assistant)$/i.test(name) ? roleSuggestedBy(name) : undefined;
  return /^(environment|function|developer|observation)$/i.test(name) ? "log" : role;
}

interface Said {
  role: Role;
  name: string;
  lines: string[];
}

interface Chat {
  heading: string[];
  said: Said[];
}

/** The messages of a chat that is written out as lines, and what stands above them. Null for any other text. */
export function chatIn(lines: string[]): Chat | null {
  const chats = STYLES.flatMap((style) => splitBy(style, lines) ?? []);
  return chats.sort((a, b) => a.heading.length - b.heading.length)[0] ?? null;
}

interface Label {
  name: string;
  /** Undefined for a name that gives no side away. */
  role: Role | undefined;
  /** What follows it on its line. */
  rest: string;
  at: number;
}

function splitBy(style: RegExp, lines: string[]): Chat | null {
  const labels = labelsIn(style, lines);
  const person = personIn(labels);
  const answerers = person ? answerersIn(labels, person) : [];
  if (!person || answerers.length === 0) return null;
  // Only these names speak, so that a "Customer:" in a script or an "A:" among choices is no new speaker.
  const own = labels.flatMap((label): (Label & Pick<Said, "role">)[] => {
    const { name, role, at } = label;
    if (isSame(name, person.name)) return [{ ...label, role: "user" }];
    if (answerers.includes(name.toLowerCase())) return [{ ...label, role: "assistant" }];
    return role === (at < person.at ? "system" : "tool") ? [{ ...label, role }] : [];
  });
  const heading = lines.slice(0, own[0]?.at);
  const prose = heading.filter((line) => /^\s*\p{L}[^:]*$/u.test(line));
  if (prose.length > MAX_PROSE_LINES || heading.filter((line) => line.trim()).length > MAX_HEADING_LINES) return null;
  const said = own.map(({ role, name, rest, at }, place) => ({
    role,
    name,
    lines: [rest, ...lines.slice(at + 1, own[place + 1]?.at)],
  }));
  return { heading, said };
}

const isSame = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** VS Code copies a chat with the name of the user's account on its first line. */
function personIn(labels: Label[]): Label | undefined {
  const isFromEditor = labels[0]?.at === 0 && labels.some(({ name }) => name === "GitHub Copilot");
  const named =
    labels.find(({ name }) => /^(user|human|you)$/i.test(name)) ?? labels.find(({ role }) => role === "user");
  return isFromEditor && !labels[0]?.role ? labels[0] : named;
}

/**
 * Who answers most often, and whoever takes over. A name of its own, such as a bot's, has to answer twice at least, and
 * to be the first it has to answer every prompt.
 */
function answerersIn(labels: Label[], person: Label): string[] {
  const prompts = labels.filter(({ name }) => isSame(name, person.name));
  let asked = 0;
  const answers = labels.flatMap((label) => {
    if (label === prompts[asked]) asked++;
    else if (asked > 0 && (label.role ?? "assistant") === "assistant") return { ...label, asked };
    return [];
  });
  const byName = group(answers, ({ name }) => name.toLowerCase());
  const turnsOf = (own: typeof answers): Set<number> => new Set(own.map((answer) => answer.asked));
  const speaks = (own: typeof answers, least: number): boolean =>
    turnsOf(own).size >= Math.max(2, least) && own.some(({ rest }) => isProse(rest));
  const ranks = [...byName].flatMap(([name, own]) => {
    if (own[0]?.role) return { name, own, rank: 1 + turnsOf(own).size + (ALSO_WORDS.test(name) ? 0 : 0.5) };
    return speaks(own, prompts.length - 1) ? { name, own, rank: 1 } : [];
  });
  const first = greatest(ranks, ({ rank }) => rank);
  if (!first) return [];
  const answered = turnsOf(first.own);
  const takesOver = (name: string, own: typeof answers): boolean => {
    const alone = own.filter((answer) => !answered.has(answer.asked));
    if (!own[0]?.role || ALSO_HEADINGS.test(name)) return speaks(alone, 2);
    // A customer is handed over in mid-turn too. A user's prompt is likelier to quote a chat.
    return alone.length > 0 || CUSTOMERS.test(person.name);
  };
  return [...byName].flatMap(([name, own]) => (name === first.name || takesOver(name, own) ? name : []));
}

/** Labels inside a block of code are quoted. A block that is never closed was cut off, and hides nothing. */
function labelsIn(style: RegExp, lines: string[]): Label[] {
  const isFence = (line: string): boolean => line.includes("```") && /^([\w ]{1,30}:)?\s*```[^`]*$/.test(line);
  const hasBlocks = lines.filter(isFence).length % 2 === 0;
  let isQuoted = false;
  return lines.flatMap((line, at) => {
    const [, name = "", rest = ""] = (!isQuoted && style.exec(line)) || [];
    if (hasBlocks && isFence(line)) isQuoted = !isQuoted;
    return name ? { role: roleOf(name), name, rest, at } : [];
  });
}
