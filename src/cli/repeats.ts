import { group } from "d3-array";
import { type Seen, type Settled, settle } from "../formats/settle.ts";
import { counted, firstOfFiles } from "../stats/wording.ts";
import { warn } from "./terminal.ts";

/** Says on standard error which of the runs read do not count. */
export function settleAloud(runs: Seen[]): Settled {
  const settled = settle(runs);
  for (const [hasGrown, own] of group(settled.repeats, ([, repeat]) => repeat.hasGrown)) {
    const from = firstOfFiles(own.map(([run]) => run.file));
    const to = firstOfFiles(own.map(([, { heir }]) => heir.file));
    const what = `${counted(own.length, "conversation")} of ${from}`;
    const note = hasGrown ? `replaced: ${what}, grown longer in ${to}` : `counted once: ${what}, also in ${to}`;
    warn(`${note} (--keep-copies counts both)`);
  }
  return settled;
}
