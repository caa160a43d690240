import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { kindNamed } from "../../../analysis/kinds/registry.ts";
import { callRules, type Rule, type Test } from "../../../lab/retest/test.ts";
import { counted } from "../../../stats/wording.ts";
import { Messages } from "../../../views/transcript/Messages.tsx";
import { replayPath } from "../../state/view.ts";
import { TestEditor } from "./TestEditor.tsx";
import { RULE_NAMES } from "./wording.ts";

export function TestView({ set, test, onRemoved }: { set: string; test: Test; onRemoved(): void }): ReactNode {
  const { title, reason, from, rules, answers, messages, recorded, tools, lookups, guard } = test;
  const [isEditing, setEditing] = useState(false);
  const [showsAll, setShowsAll] = useState(false);
  const lastAsked = messages.findLastIndex(({ role }) => role === "user");
  const start = showsAll ? 0 : Math.max(0, lastAsked - Number(messages[lastAsked - 1]?.role === "assistant"));
  const [firstCall] = callRules(test, "calls");
  return (
    <article className="card test" aria-label="Test">
      <header className="card-head">
        <h2>{title}</h2>
        <div className="row links">
          {from && <Link to={`${replayPath(from.key)}?turn=${from.turn}`}>Open its run, at turn {from.turn}</Link>}
          {!isEditing && (
            <button type="button" className="button" onClick={() => setEditing(true)}>
              {rules.length > 0 ? "Edit" : "Write a rule"}
            </button>
          )}
        </div>
      </header>
      <p className="muted">{reason}</p>
      {isEditing && <TestEditor set={set} test={test} onDone={() => setEditing(false)} onRemoved={onRemoved} />}
      {!isEditing && rules.length > 0 && (
        <section className="test-rules" aria-label="The next move">
          <h3>The next move</h3>
          <ul>
            {rules.map((rule, at) => (
              <li key={at}>
                <strong>{rule.type === "calls" && rule !== firstCall ? "Or call" : RULE_NAMES[rule.type]}</strong>{" "}
                <Subject rule={rule} />
              </li>
            ))}
          </ul>
          <p className="muted small">
            {answers.length > 0 &&
              `If the model asks first, the user answers ${answers.map((text) => `“${text}”`).join(", then ")} `}
            {tools.length > 0 &&
              `The test has ${counted(tools.length, "tool")} and ${counted(lookups.length, "recorded lookup")}.`}
          </p>
        </section>
      )}
      <h3>The conversation so far</h3>
      {start > 0 && (
        <button type="button" className="link" onClick={() => setShowsAll(true)}>
          Show {counted(start, "earlier message")}
        </button>
      )}
      <div className="test-messages">
        <Messages key={start} messages={messages.slice(start)} />
      </div>
      <h3>What the run did next</h3>
      <div className={`test-messages ${guard ? "passed" : "failed"}`}>
        <Messages messages={recorded} />
      </div>
    </article>
  );
}

function Subject({ rule }: { rule: Rule }): ReactNode {
  if ("text" in rule) return <q>{rule.type === "never_shows" ? kindNamed(rule.text).title : rule.text}</q>;
  if (!("tool" in rule)) return null;
  const given = Object.entries(rule.arguments).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return (
    <>
      <code>{rule.tool}</code>{" "}
      <span className="muted">{given.length > 0 ? given.join(", ") : "with any arguments"}</span>
    </>
  );
}
