import { group } from "d3-array";
import type { RecordEvent } from "../events.ts";
import type { Problem } from "../problem.ts";
import { Marks, markOf, onScale } from "./scale.ts";

/** Records wait for the end of their file up to this many characters. A longer file is read once more for its scale. */
export const MAX_HELD = 32 << 20;
/** Long enough for a file that is piped in to end first. */
const PATIENCE_MS = 2000;

const TOO_LATE =
  "the scores above it were passed on too soon, on the wrong scale: give the scale, or a file and no stream";

export function comesTooLate({ cause }: Problem): boolean {
  return cause.endsWith(TOO_LATE);
}

interface Source {
  file: string;
  /** The scale that the user gave. */
  given?: string;
  /** The same events afresh. A stream has none. */
  again?(): AsyncIterable<RecordEvent>;
  isFollowed?: boolean;
}

/** Puts the scores of one file on its scale, which its last record can still change. */
export async function* onOneScale(events: AsyncIterable<RecordEvent>, source: Source): AsyncGenerator<RecordEvent> {
  const { file, given, again, isFollowed } = source;
  if (given) {
    for await (const event of events) yield* scaled(event, given);
    return;
  }
  const marks = new Marks();
  const iterator = events[Symbol.asyncIterator]();
  const held: RecordEvent[] = [];
  let size = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let overdue: Promise<null> | undefined;
  let next = iterator.next();
  try {
    for (; size <= MAX_HELD; next = iterator.next()) {
      const step = await (overdue ? Promise.race([overdue, next]) : next);
      if (!step || step.done) break;
      const event = step.value;
      if (held.length === 0 && (event.kind !== "draft" || markOf(event.draft) === null)) {
        yield event;
        continue;
      }
      held.push(event);
      note(marks, event);
      if (event.kind === "draft") size += event.source.length;
      if (isFollowed && !again)
        overdue ??= new Promise((resolve) => {
          timer = setTimeout(resolve, PATIENCE_MS, null);
        });
    }
    // Its failure is thrown below, in its turn.
    next.catch(() => {});
    if (size > MAX_HELD && again) for await (const event of again()) note(marks, event);
    let { scale } = marks;
    yield* marks.refusal(file);
    for (const event of held.splice(0)) yield* scaled(event, scale);
    for (let step = await next; !step.done; step = await iterator.next()) {
      const event = step.value;
      note(marks, event);
      if (event.kind === "draft" && marks.scale !== scale) {
        scale = marks.scale;
        yield {
          kind: "unreadable",
          file,
          line: event.line,
          cause: `the score is ${event.draft.score}, so ${TOO_LATE}`,
        };
      }
      yield* scaled(event, scale);
    }
  } catch (error) {
    // What was read before a file broke off is kept.
    if (held.length > 0) yield* onOwnScales(held, () => undefined);
    throw error;
  } finally {
    clearTimeout(timer);
    // Not waited for, since a read from a silent pipe may be under way.
    iterator.return?.().catch(() => {});
  }
}

/** For the records of several files that are all at hand. */
export function* onOwnScales(
  events: RecordEvent[],
  given: (file: string) => string | undefined,
): Generator<RecordEvent> {
  const scales = new Map<string, string | undefined>();
  for (const [file, own] of group(events, (event) => (event.kind === "draft" ? event.file : ""))) {
    const marks = new Marks();
    if (!given(file)) for (const event of own) note(marks, event);
    scales.set(file, given(file) ?? marks.scale);
    yield* marks.refusal(file);
  }
  for (const event of events) yield* scaled(event, event.kind === "draft" ? scales.get(event.file) : undefined);
}

function note(marks: Marks, event: RecordEvent): void {
  if (event.kind === "draft") marks.add(event.draft, event.line);
}

function scaled(event: RecordEvent, scale: string | undefined): RecordEvent[] {
  if (!scale || event.kind !== "draft" || markOf(event.draft) === null) return [event];
  const { file, line, draft } = event;
  const events: RecordEvent[] = [];
  onScale(draft, scale, (cause) => events.push({ kind: "warning", file, line, cause }));
  return [...events, { ...event, scale }];
}
