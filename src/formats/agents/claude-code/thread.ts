import type { Message } from "../../../transcript/conversation.ts";
import { readTree, type TreeNode } from "../../branches.ts";
import { extend, wordOf } from "../../entries.ts";
import { type Fields, fieldsOf, labelOf } from "../../fields.ts";
import { readUsage, settleTokens } from "../../usage.ts";
import { ABSORBED, readLine } from "./line.ts";
import { COMMAND, withAnsweredCommands } from "./user-text.ts";

/** In lines. */
const ECHO_REACH = 20;

/** A prompt and the lines that follow from it. */
interface Exchange extends TreeNode {
  lines: { line: Fields; messages: Message[] }[];
}

/**
 * The lines of one agent. Parallel calls and hooks fork the parent links too, so the tree is one of prompts:
 * only a prompt that goes back to an earlier exchange abandons anything.
 */
export function readThread(lines: Fields[]): Message[] {
  const opening: Exchange = { id: "opening", parent: null, lines: [] };
  const exchanges = [opening];
  const owners = new Map<unknown, Exchange>();
  let current = opening;
  let linked = false;
  const echoes = echoedPrompts(lines);
  for (const line of lines) {
    const messages = echoes.has(line) ? [] : readLine(line);
    const parent = owners.get(line.parent_uuid);
    const typed = wordOf(line.type) === "user" && messages.some(({ role }) => role === "user");
    const isResult = messages.some(({ role }) => role === "tool");
    let owner = isResult ? current : (parent ?? current);
    if (typed || messages.some(({ name }) => name === COMMAND)) {
      // An edit of the very first prompt has no line to go back to.
      const restarts = typed && linked && line.parent_uuid === null;
      owner = { id: String(exchanges.length), parent: (restarts ? opening : owner).id, lines: [] };
      exchanges.push(owner);
      current = owner;
    } else if (messages.some(({ role }) => role === "assistant")) {
      current = owner;
      linked ||= parent !== undefined;
    }
    owner.lines.push({ line, messages });
    if (labelOf(line.uuid)) owners.set(line.uuid, owner);
  }
  return readTree(exchanges, current.id, (run) => withAnsweredCommands(run.flatMap(joinReplies)));
}

/** Where a prompt that was absorbed mid-turn also has a line of its own, the queue's line only repeats it. */
function echoedPrompts(lines: Fields[]): Set<Fields> {
  const prompt = (line: Fields): string | undefined => readLine(line).find(({ role }) => role === "user")?.text;
  const echoes = new Set<Fields>();
  for (const [at, line] of lines.entries()) {
    if (line.reason !== ABSORBED) continue;
    const near = lines.slice(Math.max(0, at - ECHO_REACH), at + ECHO_REACH);
    const isOwnLine = (other: Fields, place: number): boolean =>
      other.type === "attachment" || (other.type === "user" && place > near.indexOf(line));
    if (near.some((other, place) => isOwnLine(other, place) && prompt(other) === prompt(line))) echoes.add(line);
  }
  return echoes;
}

/** Each block of a reply has a line of its own, and the results of its first calls can come between them. */
function joinReplies({ lines }: Exchange): Message[] {
  const joined: Message[] = [];
  const replies = new Map<string, Message>();
  let settled = 0;
  for (const { line, messages } of lines) {
    const id = labelOf(fieldsOf(line.message).id);
    for (const message of messages) {
      const reply = id && message.role === "assistant" ? replies.get(id) : undefined;
      if (reply) extend(reply, message);
      else joined.push(message);
      if (id && !reply && message.role === "assistant") replies.set(id, message);
    }
    if (wordOf(line.type) !== "result") continue;
    // Printed output gives a reply's usage as it stood when the reply began, and the true total at the end.
    const answer = labelOf(line.result);
    const silent = !joined.slice(settled).some(({ role }) => role === "assistant");
    if (answer && silent && line.is_error !== true) joined.push({ role: "assistant", text: answer });
    settleTokens(joined.slice(settled), readUsage(line.usage));
    settled = joined.length;
  }
  return joined;
}
