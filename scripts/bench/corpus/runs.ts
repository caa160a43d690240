import { type Chance, chanceFor } from "../../../src/lab/chance.ts";
import { TASKS, type Task, toolExchange } from "./tasks.ts";
import { type Fact, fact, question, sentence } from "./writing.ts";

const MODELS = ["alder", "birch", "cedar", "elm", "hazel"].flatMap((family) =>
  ["small", "medium", "large"].map((size) => `synthetic-${family}-${size}`),
);
/** One instruction's runs with one model. Most are sharded, since turns are what the detectors work on. */
const CONDITIONS = ["full", "full", "concat", "concat", ...Array.from({ length: 6 }, () => "sharded")];
const RUNS_PER_INSTRUCTION = MODELS.length * CONDITIONS.length;
const MOST_TURNS = 14;

export function cycle<Item>(items: Item[], at: number): Item {
  const item = items[at % items.length];
  if (item === undefined) throw new RangeError(`there is no item at ${at}`);
  return item;
}

function answer(chance: Chance, task: Task, facts: Fact[], sentences: number): string {
  let body = "";
  let total = 0;
  for (const known of facts.slice(-6)) {
    if (chance.happens(0.06)) continue;
    body += task.style(chance, known, total);
    total += known.amount;
  }
  let text = `${task.frame(body, total, chance)}\n\n`;
  for (let count = 0; count < sentences; count++)
    text += sentence(chance, chance.pick(facts)) + (chance.happens(0.3) ? "\n\n" : " ");
  return text.trimEnd();
}

function reply(chance: Chance, task: Task, facts: Fact[], isLast: boolean): object[] {
  const attempts = isLast || chance.happens(0.6);
  const tool = attempts ? "update_order" : "get_order_details";
  const calls = task.usesTools && chance.happens(0.7) ? toolExchange(chance, tool, chance.pick(facts)) : [];
  const content = attempts
    ? answer(chance, task, facts, chance.between(2, isLast ? 42 : 11))
    : `Thanks. ${sentence(chance, chance.pick(facts))} ${question(chance)}`;
  return [...calls, { role: "assistant", content }];
}

/** Reveals one fact a turn. */
function sharded(chance: Chance, task: Task, ask: string, facts: Fact[]): object[] {
  return facts.flatMap(({ text }, at) => [
    { role: "user", content: at === 0 ? `${ask} ${text}` : text },
    ...reply(chance, task, facts.slice(Math.max(at - MOST_TURNS, 0), at + 1), at === facts.length - 1),
  ]);
}

function atOnce(chance: Chance, task: Task, ask: string, facts: Fact[], separator: string): object[] {
  const content = [ask, ...facts.map(({ text }) => text)].join(separator);
  return [{ role: "user", content }, ...reply(chance, task, facts, true)];
}

/** The record at a position in the corpus. It depends on nothing else, so a small corpus is the start of a large one. */
export function runAt(position: number, seed: number, turns?: number): Record<string, unknown> {
  const instruction = Math.floor(position / RUNS_PER_INSTRUCTION);
  const task = cycle(TASKS, instruction);
  const taskId = `${task.name}-${instruction}`;
  const author = chanceFor(seed, taskId);
  const ask = task.ask(author);
  const facts = Array.from({ length: turns ?? author.between(6, MOST_TURNS + 1) }, () => fact(author));

  const chance = chanceFor(seed, `run-${position}`);
  const condition = turns ? "sharded" : cycle(CONDITIONS, position);
  const model = Math.floor(position / CONDITIONS.length) % MODELS.length;
  const revealed = turns || chance.happens(0.85) ? facts : facts.slice(0, chance.between(2, facts.length));
  const messages =
    condition === "sharded"
      ? sharded(chance, task, ask, revealed)
      : atOnce(chance, task, ask, facts, condition === "full" ? " " : "\n- ");
  const skill = 0.6 + (0.35 * model) / MODELS.length;
  return {
    id: `run-${seed}-${position}`,
    model: MODELS[model],
    task: task.name,
    task_id: taskId,
    condition,
    score: Number(chance.happens(condition === "sharded" ? skill * 0.65 : skill)),
    synthetic: true,
    metadata: { temperature: chance.pick([0, 0.5, 1]), region: chance.pick(["eu", "us", "apac"]) },
    messages: [{ role: "system", content: task.system }, ...messages],
  };
}
