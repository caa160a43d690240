import { causeBrief, otherCauses } from "../share/brief.ts";
import { type CauseGroup, type Causes, causes } from "../stats/causes/causes.ts";
import { describeCauses } from "../stats/causes/wording.ts";
import type { Conversation } from "../transcript/conversation.ts";
import { eachConversation } from "./conversations.ts";
import { UsageError } from "./errors.ts";
import type { FigureOptions } from "./options.ts";
import { readRows } from "./rows.ts";
import { print } from "./terminal.ts";

export async function briefCommand(paths: string[], options: FigureOptions & { cause?: string }): Promise<void> {
  let figure!: Causes;
  let group: CauseGroup | undefined;
  const held = new Map<string | undefined, Conversation>();
  await eachConversation(paths, options, ({ conversation }, row) => held.set(row?.ref, conversation), {
    async read(extras) {
      const all = await readRows(paths, options, extras);
      figure = causes(all.rows);
      group = figure.groups.find(({ id }) => id === (options.cause ?? id));
      return { ...all, rows: all.rows.filter((row) => group?.examples.some(({ ref }) => ref === row.ref)) };
    },
  });
  if (!group && options.cause !== undefined) {
    const ids = figure.groups.slice(0, 5).map(({ id }) => id);
    throw new UsageError(
      `no run has the cause "${options.cause}"${ids.length > 0 ? `. The largest: ${ids.join(", ")}` : ""}`,
    );
  }
  if (!group) return print(describeCauses(figure));
  const brief = await causeBrief(group, figure, async (examples) => examples.flatMap(({ ref }) => held.get(ref) ?? []));
  await print(options.cause === undefined ? brief + (await otherCauses(figure.groups.slice(1))) : brief);
}
