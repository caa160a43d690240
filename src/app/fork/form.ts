import { type ForkRequest, requirementsOf, turnsOf, WAYS, type Way } from "../../lab/fork/request.ts";
import { textOf } from "../../lab/model/chat.ts";
import { chatMessages } from "../../lab/model/messages.ts";
import { systemPromptOf } from "../../lab/rerun/prompt.ts";
import { DEFAULT_SCRIPTED_MODEL, SCRIPTED_MODELS } from "../../lab/scripted/personas.ts";
import { starterAskedIn } from "../../lab/scripted/starter.ts";
import { customInstruction, type ShardedInstruction } from "../../lab/tasks/instruction.ts";
import type { Conversation } from "../../transcript/conversation.ts";

export type Scoring = "none" | "instruction" | "answer" | "rubric";

/** As typed. A text that is null follows the conversation until the user changes it. */
export interface ForkForm {
  from: string;
  to: string;
  ways: Way[];
  edited: string | null;
  systemPrompt: string | null;
  requirements: string | null;
  source: "scripted" | "server";
  scripted: string;
  /** Null: by the instruction where it is known, else none. */
  scoring: Scoring | null;
  answer: string;
  rubric: string;
  judge: string;
  runs: string;
  temperature: string;
  maxTokens: string;
  budget: string | null;
}

export interface FormProps {
  form: ForkForm;
  change(part: Partial<ForkForm>): void;
}

export function blankForm(turn: number, turns: number, hasServer: boolean, original: Conversation): ForkForm {
  return {
    from: String(turn),
    to: String(turns),
    ways: turns > 1 ? ["sharded", "concat"] : ["sharded"],
    edited: null,
    systemPrompt: null,
    requirements: null,
    source: hasServer || !hasScript(original) ? "server" : "scripted",
    scripted: SCRIPTED_MODELS.find((name) => name === original.model) ?? DEFAULT_SCRIPTED_MODEL,
    scoring: null,
    answer: "",
    rubric: "",
    judge: "",
    runs: "5",
    temperature: "1",
    maxTokens: "1000",
    budget: null,
  };
}

/** With neither a script nor an instruction to go by, the scripted model could only refuse. */
export function hasScript({ messages }: Conversation): boolean {
  return Boolean(starterAskedIn(textOf(chatMessages(messages), "user")));
}

export function scoringOf({ scoring }: ForkForm, known: ShardedInstruction | null): Scoring {
  return scoring ?? (known ? "instruction" : "none");
}

interface Given extends Pick<ForkRequest, "tools" | "batch"> {
  original: Conversation;
  turns: number;
  known: ShardedInstruction | null;
  serverModel: string;
}

/** A number that is being typed may be out of range. The fields refuse it when the form is sent. */
export function requestOf(form: ForkForm, { original, turns, known, serverModel, tools, batch }: Given): ForkRequest {
  const within = (typed: string, least: number, most: number): number =>
    Math.max(least, Math.min(most, Math.trunc(Number(typed)) || least));
  const from = within(form.from, 1, turns);
  const to = within(form.to, from, turns);
  const own = turnsOf({ original, to });
  const requirements = form.requirements ?? requirementsOf(own);
  const scoring = scoringOf(form, known);
  const custom = (answer: string | null, rubric: string | null): ShardedInstruction =>
    customInstruction(
      original.id,
      requirements,
      own.map(({ prompt }) => prompt),
      { answer, rubric },
    );
  const instruction = {
    none: null,
    instruction: known,
    answer: custom(form.answer.trim(), null),
    rubric: custom(null, form.rubric.trim()),
  }[scoring];
  const onServer = form.source === "server";
  const needsJudge = scoring === "rubric" || (scoring === "instruction" && isJudged(known));
  return {
    original,
    from,
    to,
    ways: WAYS.filter((way) => form.ways.includes(way)),
    edited: form.edited ?? own.at(from - 1)?.prompt ?? "",
    systemPrompt: form.systemPrompt ?? systemPromptOf(original.messages),
    requirements,
    tools,
    instruction,
    judge: onServer && needsJudge ? form.judge.trim() || serverModel : null,
    model: onServer ? serverModel : form.scripted,
    runs: within(form.runs, 1, MOST_RUNS),
    temperature: Number(form.temperature),
    maxTokens: within(form.maxTokens, 1, Infinity),
    batch,
  };
}

export const MOST_RUNS = 100;

export function isJudged(instruction: ShardedInstruction | null): boolean {
  return instruction?.task === "summary" || (instruction?.task === "custom" && Boolean(instruction.reference.rubric));
}
