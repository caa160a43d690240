// LMSYS's MT-Bench: https://github.com/lm-sys/FastChat/blob/main/fastchat/llm_judge/README.md
// Give `question.jsonl`, the files in `model_answer` and, for scores, `model_judgment/gpt-4_single.jsonl` together.
// Pairwise judgments give no score.

import type { Message } from "../../../transcript/conversation.ts";
import { type Fields, fieldsOf, isObject, labelOf, listOf, metadataOf, numberOf, RecordError } from "../../fields.ts";
import type { Format } from "../../format.ts";
import { readMessage, readMessages } from "../../messages.ts";
import { assemble, kindOfLine, questionIdOf } from "./join.ts";

const TOP_RATING = 10;
/** Written in the place of a reply that could not be had, by the API runner and by the local one. */
const FAILED = new Set(["$ERROR$", "ERROR"]);

/** FastChat's MT-Bench files, and Arena-Hard's, which grew out of them. */
export const mtBench: Format = {
  id: "mt-bench",
  name: "MT-Bench",
  matches: (record) => kindOfLine(record) !== null,
  gather: { scope: "import", assemble },
  read(record) {
    const question = fieldsOf(record.question);
    const answer = fieldsOf(record.answer);
    const judgments = listOf(record.judgments ?? [], "judgments").map(fieldsOf);
    const taskId = questionIdOf(question) ?? questionIdOf(answer);
    const choice = numberOf(record.choice) ?? 0;
    const id = labelOf(answer.answer_id, answer.ans_id, taskId);
    const ratings = ratingsOf(judgments);
    const rating = ratings.size > 0 ? mean([...ratings.values()]) : null;
    const facts = {
      cluster: question.cluster,
      subcategory: question.subcategory,
      rating,
      rating_scale: rating === null ? null : `1 to ${TOP_RATING}`,
      ...Object.fromEntries([...ratings].map(([turn, value]) => [`rating_turn_${turn}`, value])),
    };
    return {
      id: choice > 0 ? `${id}-${choice}` : id,
      model: labelOf(answer.model_id, answer.model),
      task: labelOf(question.category),
      taskId,
      score: rating === null ? null : rating / TOP_RATING,
      isFraction: true,
      metadata: metadataOf(facts, []),
      messages: answer.messages ? ownMessages(answer) : interleave(question, answer, choice, judgments),
    };
  },
};

function repliesOf(answer: Fields, choice: number): unknown[] | null {
  if (!answer.choices) return null;
  const replies = listOf(fieldsOf(listOf(answer.choices, "choices")[choice]).turns, `choices[${choice}].turns`);
  if (replies.length === 0) throw new RecordError(`"choices[${choice}].turns" is empty`);
  return replies;
}

/** Stands for a missing prompt. It reads as a new question, so no reply is held against an earlier one. */
function placeholder(taskId: string | null, turn: number): string {
  return `(${turn > 1 ? "Another question" : `Question ${taskId}`}. What was asked? The answer file does not say.)`;
}

function interleave(question: Fields, answer: Fields, choice: number, judgments: Fields[]): Message[] {
  const replies = repliesOf(answer, choice);
  const prompts = listOf(question.turns ?? (question.prompt ? [question.prompt] : []), "turns");
  return Array.from({ length: Math.max(prompts.length, replies?.length ?? 0) }, (_, at) => [
    ...readMessage(
      { role: "user", content: contentOf(prompts[at]) ?? placeholder(questionIdOf(answer), at + 1) },
      `turns[${at}]`,
    ),
    ...(replies && at < replies.length ? readReply(contentOf(replies[at])) : []),
    ...judgments.filter(({ turn }) => (numberOf(turn) ?? 1) === at + 1).map(judgmentEntry),
  ]).flat();
}

function readReply(content: unknown): Message[] {
  if (!FAILED.has(String(content))) return readMessage({ role: "assistant", content }, "turns");
  return [
    { role: "assistant", text: "" },
    { role: "log", name: "error", text: "The model's reply could not be had" },
  ];
}

/** Arena-Hard 2 keeps the prompt with the answer, and the reply as `{answer, thought}`. */
function ownMessages(answer: Fields): Message[] {
  const entries = listOf(answer.messages, "messages").map((entry) => {
    const { answer: content, thought } = fieldsOf(fieldsOf(entry).content);
    return content === undefined ? entry : { ...fieldsOf(entry), content, reasoning: thought };
  });
  return readMessages(entries, "messages");
}

function contentOf(turn: unknown): unknown {
  return isObject(turn) ? (fieldsOf(turn).content ?? turn) : (turn ?? null);
}

/** A judge whose verdict could not be parsed has the score -1. */
function ratingOf({ score }: Fields): number | null {
  const rating = numberOf(score);
  return rating !== undefined && rating >= 0 && rating <= TOP_RATING ? rating : null;
}

/** By turn. A turn that was judged several times has their mean, as in FastChat's own table. */
function ratingsOf(judgments: Fields[]): Map<number, number> {
  const turns = new Map<number, number[]>();
  for (const judgment of judgments) {
    const turn = numberOf(judgment.turn) ?? 1;
    const rating = ratingOf(judgment);
    if (rating !== null) turns.set(turn, [...(turns.get(turn) ?? []), rating]);
  }
  return new Map([...turns].map(([turn, ratings]) => [turn, mean(ratings)]));
}

function judgmentEntry(judgment: Fields): Message {
  const rating = ratingOf(judgment);
  const judge = labelOf([judgment.judge].flat()[0]) ?? "the judge";
  const name = rating === null ? `not rated by ${judge}` : `rated ${rating} of ${TOP_RATING} by ${judge}`;
  return { role: "log", name, text: labelOf(judgment.judgment) ?? "" };
}

function mean(values: number[]): number {
  return values.reduce((a, b) => a + b) / values.length;
}
