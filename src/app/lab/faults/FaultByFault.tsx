import type { ReactNode } from "react";
import { Link } from "react-router";
import { METADATA_PREFIX } from "../../../query/fields.ts";
import { MARKS } from "../../../stats/faults/marks.ts";
import { answerOf, type ConditionLine, type FaultMatrix } from "../../../stats/faults/matrix.ts";
import { count, percent } from "../../../stats/wording.ts";
import { Chart, type ChartProps } from "../../charts/Chart.tsx";
import type { Figures } from "../../charts/FigureTable.tsx";
import { PickLink } from "../../charts/MarkLink.tsx";
import { SyntheticBadge } from "../../ui/states.tsx";
import { useComparePath } from "./compare-path.ts";
import { pickOf, wordsFor } from "./conditions.ts";

const FIRED = { [METADATA_PREFIX + MARKS.fired]: ["true"] };

export function FaultByFault({ matrix, query }: { matrix: FaultMatrix; query: ChartProps["query"] }): ReactNode {
  const comparePath = useComparePath(matrix);
  const success = (line: ConditionLine): ReactNode => (
    <td className="number">
      <PickLink pick={pickOf(matrix, line.condition)}>{percent(line.success)}</PickLink>
    </td>
  );
  return (
    <Chart
      title="What shows each fault"
      about="A fault fires in a run when it changes something that the agent meets. Every run counts, whether it fired or not, as it would in production."
      query={query}
      controls={matrix.synthetic && <SyntheticBadge />}
      figures={figuresOf(matrix)}
      picture={false}
      needs={{ title: "No fault has been run", how: "These conversations are all of the control." }}
    >
      <table className="table fault-table">
        <thead>
          <tr>
            <th>Fault</th>
            <th className="number">Fired</th>
            <th className="number">Success</th>
            <th>Success shows it</th>
            <th>Signals show it</th>
            <th>Beside the control</th>
          </tr>
        </thead>
        <tbody>
          <tr>
            <Name line={matrix.control} />
            <td className="number">–</td>
            {success(matrix.control)}
            <td colSpan={3} />
          </tr>
          {matrix.faults.map((fault) => (
            <tr key={fault.condition}>
              <Name line={fault} />
              <td className="number">
                <PickLink pick={{ ...pickOf(matrix, fault.condition), ...FIRED }}>
                  {count(fault.fired)} of {count(fault.runs)}
                </PickLink>
              </td>
              {success(fault)}
              <Shown answer={answerOf(fault, "shownBySuccess")} />
              <Shown answer={answerOf(fault, "shownBySignals")} />
              <td>
                <Link
                  to={comparePath(fault.condition)}
                  aria-label={`Compare ${wordsFor(fault.condition).label} with the control`}
                >
                  Compare
                </Link>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Chart>
  );
}

function Name({ line }: { line: ConditionLine }): ReactNode {
  const { label, explanation } = wordsFor(line.condition);
  return (
    <td className="wrap">
      <strong>{label}</strong> <span className="muted">{explanation}</span>
    </td>
  );
}

function Shown({ answer }: { answer: string }): ReactNode {
  return (
    <td>
      <span className={answer === "Yes" ? "badge passed" : "badge"}>{answer}</span>
    </td>
  );
}

function figuresOf(matrix: FaultMatrix): Figures {
  const row = (line: ConditionLine, ...answers: (string | null)[]): Figures["rows"][number] => ({
    cells: [wordsFor(line.condition).label, line.runs, line.fired, line.success, ...answers],
    pick: pickOf(matrix, line.condition),
  });
  return {
    columns: [
      { name: "Fault" },
      { name: "Runs", format: count },
      { name: "Fired", format: count },
      { name: "Success", format: percent },
      { name: "Success shows it" },
      { name: "Signals show it" },
    ],
    rows: [
      row(matrix.control, null, null),
      ...matrix.faults.map((fault) => row(fault, answerOf(fault, "shownBySuccess"), answerOf(fault, "shownBySignals"))),
    ],
  };
}
