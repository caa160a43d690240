import type { ReactNode } from "react";
import { underNames } from "../../analysis/kinds/registry.ts";
import type { ReportData } from "../../share/html/report-schema.ts";
import type { ExampleLine } from "../../share/outgoing-report.ts";
import { chatSentences } from "../../stats/chats/sentences.ts";
import { mentionsIn } from "../../stats/terms.ts";
import { count, percent } from "../../stats/wording.ts";
import { Examples } from "./Examples.tsx";
import { Banner, page, rendered } from "./page.tsx";
import { ReportCauses } from "./ReportCauses.tsx";
import { ReportCharts } from "./ReportCharts.tsx";
import { ReportChats } from "./ReportChats.tsx";

export function reportHtml(data: ReportData, examples: ExampleLine[]): string {
  return underNames(data.checks, () => written(data, examples));
}

function written(data: ReportData, examples: ExampleLine[]): string {
  const figures = (
    <>
      <Summary {...data} examples={examples} />
      <ReportCharts {...data} />
    </>
  );
  const terms = mentionsIn(rendered(figures).replace(/<[^>]*>/g, " ")).map(({ term }) => term);
  const main = rendered(
    <main className="report">
      <header>
        <h1>{data.title}</h1>
        <p className="muted">{data.scope}</p>
      </header>
      {figures}
      <Points label="Terms" title="Terms used here" points={terms.map(({ name, meaning }) => [name, meaning])} />
      <Examples lines={examples} />
      <footer>
        <small>
          {data.method} Accuracy is the average score. Automatic findings can be wrong: read some conversations before
          acting on a figure. Made with Turnscope.
        </small>
      </footer>
    </main>,
  );
  return `<!doctype html>\n${page(data.title, main)}`;
}

function Summary({
  conversations,
  turns,
  flagged,
  synthetic,
  scored,
  judgeScored,
  headlines,
  problems = [],
  chats,
  causes,
  examples,
}: ReportData & { examples: ExampleLine[] }): ReactNode {
  const totals: [number, string][] = [
    [conversations, conversations === 1 ? "conversation" : "conversations"],
    [turns, turns === 1 ? "turn" : "turns"],
    [flagged, `with a finding${conversations > 0 ? ` (${percent(flagged / conversations)})` : ""}`],
    [scored, "with a score"],
  ];
  const sentences = chatSentences(chats);
  return (
    <>
      {synthetic > 0 && (
        <Banner label="Synthetic">
          {synthetic === conversations ? "These" : `${count(synthetic)} of these`} conversations were written by a
          script, and say nothing about real models.
        </Banner>
      )}
      {judgeScored > 0 && (
        <Banner label="Judge's scores">
          A model judge gave {count(judgeScored)} of the {count(scored)} scores. It can be wrong.
        </Banner>
      )}
      <div className="card totals">
        {totals.map(([figure, name]) => (
          <span key={name} className="muted">
            <b>{count(figure)}</b> {name}
          </span>
        ))}
      </div>
      <ReportCauses causes={causes} examples={examples} />
      <Points
        label="Main findings"
        points={[...sentences.filter(({ isNull }) => !isNull), ...headlines].map(({ claim, detail }) => [
          claim,
          detail,
        ])}
        footnote={sentences.flatMap(({ isNull, claim }) => (isNull ? claim : [])).join(" ")}
      />
      {chats && <ReportChats figures={chats} />}
      <Points
        label="What to try"
        title={causes ? "Other problems, and what to try" : "Biggest problems, and what to try"}
        points={problems.map(({ name, extent, remedy, test }) => [
          name,
          extent,
          ...(remedy ? [`Try: ${remedy}`] : []),
          `Next step in Turnscope: ${test}.`,
        ])}
      />
    </>
  );
}

interface PointsProps {
  label: string;
  title?: string;
  /** Each is a heading and its sentences. */
  points: string[][];
  footnote?: string;
}

function Points({ label, title = label, points, footnote }: PointsProps): ReactNode {
  if (points.length === 0) return null;
  return (
    <section className="card" aria-label={label}>
      <h2>{title}</h2>
      <ul className="points">
        {points.map(([heading, ...sentences], at) => (
          <li key={at}>
            <strong>{heading}</strong>
            {sentences.map((sentence, line) => (
              <p key={line}>{sentence}</p>
            ))}
          </li>
        ))}
      </ul>
      {footnote && <p className="muted">{footnote}</p>}
    </section>
  );
}
