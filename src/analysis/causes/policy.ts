import type { ConversationIndex } from "../conversation-index.ts";
import { rememberRecent } from "../remember.ts";
import { toolWords, verbIn } from "../tools/effects.ts";
import { sentencesOf, stemOf } from "./trace.ts";

const MOST_SENTENCES = 4;
const RULES = /\b(?:only|must|cannot|can ?not|never|not|unless|always)\b/i;

/** Runs of one file share a system prompt, so each tool's sentences are looked up once. */
const lookupIn = rememberRecent((policy: string) => {
  let heading = "";
  const sentences = policy
    .slice(0, 60_000)
    .split("\n")
    .flatMap((line) => {
      if (!line.startsWith("#"))
        return sentencesOf(line).map((text) => ({ text: text.replace(/^[\s*-]+/, "").trim(), heading }));
      heading = line.toLowerCase();
      return [];
    });
  const known = new Map<string, string[]>();
  const find = (tool: string): string[] => {
    const verb = stemOf(verbIn(tool) ?? "\0");
    const words = toolWords(tool)
      .filter((word) => word.length > 2)
      .map(stemOf);
    const isVague = /^(?:updat|modif|chang|set|toggl|send|make)/.test(verb);
    const needed = isVague ? (words.at(-1) ?? verb) : verb;
    const scored = sentences.flatMap(({ text, heading }, at) => {
      const lower = text.toLowerCase();
      const isNamed = /[_A-Z]/.test(tool) ? text.includes(tool) : text.includes(`\`${tool}\``);
      if (
        text.length > 400 ||
        text.length < 20 ||
        !(isNamed || (lower.includes(needed) && tool.length > needed.length + 2))
      )
        return [];
      const shared = words.filter((word) => lower.includes(word)).length;
      const score =
        4 * Number(isNamed) +
        shared +
        2 * Number(heading.includes(needed) && (!isVague || /chang|modif|updat/.test(heading))) +
        2 * Number(RULES.test(text)) +
        (isVague && !/chang|modif|updat|\badd|send|offer|turn|toggle/.test(lower) ? -3 : 0);
      return score > 2 ? { text, at, score } : [];
    });
    return scored
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_SENTENCES)
      .sort((a, b) => a.at - b.at)
      .map(({ text }) => text);
  };
  return (tool: string): string[] => known.get(tool) ?? known.set(tool, find(tool)).get(tool) ?? [];
});

/** For each tool, the system prompt's sentences that name it or speak of what it does, a sentence to a line. */
export function policyOn({ conversation }: ConversationIndex, tools: string[]): { tool: string; sentences: string }[] {
  const policy = tools.length > 0 && conversation.messages.find(({ role }) => role === "system")?.text;
  if (!policy) return [];
  return [...new Set(tools)]
    .map((tool) => ({ tool, sentences: lookupIn(policy)(tool).join("\n") }))
    .filter(({ sentences }) => sentences);
}
