import { readdirSync } from "node:fs";
import { join } from "node:path";
import { analyse } from "../../../src/analysis/analyse.ts";
import { isFailure } from "../../../src/analysis/kinds/registry.ts";
import type { Conversation, Message } from "../../../src/transcript/conversation.ts";
import { withoutLog } from "../../../src/transcript/conversation.ts";
import { splitTurns } from "../../../src/transcript/turns.ts";
import { load, readJson } from "../data.ts";
import { figure, mean } from "../metrics.ts";

export interface Marked {
  run: Conversation;
  /** The message that people marked as the decisive error. */
  message: Message | undefined;
}

interface AgentRxLabel {
  trajectory_id: number | string;
  failures: { failure_id: number | string; step_number: number }[];
  root_cause: { failure_id: number | string };
}

export async function agentRx(data: string): Promise<Marked[]> {
  const labels = readJson<AgentRxLabel[]>(join(data, "labelled/agentrx/tau_ground_truth.json"));
  return (await load(data, "labelled/agentrx/tau_dataset_failed.json")).map((run) => {
    const label = labels.find(({ trajectory_id }) => String(trajectory_id) === run.taskId);
    const root = label?.failures.find(({ failure_id }) => String(failure_id) === String(label.root_cause.failure_id));
    return { run, message: run.messages[(root?.step_number ?? 0) - 1] };
  });
}

interface WhoAndWhen {
  question: string;
  history: { name: string; content: string }[];
  mistake_step: string;
}

/** Every speaker is a step of one assistant, except the terminal, whose output answers the step before it. */
export function whoAndWhen(data: string, blank: Conversation): Marked[] {
  const folder = join(data, "labelled/who-and-when");
  return readdirSync(folder)
    .filter((name) => name.endsWith(".json"))
    .map((name) => {
      const { question, history, mistake_step } = readJson<WhoAndWhen>(join(folder, name));
      const isOutput = (at: number): boolean => at > 0 && history[at]?.name === "Computer_terminal";
      const steps = history.map(({ content: text }, at): Message => {
        if (isOutput(at)) return { role: "tool", text, isError: /^exitcode: [1-9]/.test(text) };
        return {
          role: "assistant",
          text,
          ...(isOutput(at + 1) && { toolCalls: [{ name: "run_code", arguments: "" }] }),
        };
      });
      return {
        run: { ...blank, task: null, messages: [{ role: "user", text: question }, ...steps] },
        message: steps[Number(mistake_step)],
      };
    });
}

function report(name: string, marked: Marked[]): void {
  const outcomes = marked.map(({ run, message }) => {
    const { turns } = splitTurns(run.messages);
    const { turns: analysed, toolErrors } = analyse(withoutLog(run));
    const findings = analysed.flatMap((turn) => turn.findings).filter(({ kind }) => isFailure(kind));
    const first = (places: { turn: number; step: number }[]): Message | undefined => {
      const [place] = places.toSorted((a, b) => a.turn - b.turn || a.step - b.step);
      return place && turns[place.turn - 1]?.steps[place.step - 1]?.message;
    };
    const steps = turns.flatMap((turn) => turn.steps);
    const chance = message?.role === "assistant" ? 1 / steps.length : 0;
    return { message, chance, finding: first(findings), signal: first([...findings, ...toolErrors]) };
  });
  const tally = (kind: "finding" | "signal"): string =>
    `${outcomes.filter((item) => item[kind] && item[kind] === item.message).length} right of ${outcomes.filter((item) => item[kind]).length} with one`;
  const chance = mean(outcomes.map((item) => item.chance));
  console.log(
    `  ${name}, ${marked.length} runs: first finding ${tally("finding")}; with tool errors ${tally("signal")}; random step ${figure(chance)}`,
  );
}

export async function measureFirstStep(data: string): Promise<void> {
  console.log("First flagged step against the step that people marked, on whole runs");
  const marked = await agentRx(data);
  report("AgentRx", marked);
  if (marked[0]) report("Who&When", whoAndWhen(data, marked[0].run));
}
