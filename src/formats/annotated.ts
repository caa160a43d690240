import { z } from "zod";
import { type Outcome, type Provenance, RESPONSE_TYPES } from "../transcript/analysis.ts";
import { type Message, ROLES, THREAD_KINDS } from "../transcript/conversation.ts";
import { FAMILIES } from "../transcript/family.ts";
import { type Finding, MODES, SOURCES } from "../transcript/finding.ts";
import { isFromLabel } from "../transcript/label.ts";
import { type Fields, RecordError } from "./fields.ts";
import type { Format } from "./format.ts";

/** The `turnscope` field of each annotated line. It rises only when an older release would misread the line. */
export const ANNOTATED_VERSION = 1;

const fraction = z.number().min(0).max(1);
const label = z.string().nullable();

const message: z.ZodType<Message> = z.object({
  role: z.enum(ROLES),
  text: z.string(),
  reasoning: z.string().optional(),
  name: z.string().optional(),
  toolCalls: z
    .array(
      z.object({ id: z.string().optional(), name: z.string(), arguments: z.string(), inText: z.boolean().optional() }),
    )
    .optional(),
  toolCallId: z.string().optional(),
  isError: z.boolean().optional(),
  attachments: z.array(z.string()).optional(),
  inputTokens: z.number().optional(),
  outputTokens: z.number().optional(),
  timestamp: z.string().optional(),
  log: z
    .object({
      shards: z.array(z.string()).optional(),
      responseType: z.string().optional(),
      answer: z.string().optional(),
      score: fraction.optional(),
    })
    .optional(),
  get thread() {
    return z.object({ kind: z.enum(THREAD_KINDS), messages: z.array(message) }).optional();
  },
});

const ownJudgement = z.object({
  model: z.string(),
  answeredBy: label,
  fingerprint: label,
  turnsRead: z.int(),
  droppedQuotes: z.int(),
  rubric: label,
  score: fraction.nullable(),
  scoreReason: label,
});

export const findingSchema = z.object({
  mode: z.enum(MODES),
  turn: z.int().default(1),
  step: z.int().min(1).default(1),
  source: z.enum(SOURCES),
  confidence: fraction,
  reason: z.string(),
  evidence: z.array(z.object({ turn: z.int(), quote: z.string() })),
});

export const judgementSchema = ownJudgement.extend({
  scoredBy: z.string().optional(),
  earlier: z.array(z.object({ judgement: ownJudgement, findings: z.array(findingSchema) })).optional(),
});

const signed = {
  key: z.string(),
  reviewer: z.string(),
  by: z.number().optional(),
  origin: z.number().optional(),
  at: z.number(),
  redacted: z.boolean().optional(),
};

export const labelSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("mode"),
    turn: z.int().min(1),
    mode: z.enum(MODES),
    present: z.boolean().nullable(),
    ...signed,
  }),
  z.object({
    kind: z.literal("note"),
    turn: z.int().min(1),
    id: z.string(),
    text: z.string(),
    quote: z.string(),
    ...signed,
  }),
  z.object({ kind: z.literal("verdict"), passed: z.boolean().nullable(), ...signed }),
  z.object({ kind: z.literal("tag"), tag: z.string(), present: z.boolean(), ...signed }),
]);

export const lineSchema = z.object({
  id: z.string(),
  key: z.string(),
  file: z.string(),
  model: label,
  task: label,
  taskId: label,
  condition: label,
  family: z.enum(FAMILIES),
  score: fraction.nullable(),
  bestScore: fraction.nullable(),
  synthetic: z.boolean(),
  metadata: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  messages: z.array(message),
  judgement: judgementSchema.nullish(),
  labels: z.array(labelSchema).default([]),
  turns: z.array(z.object({ index: z.int(), findings: z.array(findingSchema) })),
});

const modes = z.array(z.enum(MODES));
const count = z.int().min(0);

const analysedSchema = z.object({
  analysis: z.object({
    version: z.int(),
    thresholds: z.record(z.string(), z.number()),
    textApplies: modes,
    textFlagged: modes,
    answerLengths: z.array(count.nullable()),
    factSources: z.array(z.array(count)),
  }),
  risk: fraction,
  limitation: label,
  toolErrors: z.array(z.object({ outcome: z.enum(["recovered", "unrecovered", "silent"]) })),
  turns: z.array(z.object({ responseType: z.enum(RESPONSE_TYPES), applies: modes })),
});

/** A line that lacks any of it is analysed again. */
function carriedAnalysis(record: Fields, findings: Finding[][]): (Outcome & Provenance) | undefined {
  const { data } = analysedSchema.safeParse({ ...record, toolErrors: record.tool_errors });
  if (!data) return undefined;
  const { analysis, turns, ...rest } = data;
  return { ...analysis, ...rest, turns: turns.map((turn, at) => ({ ...turn, findings: findings[at] ?? [] })) };
}

/** Turnscope's own output. */
export const annotated: Format = {
  id: "turnscope",
  name: "Turnscope annotated JSONL",
  matches: (record) => typeof record.turnscope === "number",
  read(record) {
    if (Number(record.turnscope) > ANNOTATED_VERSION) {
      throw new RecordError(`written in format version ${record.turnscope} by a newer Turnscope; upgrade to read it`);
    }
    // Readers get their record under snake-case names.
    const parsed = lineSchema.safeParse({ ...record, taskId: record.task_id, bestScore: record.best_score });
    if (!parsed.success) {
      const [issue] = parsed.error.issues;
      throw new RecordError(`"${issue?.path.join(".")}": ${issue?.message}`);
    }
    const { turns, judgement, ...run } = parsed.data;

    const externalFindings = turns.flatMap(({ index, findings }) =>
      findings
        .filter((one) => (one.source === "judge" || one.source === "reviewer") && !isFromLabel(one))
        .map((one) => ({ ...one, turn: index })),
    );
    const analysed = carriedAnalysis(
      record,
      turns.map(({ findings }) => findings.filter((one) => !isFromLabel(one))),
    );
    return { ...run, isFraction: true, externalFindings, analysed, judgement: judgement ?? undefined };
  },
};
