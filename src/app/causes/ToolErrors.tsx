import { type ReactNode, useRef, useState } from "react";
import { isToolAtFault } from "../../query/broken-tools.ts";
import type { ToolErrorGroup } from "../../stats/causes/tool-errors.ts";
import { ERROR_NAMES, NONE_BROKEN } from "../../stats/causes/wording.ts";
import { count } from "../../stats/wording.ts";
import { PickLink } from "../charts/MarkLink.tsx";
import { useCommands } from "../ui/keys.ts";

const FIRST_LISTED = 8;
const MORE = 100;

export function ToolErrors({ groups }: { groups: ToolErrorGroup[] }): ReactNode {
  const [listed, setListed] = useState(FIRST_LISTED);
  const card = useRef<HTMLElement>(null);
  // Nothing behind the palette can take the focus until it has closed.
  useCommands([{ label: "Go to the tool errors", run: () => setTimeout(() => card.current?.focus()) }]);
  const isScored = groups.some(({ failed, passed }) => failed + passed > 0);
  const numbers = ["Calls", "Made good", "Runs", ...(isScored ? ["Failed", "Passed"] : [])];
  return (
    <section ref={card} tabIndex={-1} className="card tool-errors" aria-label="Tool errors">
      <h2>Tool errors</h2>
      <p className="muted about">
        Grouped by tool and message.{" "}
        {groups.some(isToolAtFault) ? "Only a broken tool or a rate limit is the tool's fault." : NONE_BROKEN}
      </p>
      <table className="table">
        <thead>
          <tr>
            <th>Tool</th>
            <th>Message</th>
            <th>What happened</th>
            {numbers.map((name) => (
              <th key={name} className="number">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {groups.slice(0, listed).map((group) => {
            const { tool, message, calls, recovered, runs, failed, passed, pick } = group;
            const picks = [
              pick,
              pick,
              pick,
              { ...pick, outcome: ["failed", "partial"] },
              { ...pick, outcome: ["passed"] },
            ];
            return (
              <tr key={`${tool} ${message}`}>
                <td>
                  <code>{tool}</code>
                </td>
                <td className="wrap">{message || "(no message)"}</td>
                <td>
                  <span className={isToolAtFault(group) ? "badge failed" : "badge"}>{ERROR_NAMES[group.class]}</span>
                </td>
                {[calls, recovered, runs, failed, passed].slice(0, numbers.length).map((number, at) => (
                  <td key={numbers[at]} className="number">
                    {number > 0 ? (
                      <PickLink minor={at > 0 && picks[at] === pick} pick={picks[at] ?? pick}>
                        {count(number)}
                      </PickLink>
                    ) : (
                      <span className="muted">0</span>
                    )}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
      {listed < groups.length && (
        <button type="button" className="link" onClick={() => setListed(listed + MORE)}>
          Show {count(Math.min(MORE, groups.length - listed))} rarer errors
        </button>
      )}
    </section>
  );
}
