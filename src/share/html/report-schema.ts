import { z } from "zod";
import { checkNameSchema } from "../../formats/annotated.ts";
import { BASES } from "../../transcript/cause.ts";
import { KIND_ID } from "../../transcript/finding.ts";

export const LIMITS = { name: 200, sentence: 2000, columns: 40, series: 6, bars: 24, causes: 6 };

const name = z.string().max(LIMITS.name);
const sentence = z.string().max(LIMITS.sentence);
const total = z.int().min(0).max(1e12);
const fraction = z.number().min(0).max(1);
const columns = <Item extends z.ZodType>(item: Item) => z.array(item).max(LIMITS.columns);

/** The bounds are a 95% interval, null where there is too little to tell. */
const estimate = (number: z.ZodNumber) =>
  z.strictObject({ value: number, low: number.nullable(), high: number.nullable() });

/** Flagged, and out of how many. */
const share = z.tuple([total, total]).refine(([flagged, of]) => flagged <= of, "more are flagged than were checked");

const mode = z.strictObject({
  mode: z.string().regex(KIND_ID),
  conversations: share,
  /** One for each of `turnColumns`. */
  turns: columns(share),
  cost: z
    .strictObject({
      with: fraction,
      nWith: total,
      without: fraction,
      nWithout: total,
      difference: estimate(z.number().min(-1).max(1)),
    })
    .nullable(),
});

const point = z.strictObject({ value: fraction, n: total });

const retained = z.strictObject({
  name,
  baseline: name,
  kept: estimate(z.number().min(0).max(1e6)),
  instructions: total,
});

const spread = z.strictObject({
  name,
  bad: fraction,
  mean: fraction,
  good: fraction,
  instructions: total,
  conversations: total,
});

const period = z.strictObject({ from: z.iso.date(), wrong: share });
const kindId = z.string().regex(KIND_ID);

const chats = z.strictObject({
  conversations: total,
  wrong: share,
  kinds: z.array(z.strictObject({ kind: kindId, conversations: total })).max(1000),
  topics: columns(
    z.strictObject({
      title: name,
      conversations: total,
      wrong: share,
      worse: z.boolean(),
      kind: kindId.nullable(),
      quotes: columns(name),
    }),
  ),
  trend: z.strictObject({ before: period, after: period, clear: z.boolean(), periods: columns(period) }).nullable(),
});

const cause = z.strictObject({
  title: name,
  failed: total,
  tasks: total,
  passed: total,
  gain: fraction,
  bases: z.array(z.enum(BASES)).max(BASES.length),
  advice: sentence,
});

/** Share links carry this, so it is untrusted, and what a release wrote must open in every later one. */
export const reportSchema = z.strictObject({
  title: name,
  scope: sentence,
  conversations: total,
  turns: total,
  flagged: total,
  scored: total,
  synthetic: total,
  judgeScored: total,
  /** Where the scores and the findings come from, in sentences. */
  method: sentence,
  headlines: z.array(z.strictObject({ claim: sentence, detail: sentence })).max(20),
  problems: z
    .array(z.strictObject({ name, extent: sentence, remedy: sentence, test: sentence }))
    .max(20)
    .optional(),
  chats: chats.optional(),
  /** The largest groups, where the failed runs are an agent's. */
  causes: z.strictObject({ failed: total, explained: total, groups: z.array(cause).max(LIMITS.causes) }).optional(),
  checks: z.array(checkNameSchema).max(1000).optional(),
  /** The kinds that were checked for. */
  notFound: z.array(z.string().regex(KIND_ID)).max(1000).optional(),
  /** What `turnColumns` count, if not turns. */
  axis: z.literal("step").optional(),
  turnColumns: columns(name),
  modes: z.array(mode).max(1000),
  byTurnCount: z.strictObject({
    columns: columns(name),
    series: z.array(z.strictObject({ name, points: columns(point.nullable()) })).max(LIMITS.series),
    omitted: total,
  }),
  retained: z.strictObject({ bars: z.array(retained).max(LIMITS.bars), omitted: total }),
  spread: z.strictObject({
    bars: z.array(spread).max(LIMITS.bars),
    omitted: total,
    unevenRuns: z.boolean(),
    passOrFail: z.boolean().optional(),
  }),
});

export type ReportData = z.infer<typeof reportSchema>;
