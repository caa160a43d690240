// Turnscope's own annotated lines: docs/json.md

import { z } from "zod";
import type { CarriedAnalysis } from "../transcript/analysis.ts";
import { RESPONSE_TYPES, TOOL_OUTCOMES } from "../transcript/analysis.ts";
import { type Message, ROLES, THREAD_KINDS } from "../transcript/conversation.ts";
import type { Expectation } from "../transcript/expectation.ts";
import { GRADED } from "../transcript/expectation.ts";
import { FAMILIES } from "../transcript/family.ts";
import { type Finding, fromWritten, KIND_ID, SOURCES } from "../transcript/finding.ts";
import { kindSet } from "../transcript/kind-set.ts";
import { isFromLabel } from "../transcript/label.ts";
import { expectationOf, graderChecksSchema } from "./expectation.ts";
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
  feedback: z
    .object({ positive: z.boolean().nullable(), rating: z.number().optional(), comment: z.string().optional() })
    .optional(),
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

const expectation: z.ZodType<Expectation> = z.object({
  actions: z
    .array(
      z.object({
        name: z.string(),
        arguments: z.string().optional(),
        compared: z.array(z.string()).optional(),
        byUser: z.boolean().optional(),
      }),
    )
    .nullable(),
  statements: z.array(z.string()),
  criteria: z.array(z.string()).optional(),
  graded: z.array(z.enum(GRADED)).optional(),
  checks: graderChecksSchema,
});

/** The id of a kind, which may be one that is not registered here. */
const kind = z.string().regex(KIND_ID);

const placedPattern = { tool: label, detail: label, turn: z.int().min(1), step: z.int().min(1) };

const ownJudgement = z.object({
  model: z.string(),
  answeredBy: label,
  fingerprint: label,
  turnsRead: z.int(),
  droppedQuotes: z.int(),
  rubric: label,
  score: fraction.nullable(),
  scoreReason: label,
  cause: z.object({ kind, ...placedPattern, reason: z.string() }).optional(),
});

const found = {
  turn: z.int().default(1),
  step: z.int().min(1).default(1),
  source: z.enum(SOURCES),
  confidence: fraction,
  reason: z.string(),
  evidence: z.array(z.object({ turn: z.int(), quote: z.string() })),
};

export const findingSchema = z.object({ mode: kind, ...found });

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
    step: z.int().min(1).optional(),
    mode: kind,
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
  z.object({ kind: z.literal("cause"), mode: kind.nullable(), ...placedPattern, text: z.string(), ...signed }),
  z.object({ kind: z.literal("verdict"), passed: z.boolean().nullable(), ...signed }),
  z.object({ kind: z.literal("tag"), tag: z.string(), present: z.boolean(), ...signed }),
]);

export const answerSchema = z.object({
  question: z.string(),
  model: z.string(),
  isYes: z.boolean(),
  counts: z.boolean(),
  turn: z.int().min(1),
  step: z.int().min(1),
  reason: found.reason,
  evidence: found.evidence,
  droppedQuotes: z.int(),
});

export const checkNameSchema = z.object({ kind, title: z.string().max(2000), description: z.string().max(2000) });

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
  expectation: expectation.nullish(),
  judgement: judgementSchema.nullish(),
  answers: z.array(answerSchema).optional(),
  checks: z.array(checkNameSchema).optional(),
  labels: z.array(labelSchema).default([]),
  turns: z.array(
    z.object({
      index: z.int(),
      findings: z.array(findingSchema),
      flags: z.array(z.object({ kind, ...found })).optional(),
    }),
  ),
});

const kinds = z.array(kind);
const count = z.int().min(0);

const analysedSchema = z.object({
  analysis: z.object({
    version: z.int(),
    thresholds: z.record(z.string(), z.number()),
    kinds: z.record(kind, z.number()),
    textApplies: kinds,
    textFlagged: kinds,
    flags: z.object({ textApplies: kinds, textFlagged: kinds }),
    answerLengths: z.array(count.nullable()),
    factSources: z.array(z.array(count)),
  }),
  risk: fraction,
  limitation: label,
  toolErrors: z.array(z.object({ outcome: z.enum(TOOL_OUTCOMES) })),
  turns: z.array(
    z.object({
      responseType: z.enum(RESPONSE_TYPES),
      trouble: fraction.nullable().default(null),
      applies: kinds,
      flagsApply: kinds,
    }),
  ),
});

/** The findings of every kind in one turn of a line. */
export function findingsIn({ index, findings, flags = [] }: z.infer<typeof lineSchema>["turns"][number]): Finding[] {
  return [...findings.map(fromWritten), ...flags].map((one) => ({ ...one, turn: index }));
}

/** A line that lacks any of it is analysed again. */
function carriedAnalysis(record: Fields, findings: Finding[][]): CarriedAnalysis | undefined {
  const { data } = analysedSchema.safeParse({ ...record, toolErrors: record.tool_errors });
  if (!data) return undefined;
  const { analysis, turns, ...rest } = data;
  const { flags, textApplies, textFlagged, ...measures } = analysis;
  return {
    ...measures,
    ...rest,
    textApplies: kindSet([...textApplies, ...flags.textApplies]),
    textFlagged: kindSet([...textFlagged, ...flags.textFlagged]),
    turns: turns.map(({ responseType, trouble, applies, flagsApply }, at) => ({
      responseType,
      trouble,
      applies: kindSet([...applies, ...flagsApply]),
      findings: findings[at] ?? [],
    })),
  };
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
    const { turns, judgement, expectation, checks = [], ...run } = parsed.data;
    // These are made again from the labels, and from the reader's own checks.
    const isRemade = (one: Finding): boolean => isFromLabel(one) || checks.some(({ kind }) => kind === one.kind);
    const findings = turns.map((turn) => findingsIn(turn).filter((one) => !isRemade(one)));
    const externalFindings = findings.flat().filter(({ source }) => source === "judge" || source === "reviewer");
    const analysed = carriedAnalysis(record, findings);
    // Lines of release 0.1 have only the names of the expected actions.
    const expected = expectation ?? expectationOf(run.metadata.expected_actions);
    return {
      ...run,
      expectation: expected,
      isFraction: true,
      externalFindings,
      analysed,
      judgement: judgement ?? undefined,
    };
  },
};
