import type { ReadEvent } from "./events.ts";
import type { Problem } from "./problem.ts";

/** Fewer may well be a file for each set-up. */
const MIN_FILES = 5;
const REMEDY = "give them one condition, in Settings or with --file-condition";

/** Runs with no condition stay apart by file, which gives no useful accuracy where each file is one run. */
export async function* notingLoneFiles(events: AsyncIterable<ReadEvent>): AsyncGenerator<ReadEvent> {
  const isLone = new Map<string, boolean>();
  for await (const event of events) {
    if (event.kind === "conversation") {
      const { condition, score } = event.conversation;
      const [file = ""] = event.files;
      isLone.set(file, !isLone.has(file) && condition === null && score !== null);
    }
    yield event;
  }
  const lone = [...isLone.keys()].filter((file) => isLone.get(file));
  if (lone.length < MIN_FILES) return;
  const cause = `this and ${lone.length - 1} more files hold one scored run each and name no condition, so each is a group of its own; to have their accuracy together, ${REMEDY}`;
  yield { kind: "warning", file: lone[0] ?? "", line: null, cause };
}

export function asksForCondition({ cause }: Problem): boolean {
  return cause.endsWith(REMEDY);
}
