import { z } from "zod";
import { readTurns } from "../../analysis/reading.ts";
import { classify } from "../../analysis/response/classify.ts";
import { wantedIn } from "../../analysis/response/wanted.ts";
import { RESPONSE_TYPES, type ResponseType } from "../../transcript/analysis.ts";
import type { Message } from "../../transcript/conversation.ts";
import { splitTurns } from "../../transcript/turns.ts";
import type { Chat } from "../model/chat.ts";
import { askForJson } from "../model/json.ts";
import { hasFixedTurns } from "../tasks/prompts.ts";
import { CLASSIFY_JOB, jobMessages } from "./prompts.ts";
import { type Trial, textFrom } from "./trial.ts";

interface Classified {
  type: ResponseType;
  /** Of an attempt: a literal part of the reply, or null where none can be found. */
  answer: string | null;
}

/** `before` ends with the user's message. `isComplete` says that the user has nothing left to tell. */
export async function classifyReply(
  trial: Trial,
  before: Message[],
  reply: Message[],
  isComplete: boolean,
): Promise<Classified> {
  const { instruction, rules, judge } = trial;
  const answer = rules.extract(reply);
  const callsTools = reply.some(({ toolCalls }) => toolCalls);
  if (hasFixedTurns(instruction) || callsTools) return { type: "answer_attempt", answer };
  if (judge) return askJudge(judge, trial, before, reply, answer);
  const type = builtInType(before, reply);
  if (answer === null) return { type: type === "answer_attempt" ? "discussion" : type, answer };
  // A program or a call is an answer whatever is said around it. A number may be any part of a discussion.
  const isWritten = instruction.task !== "math" && instruction.task !== "custom";
  const answersAnyway = isWritten ? type !== "hedge" : isComplete && type === "discussion";
  return type === "answer_attempt" || answersAnyway ? { type: "answer_attempt", answer } : { type, answer: null };
}

/** The classifier reads a turn by itself, and takes from the opening only what kind of answer is wanted. */
function builtInType(before: Message[], reply: Message[]): ResponseType {
  const opening = before.slice(0, before.findIndex(({ role }) => role === "user") + 1);
  const latest = before
    .filter(({ role }) => role === "user")
    .slice(1)
    .slice(-1);
  const unanswered: Message[] = latest.length > 0 ? [{ role: "assistant", text: "" }, ...latest] : [];
  const readings = readTurns(splitTurns([...opening, ...unanswered, ...reply]).turns);
  const reading = readings.at(-1);
  return reading ? classify(reading, wantedIn(readings)) : "missing";
}

async function askJudge(
  judge: Chat,
  { instruction: { task }, experiment }: Trial,
  before: Message[],
  reply: Message[],
  builtIn: string | null,
): Promise<Classified> {
  const text = textFrom(reply, "assistant").join("\n\n");
  if (text.trim() === "") return { type: "missing", answer: null };
  const type = z.enum(RESPONSE_TYPES);
  const { value } = await askForJson(judge, {
    messages: jobMessages(CLASSIFY_JOB, { task, user: textFrom(before, "user"), reply: text }),
    maxTokens: experiment.maxTokens,
    role: "judge",
    wanted: z.object({ response_type: type, answer: z.string().nullable() }),
    accepted: z.object({ response_type: type, answer: z.union([z.string(), z.number()]).nullish() }),
  });
  if (value.response_type !== "answer_attempt") return { type: value.response_type, answer: null };
  const copied = String(value.answer ?? "").trim();
  // A judge that rewrites an answer may also correct it. A rubric is about the whole reply.
  const isUsable = copied !== "" && text.includes(copied) && task !== "custom";
  return { type: "answer_attempt", answer: isUsable ? copied : builtIn };
}
