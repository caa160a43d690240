import type { Call } from "./call.ts";
import { toolWords } from "./effects.ts";
import { leavesDoubt } from "./failure.ts";

const MOST_VALUES = 10;
const VALUE_LENGTH = 60;
const RESULT_LENGTH = 50_000;

/** The read, among the calls that follow, which shows that a write took effect although it timed out. */
export function confirmationOf(write: Call, following: Call[]): Call | undefined {
  if (write.effect !== "write" || !leavesDoubt(write.result)) return undefined;
  const values = write.operation.values().slice(0, MOST_VALUES);
  // An id alone is in the record either way, so "cancel" must show there too, as in "cancelled".
  const stem = values.length < 2 ? [toolWords(write.name)[0]?.replace(/e$/, "") ?? ""] : [];
  const signs = [...values.map(([, value]) => value.slice(0, VALUE_LENGTH).split(/["\\\n]/, 1)[0] ?? ""), ...stem];
  return following.find(({ effect, failed, result }) => {
    const shown = result?.slice(0, RESULT_LENGTH).toLowerCase();
    return effect === "read" && !failed && shown && signs.every((sign) => shown.includes(sign.toLowerCase()));
  });
}
