import { bookingResults } from "../../lab/fork/booking.ts";
import { type ForkRequest, turnsOf } from "../../lab/fork/request.ts";
import { exchangesOf, usesTextTools } from "../../lab/rerun/recording.ts";
import { counted } from "../../stats/wording.ts";

/** How these forks will differ from a real second try. */
export function cautionsOf(request: ForkRequest, inferredTools: number): string[] {
  const { from, to, ways, instruction } = request;
  const turns = turnsOf(request);
  const messages = turns.flatMap((turn) => turn.messages);
  const inTurns = ways.some((way) => way !== "concat");
  const wasCutShort = instruction !== null && instruction.task !== "custom" && to < instruction.shards.length;
  const isBooking = bookingResults(request, "") !== null;
  return [
    inTurns && to > from && "Later user turns are replayed as they were, whatever the new replies say.",
    inTurns && from > 1 && "Earlier replies are kept, with any mistakes in them.",
    isBooking && "Calls go to the scripted booking service, which sometimes fails.",
    !isBooking &&
      exchangesOf(turns).some(({ call }) => !call.inText) &&
      "No tool is run. A call gets the recorded result where the original made the same call. Any other lookup is told that there is none, any other change ends the fork, and either leaves it unscored.",
    inferredTools > 0 &&
      `The record does not define ${counted(inferredTools, "tool")} that it calls, so the model is told only names and argument types.`,
    turns.slice(ways.includes("concat") ? 0 : from - 1).some(usesTextTools) &&
      "The original calls tools in text. A fork stops, unscored, after its first reply in such a turn.",
    messages.some(({ attachments }) => attachments) && "Images and other attachments are not stored, so are not sent.",
    messages.some(({ role, name }) => role === "log" && name !== "fork") &&
      "Log entries and injected context are not sent.",
    wasCutShort &&
      "These turns are fewer than the instruction's shards, so they may not hold all that its answer needs.",
    instruction && ways.includes("edited") && "The edited fork is scored against the same reference.",
  ].filter((caution) => typeof caution === "string");
}
