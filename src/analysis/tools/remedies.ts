import { isAmended, sharesValue } from "../signals/similarity.ts";
import type { Call } from "./call.ts";
import { editsOf, isCheck } from "./coding.ts";
import { toolWords, verbIn } from "./effects.ts";

const NO_SUCH_THING = /not found|no such|does ?n[o']t exist|invalid|unknown|no (?:existe|encontrad)/i;

/** Whether a later call that worked is the same operation on the same thing. `asked` is the failed call's user message. */
export function makesGood(later: Call, failed: Call, asked: string): boolean {
  const [before, after] = [failed.operation, later.operation];
  if (before.key === after.key) return true;
  // A file can be edited by another tool, and tests can be run by another command.
  if (before.access === "write" && editsOf(later).some(({ path }) => failed.arguments.includes(path))) return true;
  if (before.inShell || after.inShell) {
    const program = ({ name }: Call["operation"]): string => name.replace(/[\d.]+$/, "");
    if (isCheck(failed))
      return (
        isCheck(later) &&
        (after.values().length === 0 || sharesValue(failed, later) || NO_SUCH_THING.test(failed.result ?? ""))
      );
    return program(before) === program(after) && (before.values().length === 0 || sharesValue(failed, later));
  }
  if (before.name === after.name) {
    if (isAmended(failed, later)) return true;
    // A wrong id is put right by the right one, unless the user asked for both.
    const isAsked = (call: Call, other: Call): boolean =>
      call.operation
        .values()
        .some(([, value]) => value.length > 1 && asked.includes(value) && !other.arguments.includes(value));
    return (
      (failed.effect === "read" || NO_SUCH_THING.test(failed.result ?? "")) &&
      !(isAsked(failed, later) && isAsked(later, failed))
    );
  }
  if (later.effect !== failed.effect) return false;
  const shared = toolWords(failed.name).filter((word) => toolWords(later.name).includes(word));
  if (failed.effect === "read")
    return shared.length >= 2 || sharesValue(failed, later) || (failed.hasMark("guess") && later.turn === failed.turn);
  return (
    later.turn === failed.turn &&
    shared.includes(verbIn(failed.name) ?? "") &&
    (sharesValue(failed, later) || before.values().length === 0)
  );
}
