import { fieldsOf } from "../../formats/fields.ts";
import { tryParseJson } from "../../formats/json/parse.ts";
import type { ToolCall } from "../../transcript/conversation.ts";
import { chanceFor } from "../chance.ts";
import type { Result } from "../rerun/move.ts";
import { bookingService } from "../scripted/service.ts";
import { starterOf } from "../scripted/starter.ts";
import type { ForkRequest } from "./request.ts";

interface Results {
  resultOf(call: ToolCall): Result | undefined;
}

/** A scripted booking's tools are a script too, so they can answer calls that the original never made. */
export function bookingResults({ original, instruction, tools }: ForkRequest, seed: string): Results | null {
  const script = instruction && starterOf(instruction);
  if (!original.synthetic || script?.task !== "actions" || tools.length === 0) return null;
  const service = bookingService(chanceFor(0, seed));
  return {
    resultOf: (call) =>
      [script.tools.create, script.tools.update].includes(call.name)
        ? { text: JSON.stringify(service(fieldsOf(tryParseJson(call.arguments)))) }
        : undefined,
  };
}
