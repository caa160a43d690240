import { chanceFor } from "../../../src/lab/chance.ts";
import { cycle } from "./runs.ts";
import { TASKS, toolExchange } from "./tasks.ts";
import { fact, question, sentence } from "./writing.ts";

const CONDITIONS = ["full", "sharded"];
const USUAL = { trials: 2, models: 10, instructions: 4, tasks: 6 };
export type Axis = keyof typeof USUAL;

/** A run of one or two brief turns. As the position rises, only the number of `growing` does. */
export function shortRunAt(position: number, growing: Axis): object {
  const place = { ...USUAL };
  let rest = Math.floor(position / CONDITIONS.length);
  for (const axis of (Object.keys(USUAL) as Axis[]).filter((one) => one !== growing)) {
    place[axis] = rest % USUAL[axis];
    rest = Math.floor(rest / USUAL[axis]);
  }
  place[growing] = rest;
  const task = cycle(TASKS, place.tasks);
  const taskId = `${task.name}-${place.tasks}-${place.instructions}`;
  const [author, chance] = [chanceFor(1, taskId), chanceFor(1, `short-${position}`)];
  const [ask, known] = [task.ask(author), fact(author)];
  const condition = cycle(CONDITIONS, position);
  const opening = [
    { role: "user", content: ask },
    { role: "assistant", content: question(chance) },
  ];
  return {
    id: `short-${position}`,
    model: `synthetic-${place.models}`,
    task: `${task.name}-${place.tasks}`,
    task_id: taskId,
    condition,
    score: Number(chance.happens(condition === "full" ? 0.8 : 0.5)),
    synthetic: true,
    messages: [
      ...(condition === "full" ? [] : opening),
      { role: "user", content: condition === "full" ? `${ask} ${known.text}` : known.text },
      ...(task.usesTools ? toolExchange(chance, "update_order", known) : []),
      { role: "assistant", content: sentence(chance, known) },
    ],
  };
}

/** A failed run whose one turn makes this many calls. */
export function runWithCalls(calls: number): object {
  const chance = chanceFor(1, "calls");
  const tools = ["get_order_details", "search_products", "update_order"];
  return {
    id: `calls-${calls}`,
    score: 0,
    synthetic: true,
    messages: [
      { role: "user", content: "Please check every order of mine, and correct those that are wrong." },
      ...Array.from({ length: calls }, () => toolExchange(chance, chance.pick(tools), fact(chance))).flat(),
      { role: "assistant", content: "All your orders have been updated." },
    ],
  };
}
