import { documentsOf, type Input } from "../../containers/documents.ts";
import type { DraftRecord } from "../../events.ts";
import { type Fields, fieldsOf } from "../../fields.ts";
import { parseJson } from "../../json/parse.ts";

const FEEDBACK_FILE = /(?:^|[/\\])message_feedback\.json$/;

/** The thumbs in an export's `message_feedback.json`. It comes after the conversations, so it is read ahead. */
export class Thumbs {
  /** The files that gave any. */
  readonly files = new Set<string>();
  private byConversation: Map<unknown, Fields[]> | undefined;

  constructor(private readonly inputs: Input[]) {}

  /** The thumbs go into the stored record, so that it still stands alone. */
  async join(event: DraftRecord): Promise<DraftRecord> {
    this.byConversation ??= await this.read();
    const own = this.byConversation.get(event.draft.id);
    if (!own) return event;
    const record = { ...fieldsOf(parseJson(event.source)), message_feedback: own };
    return { ...event, source: JSON.stringify(record), draft: event.format.read(record, () => {}) };
  }

  private async read(): Promise<Map<unknown, Fields[]>> {
    const thumbs = new Map<unknown, Fields[]>();
    for (const { reopen, ...input } of this.inputs) {
      if (!reopen || !(FEEDBACK_FILE.test(input.name) || /\.zip$/i.test(input.name))) continue;
      for await (const { name, values } of documentsOf({ ...input, open: reopen })) {
        if (!FEEDBACK_FILE.test(name)) continue;
        for await (const entry of values) {
          const { conversation_id: of, message_id, id, rating, content } = fieldsOf("value" in entry && entry.value);
          if (!of) continue;
          thumbs.set(of, [...(thumbs.get(of) ?? []), { id: message_id ?? id, rating, content }]);
          this.files.add(name);
        }
      }
    }
    return thumbs;
  }
}
