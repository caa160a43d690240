import scripts from "../../../data/starter/scripts.json" with { type: "json" };
import type { LabInstruction } from "../instruction.ts";
import type { ShardedInstruction } from "../tasks/instruction.ts";
import { FUNCTIONS } from "./solutions/code.ts";
import { QUERIES } from "./solutions/database.ts";
import { WORKINGS } from "./solutions/math.ts";

/** What the scripted models know of each starter instruction. A solution depends on the facts heard, so it is code. */
export const SCRIPTS = scripts.map((script) => ({
  ...script,
  work: WORKINGS[script.id],
  program: FUNCTIONS[script.id] ?? QUERIES[script.id],
})) as unknown as LabInstruction[];

/** The script behind a starter instruction. An edited copy has none. */
export function starterOf({ task, full, shards }: ShardedInstruction): LabInstruction | undefined {
  const isSame = ({ opening, facts }: LabInstruction): boolean =>
    [opening, ...facts.map(({ says }) => says[0])].join("\n").toLowerCase() ===
    shards
      .map(({ text }) => text)
      .join("\n")
      .toLowerCase();
  return SCRIPTS.find((script) => script.task === task && script.full === full && isSame(script));
}

/** The script whose request the user has made. */
export function starterAskedIn(userText: string): LabInstruction | undefined {
  return SCRIPTS.find(({ opening, full }) => userText.includes(opening) || userText.includes(full));
}
