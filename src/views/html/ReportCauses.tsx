import { sum } from "d3-array";
import type { ReactNode } from "react";
import type { ReportData } from "../../share/html/report-schema.ts";
import type { ExampleLine } from "../../share/outgoing-report.ts";
import { describeBases, describeExtent, gainText } from "../../stats/causes/wording.ts";
import { count, counted } from "../../stats/wording.ts";

export function ReportCauses({
  causes,
  examples,
}: Pick<ReportData, "causes"> & { examples: ExampleLine[] }): ReactNode {
  if (!causes) return null;
  const { failed, explained, groups } = causes;
  const smaller = explained - sum(groups, (group) => group.failed);
  return (
    <section className="card" aria-label="Why runs failed">
      <h2>Why runs failed</h2>
      <p className="muted about">
        {counted(failed, "run")} failed: {count(explained)} with a cause, and {count(failed - explained)} unexplained.
        {smaller > 0 && ` These are the largest groups. Smaller ones hold ${counted(smaller, "run")}.`}
      </p>
      <ol className="report-causes">
        {groups.map((group, rank) => {
          const example = examples.find(({ illustrates }) => illustrates?.rank === rank)?.illustrates;
          const lines = [
            ["Example", example?.cause.reason],
            ["Try", group.advice],
            ["Policy", example?.policy.map((sentence) => `“${sentence}”`).join(" ")],
          ];
          return (
            <li key={rank}>
              <strong>{group.title}</strong>
              <p className="muted">
                {describeExtent(group)} A fix could gain at most {gainText(group.gain)}. {describeBases(group.bases)}.
              </p>
              {lines.map(
                ([name, text]) =>
                  text && (
                    <p key={name} className={name === "Policy" ? "muted" : undefined}>
                      <span className="muted">{name}:</span> {text}
                    </p>
                  ),
              )}
            </li>
          );
        })}
      </ol>
    </section>
  );
}
