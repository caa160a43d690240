import { Plus, X } from "lucide-react";
import { type FormEvent, type ReactNode, useState } from "react";
import { judgedKinds } from "../../../analysis/kinds/registry.ts";
import { isObject } from "../../../formats/fields.ts";
import { tryParseJson } from "../../../formats/json/parse.ts";
import { ruleFault } from "../../../lab/retest/findings.ts";
import { CALL_RULES, type CallRule, type Rule, type Test, textRules } from "../../../lab/retest/test.ts";
import { verdictOf } from "../../../lab/retest/verdict.ts";
import { IconButton, Segmented, Select } from "../../ui/controls.tsx";
import { Field } from "../Field.tsx";
import { changeSets } from "./sets.ts";
import { RULE_NAMES } from "./wording.ts";

/** A rule as typed. `text` holds a call's arguments. */
interface Typed {
  type: Rule["type"];
  tool: string;
  text: string;
}

const ROLES = [
  ["test", "Test"],
  ["held", "Held back"],
  ["guard", "Guard"],
] as const;

const isOfCall = (type: Rule["type"]): type is CallRule["type"] => CALL_RULES.some((one) => one === type);

function typedOf(rule: Rule): Typed {
  if ("tool" in rule) return { type: rule.type, tool: rule.tool, text: JSON.stringify(rule.arguments) };
  return { type: rule.type, tool: "", text: "text" in rule ? rule.text : "" };
}

/** Text where it is no rule yet. */
function ruleOf({ type, tool, text }: Typed): Rule | string {
  if (type === "no_other_change") return { type };
  if (!isOfCall(type))
    return text.trim()
      ? (ruleFault({ type, text }) ?? { type, text: text.trim() })
      : `Finish the rule “${RULE_NAMES[type]}”.`;
  const given = tryParseJson(text.trim() || "{}");
  if (!tool) return `Choose a tool for the rule “${RULE_NAMES[type]}”.`;
  return isObject(given)
    ? { type, tool, arguments: given }
    : `The arguments of ${tool} must be a JSON object, such as {"id": "A1"}.`;
}

/** A test that the recorded move passes shows nothing, so the editor says how that move fares. */
function describeRecorded(test: Test): string {
  if (test.rules.length === 0) return "With no rule, it is never run.";
  if (test.recorded.length === 0) return "";
  const { passed, reason } = verdictOf(test, test.recorded);
  if (passed && textRules(test, "judge").length > 0) return "Only a judge can tell whether the recorded move passes.";
  const fate =
    passed === null
      ? "gets no verdict"
      : `${passed ? "passes" : "fails"}, ${passed === test.guard ? "as it should" : "and should not"}`;
  return `The recorded move ${fate}. ${reason}`;
}

interface Props {
  set: string;
  test: Test;
  onDone(): void;
  onRemoved(): void;
}

