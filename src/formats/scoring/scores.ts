import { group } from "d3-array";
import { z } from "zod";
import type { Conversation } from "../../transcript/conversation.ts";
import type { GraderCheck } from "../../transcript/expectation.ts";
import type { Metadata } from "../../transcript/metadata.ts";
import { type Document, documentsOf, type Input } from "../containers/documents.ts";
import { graderChecksSchema } from "../expectation.ts";
import { fieldsOf, isObject, labelOf, metadataOf, type Scoring, scoringOf } from "../fields.ts";
import { NAMES, named } from "../mapping/names.ts";
import { type Problem, UnreadableFile } from "../problem.ts";
import { partsOf, rowsIn } from "./rows.ts";
import { Marks, markOf, onScale } from "./scale.ts";
import { CHECKS } from "./swe-report.ts";

/** What a file of scores adds to a conversation. */
export interface Joined {
  score: number | null;
  metadata: Metadata;
  checks?: GraderCheck[];
}

export const joinedSchema = z.object({
  score: z.number().nullable(),
  metadata: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  checks: graderChecksSchema.optional(),
});

/** Fields that tell apart the runs of one id. */
const RUN_NAMES = { model: NAMES.model, condition: [/^condition$/], task: [/^task$/] };
type Run = Pick<Conversation, "id" | "taskId" | "model" | "condition" | "task" | "metadata">;

interface Place {
  file: string;
  line: number | null;
}

/** One row, the same object for each run that it fits. */
export interface Match extends Joined {
  mark?: number;
  isById: boolean;
}

interface ScoreRow extends Match, Place {
  key: string;
  written: Scoring;
  /** What the run must have, where the row says: its model, condition or task, and its trial among the metadata. */
  of: Record<string, string>;
  used: boolean;
}

/** The rows that fit the same runs, and one of them that gives another score than the first. */
interface Bucket {
  rows: ScoreRow[];
  rival: ScoreRow | undefined;
  isUsed: boolean;
}

/** Rows that fill the same columns. There is an index for each set of those that runs record. */
interface Shape {
  names: string[];
  rows: ScoreRow[];
  indexes: Map<string, Map<string, Bucket>>;
}

/** The scores of one file, to be joined to conversations by id, or by task id. */
export class Scores {
  private readonly rows: ScoreRow[] = [];
  private shapes: Shape[] = [];
  private readonly problems: Problem[] = [];
  /** Where it is not 0 to 1. */
  scale: string | undefined;

  private constructor(readonly file: string) {}

  static async read(input: Input, scale?: string): Promise<Scores> {
    const scores = new Scores(input.name);
    try {
      for await (const document of documentsOf(input)) await scores.take(document);
    } catch (error) {
      if (!(error instanceof UnreadableFile)) throw error;
      scores.note("unreadable", { file: input.name, line: null }, error.message);
    }
    return scores.finish(scale);
  }

  /** These files of an archive. */
  static async readEach(
    archive: Input,
    names: Set<string>,
    scaleOf?: (file: string) => string | undefined,
  ): Promise<Scores[]> {
    const files: Scores[] = [];
    for await (const document of documentsOf(archive)) {
      if (!names.has(document.name)) continue;
      const scores = new Scores(document.name);
      await scores.take(document);
      files.push(scores.finish(scaleOf?.(document.name)));
    }
    return files;
  }

  /** It is a grader's report on single runs, which lies in a folder of its own. */
  get isReport(): boolean {
    return this.rows[0]?.checks !== undefined;
  }

  get size(): number {
    return this.rows.length;
  }

  /** Nothing where no row names the run, or where rows disagree about it. */
  find(run: Run): Match | undefined {
    const buckets = this.shapes.flatMap((shape) => bucketsOf(shape, run));
    const first = buckets[0]?.rows[0];
    const rival = buckets
      .map((bucket) => bucket.rival ?? bucket.rows[0])
      .find((row) => row?.written.score !== first?.written.score);
    if (rival && !rival.used) {
      this.note("warning", rival, `line ${first?.line} gives ${run.id} another score, so neither is used`);
    }
    for (const bucket of buckets) {
      if (!bucket.isUsed) for (const row of bucket.rows) row.used = true;
      bucket.isUsed = true;
    }
    return rival ? undefined : first;
  }

  /** After the last `find`: all that was wrong with the file, and the rows that no conversation took. */
  report(): Problem[] {
    const unused = this.rows.filter(({ used }) => !used);
    const [first] = unused;
    if (!first) return this.problems;
    const example = first.key.slice(first.key.indexOf(" ") + 1);
    const cause = `${unused.length} of its ${this.size} scores name no conversation, such as this one for "${example}"`;
    return [...this.problems, { kind: "warning", file: first.file, line: first.line, cause }];
  }

