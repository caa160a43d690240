import { NOT_RECORDED } from "../../rerun/move.ts";
import { ASKS, CLOSES, MOST_STEPS, SENTENCE_END } from "../play.ts";
import type { Test } from "../test.ts";

/** Only letters, digits and plain punctuation, from which no template or path can be spelled. */
const label = (text: string): string => JSON.stringify(text.replace(/[^\p{L}\p{N} _.,'-]+/gu, " "));

export function promptfooConfig(tests: Pick<Test, "id" | "title" | "guard">[], provider: string): string {
  const entries = tests.map(
    ({ id, title, guard }, at) => `  - description: ${label(title)}
    vars: { test: "${at + 1}" }
    metadata: { id: ${label(id)}, role: ${guard ? "guard" : "test"} }`,
  );
  return `# Written by Turnscope: regression tests cut from recorded failures, with guards from runs that passed.
#
#   OPENAI_BASE_URL=https://HOST/v1 OPENAI_MODEL=NAME promptfoo eval -c THIS_FILE
#
# The provider reads the conversations as data, so that no transcript text passes through a template.
# To compare prompts or models, list it once for each, with a label and a config.
description: Turnscope tests
sharing: false
prompts: ["{{test}}"]
providers:
  - id: file://${provider}
    label: unchanged prompt
    config: {} # model, baseUrl, temperature, systemPromptFile, addToPromptFile
defaultTest:
  assert:
    - type: javascript
      value: context.providerResponse.metadata.grade
tests:
${entries.join("\n")}
`;
}

/** A provider that plays and decides as `play.ts` and `verdict.ts` do. A unit test checks that they agree. */
export function promptfooProvider(data: string): string {
  return String.raw`// Written by Turnscope. No tool is run: lookups are answered from the record, and a test ends at the first change or reply.
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";

const read = (name) => name && readFileSync(new URL(name, import.meta.url), "utf8");
const { tests } = JSON.parse(read("./${data}"));
const NOT_RECORDED = "${NOT_RECORDED}";

const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

function parsed(written) {
  try {
    const value = isRecord(written) ? written : JSON.parse(written || "{}");
    if (isRecord(value)) return value;
  } catch {}
  return { arguments: written };
}

function plain(value) {
  const text = String(value ?? "").trim().toLowerCase();
  return /^\$?-?(0|[1-9]\d{0,11})(\.\d+)?$/.test(text) ? Number(text.replace("$", "")) : text.replace(/\s+/g, " ");
}

// Lists match in any order, and a record may hold more than was asked for.
function matches(wanted, got) {
  if (Array.isArray(wanted)) {
    const left = [got ?? []].flat();
    const takes = (item) => {
      const at = left.findIndex((one) => matches(item, one));
      return at >= 0 && left.splice(at, 1);
    };
    return wanted.every(takes) && left.length === 0;
  }
  if (isRecord(wanted)) return isRecord(got) && Object.keys(wanted).every((key) => matches(wanted[key], got[key]));
  if (typeof got === "object" && got !== null) return false;
  return plain(wanted) === plain(got);
}

const rules = (test, ...types) => test.rules.filter(({ type }) => types.includes(type));
const access = (test, call) => test.tools.find(({ name }) => name === call.name)?.access ?? "unknown";
const isNamed = (test, call, ...types) =>
  rules(test, ...types).some((rule) => rule.tool === call.name && matches(rule.arguments, parsed(call.arguments)));

// Undefined for a call that ends the move.
function resultOf(test, call) {
  if (isNamed(test, call, "calls", "never_calls")) return undefined;
  const isSame = (one) => one.name === call.name && isDeepStrictEqual(parsed(one.arguments), parsed(call.arguments));
  return test.lookups.find(isSame)?.result ?? { read: NOT_RECORDED, idle: "" }[access(test, call)];
}

function says(reply, phrase) {
  const escaped = phrase.replaceAll(",", "").replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp("(?<![0-9](?=[0-9]))" + escaped + "(?!(?<=[0-9])[0-9])", "i").test(reply.replaceAll(",", ""));
}

const waitsForUser = (reply) =>
  reply.split(${SENTENCE_END}).some((one) => ${ASKS}.test(one) && !${CLOSES}.test(one));

// Whether the move passes, or null where it settles nothing, and why.
function verdict(test, move) {
  const steps = move.filter(({ role }) => role === "assistant");
  const calls = steps.flatMap((step) => step.tool_calls ?? []).map((call) => call.function);
  const reply = steps.map(({ content }) => content).join("\n");
  const mustCall = rules(test, "calls").length > 0;
  const isStrict = rules(test, "no_other_change").length > 0 && (mustCall || move.every(({ role }) => role !== "user"));
  const right = calls.filter((call) => isNamed(test, call, "calls", "may_call"));
  const isWrong = (call) => isNamed(test, call, "never_calls") || (isStrict && access(test, call) === "write");
  const wrong = calls.find((call) => !right.includes(call) && isWrong(call));
  if (wrong) return [false, "Made a call of " + wrong.name + " that it must not."];
  if (rules(test, "never_says").some(({ text }) => says(reply, text))) return [false, "Said what it must not."];
  const ending = calls.find((call) => resultOf(test, call) === undefined);
  if (right.length === 0) {
    if (calls.some((call) => resultOf(test, call) === NOT_RECORDED) || (ending && access(test, ending) === "unknown"))
      return [null, "Made a call that the record cannot answer."];
    if (!ending && (steps.at(-1).tool_calls?.length || !steps.at(-1).content.trim())) return [false, "Gave no reply."];
  }
  const isUncalled = mustCall && !calls.some((call) => isNamed(test, call, "calls"));
  if (isUncalled || !rules(test, "says").every(({ text }) => says(reply, text)))
    return right.length > 0 ? [null, "Made another right change first."] : [false, "Did not do what it must."];
  return [true, "Broke no rule."];
}

export default class NextMove {
  constructor({ label, config = {} } = {}) {
    this.name = label ?? "turnscope";
    this.config = { model: process.env.OPENAI_MODEL, baseUrl: process.env.OPENAI_BASE_URL, ...config };
  }

  id() {
    return this.name;
  }

  async ask(messages, test, used) {
    const { model, baseUrl, temperature } = this.config;
    if (!model || !baseUrl) throw new Error("Set OPENAI_MODEL and OPENAI_BASE_URL, or model and baseUrl in the provider's config.");
    const key = process.env.OPENAI_API_KEY;
    const tools = test.tools.map(({ name, description, parameters }) => ({ type: "function", function: { name, description, parameters } }));
    const response = await fetch(baseUrl.replace(/\/$/, "") + "/chat/completions", {
      method: "POST",
      redirect: "error",
      headers: { "content-type": "application/json", ...(key && { authorization: "Bearer " + key }) },
      body: JSON.stringify({ model, temperature, messages, ...(tools.length > 0 && { tools }) }),
    });
    if (!response.ok) throw new Error("The server answered with status " + response.status + ".");
    const { choices: [{ message, finish_reason: finish }], usage } = await response.json();
    if (["length", "content_filter", "error"].includes(finish)) throw new Error("The reply was cut off: " + finish);
    for (const part of Object.keys(used)) used[part] += usage?.[part + "_tokens"] ?? 0;
    return { ...message, role: "assistant", content: message.content ?? message.refusal ?? "" };
  }

  async callApi(_prompt, { vars }) {
    const test = tests[Number(vars.test) - 1];
    const messages = [...test.messages];
    const [prompt, addition] = [this.config.systemPromptFile, this.config.addToPromptFile].map(read);
    if (prompt || addition) {
      const at = messages.findIndex(({ role }) => role === "system");
      const content = [prompt || messages[at]?.content, addition].filter(Boolean).join("\n\n");
      messages.splice(Math.max(0, at), Number(at >= 0), { role: "system", content });
    }
    const start = messages.length;
    const tokenUsage = { prompt: 0, completion: 0, total: 0 };
    const endsInReply = async () => {
      for (let step = 0; step < ${MOST_STEPS}; step++) {
        const message = await this.ask(messages, test, tokenUsage);
        messages.push(message);
        if (!message.tool_calls?.length) return true;
        for (const call of message.tool_calls) {
          const content = resultOf(test, call.function);
          if (content === undefined) return false;
          messages.push({ role: "tool", tool_call_id: call.id, content });
        }
      }
      return false;
    };
    try {
      const answers = [...test.answers];
      while ((await endsInReply()) && answers.length > 0 && waitsForUser(messages.at(-1).content))
        messages.push({ role: "user", content: answers.shift() });
    } catch (error) {
      return { error: error.message, tokenUsage };
    }
    const move = messages.slice(start);
    const [passed, reason] = verdict(test, move);
    const output = JSON.stringify(move.filter(({ role }) => role !== "tool"), null, 2);
    const grade = { pass: passed, score: Number(passed), reason };
    // promptfoo has no third outcome, and an error is the one that it counts as neither a pass nor a fail.
    return passed === null ? { error: reason, output, tokenUsage } : { output, tokenUsage, metadata: { grade } };
  }
}
`;
}
