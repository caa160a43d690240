import type { SimulatorLog } from "../../../transcript/conversation.ts";
import type { ConversationIndex } from "../../conversation-index.ts";
import type { Detection } from "../../detection.ts";
import { citeAnswer } from "../../reading.ts";
import { flag, NOT_APPLICABLE, note, type Rule } from "../kind.ts";

/** The log's rule: the first of the unbroken series of attempts scored 0 that ends the run. */
export function wrongToTheEnd({ turns, task }: ConversationIndex, logs: SimulatorLog[]): Rule | null {
  if (!logs.some(({ score }) => score !== undefined))
    return logs.some(({ shards }) => shards) ? { applies: ({ index }) => index < turns.length, find: () => [] } : null;
  // A summary is marked only at its last turn; the zeros before that are placeholders.
  if (task === "summary") return NOT_APPLICABLE;
  const scoreAt = (index: number): number | undefined => logs[index - 1]?.score;
  const marked = turns.filter(({ index }) => scoreAt(index) !== undefined);
  const lastCredit = marked.findLastIndex(({ index }) => scoreAt(index) !== 0);
  const [entry, ...repeats] = marked.slice(lastCredit + 1);
  const errors: Detection[] = [];
  for (const [at, here] of marked.entries()) {
    if (scoreAt(here.index) !== 1 || scoreAt(marked[at - 1]?.index ?? 0) !== 0) continue;
    const reason = "The earlier answer was marked wrong, and this one is right.";
    errors.push(note(here, "recovered", () => ({ reason, evidence: citeAnswer(here) })));
  }
  if (entry && entry.index < turns.length) {
    const last = repeats.at(-1);
    const later = turns.length - entry.index;
    errors.push(
      flag(entry, 1, () => ({
        reason: `This answer was marked wrong, and the assistant did not reach a right one in the ${later === 1 ? "turn" : `${later} turns`} that followed.`,
        evidence: [...citeAnswer(entry), ...(last ? citeAnswer(last) : [])],
      })),
    );
    const reason = `Still marked wrong, as every answer has been since turn ${entry.index}.`;
    for (const here of repeats) errors.push(note(here, "inherited", () => ({ reason, evidence: citeAnswer(here) })));
  }
  return { applies: ({ index }) => index < turns.length, find: () => errors };
}
