import { pairs } from "d3-array";
import { type Fields, fieldsOf, labelOf, scoringOf } from "../fields.ts";
import { readRunFields } from "../run-fields.ts";
import { otherReplies } from "./exchange.ts";
import { layoutOf } from "./layout.ts";
import type { Mapping } from "./mapping.ts";
import { isNamed, NAMES } from "./names.ts";
import { valueAt } from "./paths.ts";

const NO_IDS = [...NAMES.role, ...NAMES.perhapsRole, ...NAMES.text, ...NAMES.model, ...NAMES.order, ...NAMES.time];

/** What a guessed mapping leaves unused that the record may have meant for use. */
export function doubtsOfGuess(record: Fields, mapping: Mapping): string[] {
  const names = Object.keys(record);
  const doubts: string[] = [];
  if (layoutOf(mapping) === "exchange") {
    const rival = otherReplies(record).find((name) => name !== mapping.reply);
    if (rival) doubts.push(`"${mapping.reply}" is read as the reply, and "${rival}" is not; a mapping can choose`);
    const length = (path: string | undefined): number => labelOf(valueAt(record, path))?.length ?? 0;
    const asked = names.find(
      (name) => isNamed(name, NAMES.prompt.slice(0, 2)) && length(name) > length(mapping.prompt),
    );
    if (asked && !isNamed(mapping.prompt ?? "", NAMES.prompt.slice(0, 1))) {
      doubts.push(`"${mapping.prompt}" is read as the prompt, and "${asked}" is not; a mapping can choose`);
    }
    if (mapping.history && isNamed(mapping.reply ?? "", NAMES.perhapsReply)) {
      doubts.push(
        `"${mapping.reply}" is read as the reply that follows "${mapping.history}"; if it is the expected answer, a mapping can say that the messages are "${mapping.history}"`,
      );
    }
    const person = names.find((name) => isNamed(name, NAMES.person));
    if (person && !mapping.id && !mapping.order && !mapping.history) {
      doubts.push(
        `each exchange is read as a conversation of its own; if "${person}" joins them, a mapping can say so`,
      );
    }
  }
  const isScored =
    mapping.score !== undefined ||
    names.some((name) => isNamed(name, NAMES.score.slice(0, 1))) ||
    readRunFields(fieldsOf(record), [], () => {}).score !== null;
  const isMark = (name: string): boolean => scoringOf(record, [name], () => {}).score !== null;
  const mark = names.find((name) => isNamed(name, NAMES.mark) && isMark(name));
  if (mark && !isScored) doubts.push(`the conversations are unscored; if "${mark}" is the score, a mapping can say so`);
  return doubts;
}

/** For messages that are read as one conversation. */
export function doubtOfOne(messages: Fields[]): string | null {
  const name = Object.keys(messages[0] ?? {}).find((key) => !isNamed(key, NO_IDS) && mayBeId(key, messages));
  return name === undefined
    ? null
    : `all ${messages.length} messages are read as one conversation; if "${name}" tells several apart, a mapping can say so`;
}

/** It names several people, or its values come in unbroken stretches. */
function mayBeId(key: string, messages: Fields[]): boolean {
  const values = messages.map((message) => labelOf(message[key]));
  const changes = pairs(values).filter(([a, b]) => a !== b).length;
  if (changes === 0 || values.includes(null)) return false;
  return isNamed(key, NAMES.person) || (changes < messages.length / 2 && changes < new Set(values).size);
}
