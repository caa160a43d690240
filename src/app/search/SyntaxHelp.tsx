import { CircleHelp } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { Popover } from "../ui/Popover.tsx";

const EXAMPLES = [
  ["refund late", "Both words, anywhere and in any letter case"],
  ['"no refund" -sorry', "With the phrase, and without the word"],
  ["assistant:refund", "Also user, system, reasoning, args and result"],
  ["user:/order #?\\d+/", "A pattern. For anywhere, text:/…/"],
  ["(sorry OR apolog) late", "Either, in brackets"],
  ["tool:refund NOT AFTER tool:get_order", "With no earlier call. Also AFTER and BEFORE"],
  ["turn:(assistant:refund -tool:refund)", "In one turn. Also turn:last( ) and turn>3( )"],
  ["call:(tool:refund result:error)", "In one call and its result"],
  ["model:gpt-4o task:code,math", "A field has the value, or either value"],
  ['-file:"run 2.jsonl"', "Without a value that has a space or a comma"],
  ["score<1 turns>=5", "Also risk, toolCalls, retries, latency and cost"],
  ["since:7d", "Also 12h, 2w, a date, and before"],
  ["meta.temperature>0.5", "A field of your records"],
];

export function SyntaxHelp(): ReactNode {
  return (
    <Popover label={<CircleHelp size={15} />} title="Query syntax" alignRight>
      <dl className="syntax-help">
        {EXAMPLES.map(([example, meaning]) => (
          <Fragment key={example}>
            <dt>
              <code>{example}</code>
            </dt>
            <dd>{meaning}</dd>
          </Fragment>
        ))}
      </dl>
      <p className="syntax-keys muted">
        Press <kbd>↓</kbd> in the box to list fields and values.
      </p>
    </Popover>
  );
}
