import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { shuffler } from "d3-array";
import { randomLcg } from "d3-random";
import { groupAdvice } from "../../src/analysis/causes/groups.ts";
import type { Cause } from "../../src/transcript/cause.ts";
import type { Conversation, Message } from "../../src/transcript/conversation.ts";
import { splitTurns } from "../../src/transcript/turns.ts";
import { dataFolder, groupBy, readJson } from "../detectors/data.ts";
import { isHeldOut, loadCoding, loadService, rowsOf, sourceOf } from "./data.ts";

const [DRAWN, PART] = [40, 74_000];

function runText({ messages }: Conversation, longestResult: number): string {
  const line = ({ role, text, toolCalls = [] }: Message, place: string): string => {
    const isCut = role === "tool" && text.length > longestResult;
    const said = isCut ? `${text.slice(0, longestResult)} [${text.length - longestResult} more characters]` : text;
    return [`[${place}] ${role}: ${said}`, ...toolCalls.map((call) => `    CALL ${call.name} ${call.arguments}`)].join(
      "\n",
    );
  };
  const { turns, unanswered } = splitTurns(messages);
  const lines = turns.flatMap(({ index, steps, messages: own }) =>
    own.map((message) => {
      const step = steps.find((one) => one.message === message);
      return line(message, `turn ${index}${step ? `, step ${step.index}` : ""}`);
    }),
  );
  return [...lines, ...unanswered.map((message) => line(message, "unanswered"))].join("\n");
}

/** Tool results are cut only where the run would not fit in a part. */
function itemText(run: Conversation, cause: Cause, at: number): string {
  const head = `======== ITEM ${at + 1}: ${run.key} (failed)\nEXPECTATION: ${JSON.stringify(run.expectation ?? null)}\n`;
  const tail = `\nTHE CAUSE SHOWN TO THE USER\nGroup: ${cause.title}\nAt: turn ${cause.turn}, step ${cause.step}\nBasis: ${cause.basis}\nReason: ${cause.reason}\nTry: ${groupAdvice(cause)}\n\n`;
  const texts = [Infinity, 4000, 1500, 600, 200].map((longest) => head + runText(run, longest) + tail);
  return texts.find(({ length }) => length < PART) ?? `${texts.at(-1)?.slice(0, PART - tail.length - 20)} [cut]${tail}`;
}

// Writes causes of held-out runs that no judge has read, drawn at random, for one who has not seen the rules.
const [data, folder = "causes-to-judge"] = [dataFolder(), process.argv[3]];
const judged = new Set(readJson<{ key: string }[]>("scripts/causes/verdicts.json").map(({ key }) => key));
const runs = [...(await loadService(data)), ...(await loadCoding(data))].filter(isHeldOut);
const explained = [...groupBy(runs, sourceOf).values()].flatMap((own) =>
  rowsOf(own).flatMap(({ cause, score }, at) =>
    cause && score !== null && !judged.has(own[at]?.key ?? "") ? { run: own[at] as Conversation, cause } : [],
  ),
);
const parts = [""];
for (const [at, { run, cause }] of shuffler(randomLcg(judged.size))(explained).slice(0, DRAWN).entries()) {
  const text = itemText(run, cause, at);
  const room = parts.findIndex((part) => part.length + text.length <= PART);
  if (room < 0) parts.push(text);
  else parts[room] += text;
}
mkdirSync(folder, { recursive: true });
for (const [at, part] of parts.entries())
  writeFileSync(join(folder, `part${String(at + 1).padStart(2, "0")}.txt`), part);
console.log(`${DRAWN} of ${explained.length} causes, in ${parts.length} parts`);
