import { argumentsIn } from "../../../analysis/causes/arguments.ts";
import { MASK } from "../../../formats/credentials.ts";
import type { CallRule, Rule, TestSet } from "../test.ts";

type WrittenRule = Exclude<Rule, CallRule> | (Omit<CallRule, "arguments"> & { arguments: string[] });

/** Each argument as JSON text, like a call's, so that it is masked by its name as well as by its value. */
function written(rule: Rule): WrittenRule {
  if (!("tool" in rule)) return rule;
  return {
    ...rule,
    arguments: Object.entries(rule.arguments).map(([name, value]) => JSON.stringify({ [name]: value })),
  };
}

/** No model can give a value that is masked, so a rule stops asking for it. A ban keeps it, or would ban too much. */
function read(rule: WrittenRule): Rule {
  if (!("tool" in rule)) return rule;
  const kept = rule.arguments.filter((text) => rule.type === "never_calls" || !text.includes(MASK));
  return { ...rule, arguments: Object.fromEntries(kept.flatMap((text) => Object.entries(argumentsIn(text)))) };
}

/** Tests end up in repositories, so keys and passwords are masked. */
export async function maskedTests(set: TestSet, mask: <Value>(values: Value[]) => Promise<Value[]>): Promise<TestSet> {
  const tests = set.tests.map((test) => ({ ...test, rules: test.rules.map(written) }));
  const masked = await mask(tests);
  return { ...set, tests: masked.map((test) => ({ ...test, rules: test.rules.map(read) })) };
}