  private async take({ name: file, values }: Document): Promise<void> {
    for await (const item of values) {
      const place = { file, line: item.line };
      if ("cause" in item) this.note("warning" in item ? "warning" : "skipped", place, item.cause);
      else for (const record of rowsIn(item.value, file)) this.add(record, place);
    }
  }

  private add(record: unknown, place: Place): void {
    const parts = isObject(record) ? partsOf(record) : null;
    if (!isObject(record) || !parts) {
      const has = isObject(record) ? `; this has ${Object.keys(record).slice(0, 6).join(", ").slice(0, 120)}` : "";
      this.note("skipped", place, `a row of scores needs an "id" and a "score"${has}`);
      return;
    }
    const { key, id, score, fields } = parts;
    const of = Object.entries(RUN_NAMES).flatMap(([name, names]) => {
      const value = labelOf(named(fields, names)?.value);
      return value === null ? [] : [[name, value.trim()]];
    });
    const repeat = named(
      fields.filter((one) => one !== id),
      NAMES.repeat,
    );
    const [trial] = repeat ? Object.keys(fieldsOf({ [repeat.path]: null })) : [];
    if (trial && labelOf(repeat?.value) !== null) of.push([trial, String(repeat?.value).trim()]);
    const written = scoringOf({ [score.path]: score.value }, [score.path], (cause) =>
      this.note("warning", place, cause),
    );
    this.rows.push({
      ...{ ...place, key, written, score: null, mark: markOf(written) ?? undefined },
      isById: key.startsWith("id "),
      of: Object.fromEntries(of),
      metadata: metadataOf(record, [id.path]),
      checks: record[CHECKS] ? graderChecksSchema.safeParse(record[CHECKS]).data : undefined,
      used: false,
    });
  }

  private finish(given: string | undefined): Scores {
    // A spreadsheet's total is no score, and would pass for another scale.
    while (/^\w+ (grand )?(total|sum|mean|average)s?:?$/i.test(this.rows.at(-1)?.key ?? "")) this.rows.pop();
    if (this.rows.length + this.problems.length === 0)
      this.note("unreadable", { file: this.file, line: null }, "it holds no scores");
    const marks = new Marks();
    if (!given) for (const { written, line } of this.rows) marks.add(written, line);
    this.scale = given ?? marks.scale;
    this.problems.push(...marks.refusal(this.file));
    for (const row of this.rows)
      row.score = onScale(row.written, this.scale, (cause) => this.note("warning", row, cause));
    this.shapes = [...group(this.rows, ({ of }) => Object.keys(of).join("\0")).values()].map((rows) => ({
      names: Object.keys(rows[0]?.of ?? {}),
      rows,
      indexes: new Map(),
    }));
    return this;
  }

  private note(kind: Problem["kind"], { file, line }: Place, cause: string): void {
    this.problems.push({ kind, file, line, cause });
  }
}

/** Systems differ in how they write accents. */
function placeOf(key: string, values: unknown[]): string {
  return [key, ...values].join("\0").normalize();
}

/** A column tells runs apart only where the run records it too. */
function bucketsOf({ names, rows, indexes }: Shape, run: Run): Bucket[] {
  const own = (name: string): unknown => (name in RUN_NAMES ? run[name as keyof typeof RUN_NAMES] : run.metadata[name]);
  const known = names.filter((name) => (own(name) ?? null) !== null);
  let index = indexes.get(known.join("\0"));
  if (!index) {
    index = new Map();
    for (const [place, alike] of group(rows, ({ key, of }) =>
      placeOf(
        key,
        known.map((name) => of[name]),
      ),
    )) {
      const rival = alike.find(({ written }) => written.score !== alike[0]?.written.score);
      index.set(place, { rows: alike, rival, isUsed: false });
    }
    indexes.set(known.join("\0"), index);
  }
  return [`id ${run.id}`, `task ${run.taskId}`].flatMap((key) => index.get(placeOf(key, known.map(own))) ?? []);
}

/** An empty cell leaves the conversation's score as it is. */
export function withScore(conversation: Conversation, { score, metadata, checks }: Joined): Conversation {
  const scored = score === null ? {} : { score, bestScore: score };
  const { actions = null, statements = [], checks: own = [] } = conversation.expectation ?? {};
  const others = own.filter(({ subject }) => !checks?.some((check) => check.subject === subject));
  const graded = checks && {
    expectation: { ...conversation.expectation, actions, statements, checks: [...others, ...checks] },
  };
  return { ...conversation, ...scored, ...graded, metadata: { ...conversation.metadata, ...metadata } };
}
