import { align } from "../../analysis/causes/align.ts";
import { expectedLines, type Line } from "../../analysis/causes/aligned-calls.ts";
import { changesIn } from "../../analysis/causes/changes.ts";
import { asExpected } from "../../analysis/causes/recorded-changes.ts";
import { ConversationIndex } from "../../analysis/conversation-index.ts";
import type { Call } from "../../analysis/tools/call.ts";
import { groupBy } from "../../query/grouping.ts";
import type { Conversation, Message } from "../../transcript/conversation.ts";
import { type ExpectedAction, grades } from "../../transcript/expectation.ts";
import type { Test } from "./test.ts";

/** An assistant's message, and where it stands. */
export interface Place {
  turn: number;
  step: number;
  message: Message;
  calls: Call[];
  /** Its position among the conversation's messages. */
  at: number;
}

/** A recorded run, as tests are cut from it. */
export class RunRecord {
  readonly index: ConversationIndex;
  readonly places: Place[];
  /** Its changes beside the expected ones, else beside a passing run's. Null where it has neither. */
  readonly lines: Line[] | null;
  /** Whether any change beyond those lines is known to be wrong. */
  readonly isComplete: boolean;

  constructor(
    readonly conversation: Conversation,
    passing?: Conversation,
  ) {
    const { messages, expectation } = conversation;
    this.index = new ConversationIndex(conversation);
    const positions = new Map(messages.map((message, at) => [message, at]));
    const calls = groupBy(this.index.calls, ({ message }) => message);
    this.places = this.index.transcript.flatMap(({ index: turn, steps }) =>
      steps.map(({ index: step, message }) => ({
        turn,
        step,
        message,
        calls: calls.get(message) ?? [],
        at: positions.get(message) ?? 0,
      })),
    );
    const expected = expectedLines(this.index);
    const theirs = passing && changesIn(new ConversationIndex(passing)).filter(({ undone }) => !undone);
    this.lines = expected ?? (theirs ? align(asExpected(theirs), changesIn(this.index)) : null);
    this.isComplete = Boolean(expected && expectation && grades(expectation, "changes"));
  }

  placeOf({ turn, step }: { turn: number; step: number }): Place | undefined {
    return this.places.find((place) => place.turn === turn && place.step === step);
  }

  /** Why a model cannot be given what this run was given, or null. */
  get obstacle(): string | null {
    if (this.index.calls.some(({ toolCall }) => toolCall.inText))
      return "Its tools were called in text, which a test cannot answer.";
    const isShown = this.conversation.messages.some(({ role, attachments }) => role === "user" && attachments?.length);
    return isShown ? "The user sent an image or a file, which is not stored." : null;
  }

  /** The steps that hand the turn back to the user, or to someone else. */
  get answers(): Place[] {
    return this.places.filter(({ calls }) => calls.every(({ effect }) => effect === "handoff"));
  }

  /** The assistant's expected changes that had not been made before this place. */
  due({ at }: Place): ExpectedAction[] {
    return (this.lines ?? []).flatMap(({ expected, actual, status }) => {
      const isMade = actual && status === "same" && (this.placeOf(actual)?.at ?? 0) < at;
      return expected && !expected.byUser && !isMade ? expected : [];
    });
  }

  /** The messages before a step, and the step. Thinking that led straight to it holds its decision, so goes with it. */
  cut(place: Place): Pick<Test, "messages" | "recorded"> {
    const { messages } = this.conversation;
    const thinks = ({ turn, calls }: Place): boolean =>
      turn === place.turn && calls.length > 0 && calls.every(({ operation }) => operation.access === "idle");
    const before = this.places.slice(0, this.places.indexOf(place));
    const { at } = before[before.findLastIndex((one) => !thinks(one)) + 1] ?? place;
    return { messages: spoken(messages.slice(0, at)), recorded: spoken(messages.slice(at, place.at + 1)) };
  }
}

/** What the model was sent. A simulated user's own calls and their results were not. */
function spoken(messages: Message[]): Test["messages"] {
  let caller = "";
  return messages.flatMap(
    ({ role, text, name, toolCalls = [], toolCallId, isError }): Test["messages"][number] | [] => {
      if (toolCalls.length > 0) caller = role;
      if (role === "log" || (role === "tool" && caller === "user")) return [];
      if (role === "tool") return { role, text, name, toolCallId, isError };
      const sent = role === "assistant" ? toolCalls.filter(({ inText }) => !inText) : [];
      if (sent.length > 0) return { role, text, toolCalls: sent };
      return toolCalls.length > 0 && !text ? [] : { role, text };
    },
  );
}