export function TestEditor({ set, test, onDone, onRemoved }: Props): ReactNode {
  const [draft, setDraft] = useState(test);
  const [typed, setTyped] = useState<Typed[]>(
    test.rules.length > 0 ? test.rules.map(typedOf) : [{ type: "never_says", tool: "", text: "" }],
  );
  const [isSure, setSure] = useState(false);
  const edit = (change: Partial<Test>): void => setDraft({ ...draft, ...change });
  const read = typed.map(ruleOf);
  const fault = read.find((rule) => typeof rule === "string");
  const rules = read.filter((rule) => typeof rule !== "string");
  // The reason of a failure that gave nothing to check only says so.
  const edited = {
    ...draft,
    rules,
    answers: draft.answers.filter((text) => text.trim()),
    reason: test.rules.length === 0 && rules.length > 0 ? "" : draft.reason,
  };
  const lastAsked = draft.messages.findLastIndex(({ role }) => role === "user");
  const asked = draft.messages[lastAsked];
  const save = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    if (await changeSets((store) => store.editTest(set, test.id, edited))) onDone();
  };
  const remove = async (): Promise<void> => {
    if (!isSure) setSure(true);
    else if (await changeSets((store) => store.editTest(set, test.id, null))) onRemoved();
  };
  return (
    <form className="lab-form test-rules" aria-label="Edit the test" onSubmit={save}>
      <div className="row keep">
        <Field label="Title" value={draft.title} onChange={(title) => edit({ title })} />
        <Segmented
          label="Role"
          value={draft.guard ? "guard" : draft.heldBack ? "held" : "test"}
          options={ROLES}
          onChange={(role) => edit({ guard: role === "guard", heldBack: role === "held" })}
        />
      </div>
      {typed.map((rule, at) => (
        <RuleFields
          key={at}
          rule={rule}
          test={test}
          name={`Rule ${at + 1}`}
          onChange={(changed) => setTyped(changed ? typed.with(at, changed) : typed.toSpliced(at, 1))}
        />
      ))}
      <div className="row">
        <button
          type="button"
          className="button"
          onClick={() => setTyped([...typed, { type: "says", tool: "", text: "" }])}
        >
          <Plus size={14} /> Add a rule
        </button>
        <span className="muted small">
          Any one “Must call” is enough. Arguments that you leave out may have any value.
        </span>
      </div>
      {asked && (
        <label>
          The user's last message
          <textarea
            value={asked.text}
            onChange={({ target }) =>
              edit({ messages: draft.messages.with(lastAsked, { ...asked, text: target.value }) })
            }
          />
        </label>
      )}
      <label>
        What the user answers if the model asks first, one answer a line
        <textarea
          value={draft.answers.join("\n")}
          onChange={({ target }) => edit({ answers: target.value.split("\n") })}
        />
      </label>
      <p role="status">{fault ?? describeRecorded(edited)}</p>
      <div className="row">
        <button type="submit" className="button primary" disabled={fault !== undefined}>
          Save
        </button>
        <button type="button" className="button" onClick={onDone}>
          Cancel
        </button>
        <button type="button" className="button quiet" onClick={remove}>
          {isSure ? "Remove it for good" : "Remove from the set…"}
        </button>
      </div>
    </form>
  );
}

function RuleFields({
  rule,
  test,
  name,
  onChange,
}: {
  rule: Typed;
  test: Test;
  name: string;
  onChange(rule: Typed | null): void;
}): ReactNode {
  const { type, tool, text } = rule;
  const types = Object.entries(RULE_NAMES).filter(([one]) => test.tools.length > 0 || !/call|change/.test(one)) as [
    Rule["type"],
    string,
  ][];
  const tools = [...new Set([tool, ...test.tools.map((one) => one.name)])].map(
    (one) => [one, one || "Choose a tool"] as const,
  );
  const kinds = [["", "Choose a kind"] as const, ...judgedKinds().map(({ id, title }) => [id, title] as const)];
  return (
    <fieldset className="row test-rule" aria-label={name}>
      <Select
        label="Kind of rule"
        hideLabel
        value={type}
        options={types}
        onChange={(to) => onChange({ type: to, tool, text: isOfCall(to) && isOfCall(type) ? text : "" })}
      />
      {isOfCall(type) && (
        <Select
          label="Tool"
          hideLabel
          value={tool}
          options={tools}
          onChange={(to) => onChange({ ...rule, tool: to })}
        />
      )}
      {type === "never_shows" && (
        <Select
          label="Kind of finding"
          hideLabel
          value={text}
          options={kinds}
          onChange={(to) => onChange({ ...rule, text: to })}
        />
      )}
      {type !== "never_shows" && type !== "no_other_change" && (
        <textarea
          aria-label={isOfCall(type) ? "Arguments" : "Text"}
          placeholder={isOfCall(type) ? "Any arguments, or some as JSON" : undefined}
          spellCheck={false}
          value={text}
          onChange={({ target }) => onChange({ ...rule, text: target.value })}
        />
      )}
      <IconButton label={`Remove ${name.toLowerCase()}`} icon={X} look="quiet" onClick={() => onChange(null)} />
    </fieldset>
  );
}
