import { z } from "zod";
import { isFailure } from "../analysis/kinds/registry.ts";
import { ANNOTATED_VERSION, lineSchema } from "../formats/annotated.ts";
import { isFromLabel } from "../transcript/label.ts";
import type { Annotated } from "./annotated.ts";
import { reportSchema } from "./html/report-data.ts";
import { LinkError, pack, unpack } from "./link.ts";

const sharedSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("conversation"),
    line: lineSchema.omit({ answers: true }).extend({ turnscope: z.int().max(ANNOTATED_VERSION) }),
    turn: z.int().min(1),
  }),
  z.object({ kind: z.literal("view"), report: reportSchema }),
]);

/** What a link holds. */
type Shared = z.infer<typeof sharedSchema>;

/** The schema leaves out all that the reader can work out again, such as the ledger. */
export function sharedConversation(line: Annotated, turn: number): Shared {
  const turns = line.turns
    .map(({ index, findings, flags }) => ({
      index,
      findings: findings.filter((finding) => !isFromLabel(finding)),
      flags: flags.filter((flag) => isFailure(flag.kind) && !isFromLabel(flag)),
    }))
    .filter(({ findings, flags }) => findings.length + flags.length > 0);
  return sharedSchema.parse({ kind: "conversation", line: { ...line, turns }, turn });
}

export async function encodeShared(shared: Shared): Promise<string> {
  if (!sharedSchema.safeParse(shared).success)
    throw new LinkError("A pattern masks part of the link's own structure. Make it narrower.");
  return pack(shared);
}

export async function decodeShared(code: string): Promise<Shared> {
  const parsed = sharedSchema.safeParse(await unpack(code));
  if (parsed.success) return parsed.data;
  throw new LinkError("This link holds something that this Turnscope cannot read. It may come from a newer one.");
}
