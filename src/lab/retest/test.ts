import { z } from "zod";

export const TESTS_VERSION = 1;

const text = z.string();
const filled = text.regex(/\S/, "it is empty");
const fields = z.record(text, z.unknown());

/** Meeting any one `calls` rule is enough. Arguments that a rule leaves out may have any value. */
export const CALL_RULES = ["calls", "may_call", "never_calls"] as const;
/** `never_shows` holds the id of a kind of finding, `never_matches` a query, and `judge` a fault for a model to look for. */
const TEXT_RULES = ["says", "never_says", "never_shows", "never_matches", "judge"] as const;

const ruleSchema = z.discriminatedUnion("type", [
  z.strictObject({ type: z.enum(CALL_RULES), tool: filled, arguments: fields.default({}) }),
  z.strictObject({ type: z.enum(TEXT_RULES), text: filled }),
  z.strictObject({ type: z.literal("no_other_change") }),
]);

const messageSchema = z.object({
  role: z.enum(["system", "user", "assistant", "tool"]),
  text,
  name: text.optional(),
  toolCalls: z.array(z.object({ id: text.optional(), name: text, arguments: text })).optional(),
  toolCallId: text.optional(),
  isError: z.boolean().optional(),
});

const toolSchema = z.object({
  name: filled,
  description: text.default(""),
  parameters: fields,
  /** A `read` is answered from the record, and so is an `idle` call, which only thinks or sums. Any other ends the move. */
  access: z.enum(["read", "idle", "write", "handoff", "unknown"]),
  inferred: z.boolean().default(false),
});

const testSchema = z.object({
  id: filled,
  /** A guard comes from a run that passed. */
  guard: z.boolean().default(false),
  /** Its result is given apart, and it is not shown to whoever edits the prompt. */
  heldBack: z.boolean().default(false),
  title: text.default(""),
  /** What the run did, or why it gives nothing to check. */
  reason: text.default(""),
  /** Tests of one task are held back together, and count as one in an interval. */
  task: text.default(""),
  from: z
    .object({ key: text, id: text, model: text.nullable(), turn: z.int(), step: z.int() })
    .nullable()
    .default(null),
  rules: z.array(ruleSchema),
  /** What the user answers, in turn, if the model asks before it acts. After these, any reply ends the move. */
  answers: z.array(filled).default([]),
  /** The conversation up to the bad step. */
  messages: z.array(messageSchema),
  /** The move that the run made. */
  recorded: z.array(messageSchema).default([]),
  tools: z.array(toolSchema).default([]),
  lookups: z.array(z.object({ name: text, arguments: text, result: text })).default([]),
});

export const testSetSchema = z.object({
  turnscopeTests: z.literal(TESTS_VERSION),
  name: text.default("Tests"),
  /** One with no rules is a failure that gives nothing to check, and is never run. */
  tests: z.array(testSchema),
});

export type Rule = z.infer<typeof ruleSchema>;
export type CallRule = Extract<Rule, { tool: string }>;
export type TestTool = z.infer<typeof toolSchema>;
export type Test = z.infer<typeof testSchema>;
export type TestSet = z.infer<typeof testSetSchema>;

export function runnable({ tests }: TestSet): Test[] {
  return tests.filter(({ rules }) => rules.length > 0);
}

export function callRules({ rules }: Pick<Test, "rules">, ...types: Rule["type"][]): CallRule[] {
  return rules.filter((rule): rule is CallRule => "tool" in rule && types.includes(rule.type));
}

export function textRules({ rules }: Pick<Test, "rules">, type: Rule["type"]): string[] {
  return rules.flatMap((rule) => ("text" in rule && rule.type === type ? rule.text : []));
}

export function testsText({ turnscopeTests, name, tests }: TestSet): string {
  return `${JSON.stringify({ turnscopeTests, name, tests }, null, 2)}\n`;
}

/** Throws an error that names the file, the line and the cause. */
export function readTests(file: string, content: string): TestSet {
  const refuse = (offset: number, cause: string): Error =>
    new Error(`${file}${offset < 0 ? "" : `, line ${content.slice(0, offset).split("\n").length}`}: ${cause}`);
  if (!content.includes('"turnscopeTests"'))
    throw refuse(-1, "this is not a set of tests. Make one from transcripts with turnscope export --as tests");
  let value: { turnscopeTests?: number; tests?: { id?: unknown }[] };
  try {
    value = JSON.parse(content);
  } catch (error) {
    const { message } = error as Error;
    throw refuse(Number(/position (\d+)/.exec(message)?.[1] ?? -1), `it is not JSON (${message})`);
  }
  if (Number(value.turnscopeTests) > TESTS_VERSION) throw refuse(-1, "made by a newer Turnscope; upgrade to read it");
  const { data, error } = testSetSchema.safeParse(value);
  if (!data) {
    const { path = [], message } = error.issues[0] ?? {};
    const id = JSON.stringify(value.tests?.[Number(path[1])]?.id);
    const field = id ? `the test ${id}, ${path.slice(2).join(".")}` : path.join(".");
    throw refuse(id ? content.indexOf(id) : -1, `${field}: ${message}`);
  }
  const ids = new Set<string>();
  const twice = JSON.stringify(data.tests.find(({ id }) => ids.size === ids.add(id).size)?.id);
  if (twice) throw refuse(content.lastIndexOf(twice), `two tests have the id ${twice}`);
  return data;
}
