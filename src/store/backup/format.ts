import { z } from "zod";
import { checkSchema } from "../../engine/checks-file.ts";
import { answerSchema, findingSchema, judgementSchema, labelSchema } from "../../formats/annotated.ts";
import { type Chunks, jsonValues } from "../../formats/json/values.ts";
import { mappingSchema } from "../../formats/mapping/mapping.ts";
import { joinedSchema } from "../../formats/scoring/scores.ts";
import { COUNTED, REVIEWS, SCORE_RULES } from "../../query/settings.ts";
import { FAMILIES } from "../../transcript/family.ts";
import { cleaned } from "../blocks.ts";
import { LAB_LINES } from "../lab/backup.ts";

export const BACKUP_VERSION = 1;

const text = z.string();
const number = z.number();
const entries = <Value extends z.ZodType>(value: Value) =>
  z.array(z.tuple([text, value])).transform((pairs) => new Map(pairs as [string, z.output<Value>][]));
const problem = z.object({
  kind: z.enum(["skipped", "warning", "unreadable"]),
  file: text,
  line: number.nullable(),
  cause: text,
  remedy: z.enum(["mapping", "scores"]).optional(),
});
const report = z.object({
  name: text,
  size: number,
  fingerprint: text,
  formats: z.array(text),
  conversations: number,
  instructions: number,
  merged: number.optional(),
  scored: z.object({ dataset: text, conversations: number, held: number.optional() }).optional(),
  mapped: text.optional(),
  problems: z.array(problem),
  copyOf: z.object({ dataset: text, file: text }).optional(),
});
const instruction = z.object({ task: text.nullable(), taskId: text, shards: z.array(z.object({ id: text, text })) });
const join = joinedSchema.extend({
  file: text,
  mark: number.optional(),
  scale: text.optional(),
  isHeld: z.boolean().optional(),
});
const joined = joinedSchema.extend({ joins: z.array(join).optional() });
const settings = z.object({
  score: z.enum(SCORE_RULES),
  scoreField: text.nullable(),
  counted: z.enum(COUNTED),
  reviews: z.enum(REVIEWS),
  families: entries(z.enum(FAMILIES)),
  modelNames: entries(text),
  fileConditions: entries(text),
  fileModels: entries(text),
  topics: entries(z.object({ title: text, terms: z.array(z.tuple([text, number])) })),
});

const lineSchema = z.discriminatedUnion("part", [
  z.object({
    part: z.literal("start"),
    turnscopeBackup: z.literal(BACKUP_VERSION),
    settings: settings.partial(),
    thresholds: z
      .object({
        growthRatio: number,
        growthCharacters: number,
        minConfidence: number,
        kindConfidence: z.record(text, number),
      })
      .partial(),
  }),
  z.object({
    part: z.literal("dataset"),
    id: text,
    name: text,
    importedAt: number,
    conversations: number,
    synthetic: number,
    files: z.array(report),
    instructions: z.array(instruction),
  }),
  z.object({
    part: z.literal("block"),
    dataset: text,
    index: number,
    records: z.array(
      z
        .object({
          key: text,
          file: text,
          format: text,
          line: number,
          text,
          scale: text.optional(),
          joined: joined.optional(),
          formerKeys: z.array(text).optional(),
        })
        .transform((given) => {
          const { record, text } = cleaned(given, given.text);
          return { ...record, text };
        }),
    ),
  }),
  z.object({
    part: z.literal("verdict"),
    key: text,
    question: text,
    judgedAt: number,
    verdict: z.object({ judgement: judgementSchema, findings: z.array(findingSchema) }),
  }),
  z.object({ part: z.literal("check"), check: checkSchema }),
  z.object({ part: z.literal("answer"), key: text, hash: text, askedAt: number, answer: answerSchema }),
  z.object({ part: z.literal("label"), label: labelSchema }),
  z.object({ part: z.literal("mapping"), id: text, name: text, mapping: mappingSchema }),
  ...LAB_LINES,
  z.object({ part: z.literal("end"), lines: number }),
]);
type AnyLine = z.output<typeof lineSchema>;
export type Line<Part extends AnyLine["part"] = AnyLine["part"]> = Extract<AnyLine, { part: Part }>;

/** Throws at the first line that is damaged, and at the end if any is missing. */
export async function* linesOf(name: string, chunks: Chunks): AsyncGenerator<Line> {
  let count = 0;
  for await (const item of jsonValues(chunks)) {
    const refuse = (cause: string): Error => new Error(`${name}, line ${item.line}: ${cause}.`);
    const version =
      "value" in item ? z.object({ turnscopeBackup: number }).safeParse(item.value).data?.turnscopeBackup : undefined;
    if (count === 0 && version !== BACKUP_VERSION)
      throw refuse(version ? "made by a newer Turnscope; upgrade to restore it" : "not a Turnscope backup");
    if ("cause" in item) throw refuse(item.cause);
    const { data, error } = lineSchema.safeParse(item.value);
    if (!data) throw refuse(`"${error?.issues[0]?.path.join(".")}" is not as a backup writes it`);
    if (data.part === "end" && data.lines === count) return;
    count++;
    yield data;
  }
  throw new Error(`${name} is cut off, or lines are missing from it.`);
}
