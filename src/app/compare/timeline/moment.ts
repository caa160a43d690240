import { writeTime } from "../../../query/start-times.ts";

/** In UTC, to the second at most. */
export function moment(time: number): string {
  return writeTime(time)
    .replace("T", " ")
    .replace(/\.\d+$/, "");
}
