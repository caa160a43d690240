import type { Fields } from "../fields.ts";
import type { Format } from "../format.ts";
import type { Span } from "./span.ts";

/** All that is particular to one tracing tool. */
export interface Tracer extends Pick<Format, "id" | "name" | "matches"> {
  /** Cuts a record into its spans, each as it was written. */
  split(value: Fields): Fields[];
  /** Null for a span with no id. */
  readSpan(row: Fields): Span | null;
  /** Its apps often name no session, and trace each call by itself. */
  chainsTraces?: boolean;
  /** How to have messages recorded. */
  captureAdvice: string;
}
