import records from "../../../data/starter/instructions.json" with { type: "json" };
import type { ShardedInstruction } from "./instruction.ts";
import { instructionOf } from "./records.ts";

/** The instructions that ship with Turnscope, read as a user's own file is. */
export const STARTER: ShardedInstruction[] = records.map(instructionOf);
