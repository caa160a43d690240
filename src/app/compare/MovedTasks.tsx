import { type ReactNode, useState } from "react";
import { signalNamed } from "../../stats/compare/signals.ts";
import { amount, pairName, pValue } from "../../stats/compare/wording.ts";
import { Chart } from "../charts/Chart.tsx";
import type { Figures } from "../charts/FigureTable.tsx";
import { PickLink } from "../charts/MarkLink.tsx";
import { useView } from "../state/view.ts";
import { OPTION } from "./address.ts";
import { COMPUTED, decimal } from "./figures.ts";
import { SIDE_BY_SIDE } from "./runs/SideBySide.tsx";
import type { Compared } from "./selection.ts";
import { runsOfPair } from "./selection.ts";

const FIRST_TASKS = 6;
const MOST_MOVES = 3;

export function MovedTasks({ result: { tasks }, select, synthetic }: Compared): ReactNode {
  const { update } = useView();
  const [showsAll, setShowsAll] = useState(false);
  const figures: Figures = {
    columns: [
      { name: "Task" },
      { name: "Signal" },
      { name: "Baseline", format: decimal },
      { name: "Candidate", format: decimal },
      { name: "Corrected p", format: pValue },
    ],
    rows: tasks.flatMap((task) =>
      task.moves.map(({ name, baseline, candidate, p }) => ({
        cells: [pairName(task), signalNamed(name).label, baseline, candidate, p],
        ...select("candidate", runsOfPair(task)),
      })),
    ),
  };
  const open = (instruction: string): void => {
    update({ options: { [OPTION.instruction]: instruction } });
    const runs = document.getElementById(SIDE_BY_SIDE);
    runs?.scrollIntoView();
    runs?.focus();
  };
  return (
    <Chart
      title="Tasks that moved"
      about="Where the changed signals moved furthest, from the baseline to the candidate. These are the runs to read first: with few runs of a task, its own move may be chance."
      query={COMPUTED}
      figures={figures}
      needs={{ title: "No task moved", how: "This needs both cohorts to run the same tasks." }}
      picture={false}
      synthetic={synthetic}
    >
      <ul className="moved-tasks">
        {(showsAll ? tasks : tasks.slice(0, FIRST_TASKS)).map((task) => (
          <li key={task.key}>
            <div>
              <strong className="clip" title={pairName(task)}>
                {pairName(task)}
              </strong>
              <span className="clip muted">{task.title}</span>
            </div>
            {task.moves.slice(0, MOST_MOVES).map(({ name, baseline, candidate }) => {
              const { label, unit } = signalNamed(name);
              const own = runsOfPair(task);
              return (
                <div key={name}>
                  <span className="muted small">{label}</span>
                  <span>
                    <PickLink {...select("baseline", own)}>{amount(baseline, unit)}</PickLink> to{" "}
                    <PickLink {...select("candidate", own)}>{amount(candidate, unit)}</PickLink>
                  </span>
                </div>
              );
            })}
            <button
              type="button"
              className="button"
              aria-label={`Side by side: ${pairName(task)}`}
              onClick={() => open(task.key)}
            >
              Side by side
            </button>
          </li>
        ))}
      </ul>
      {tasks.length > FIRST_TASKS && (
        <button type="button" className="link" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `Show ${tasks.length - FIRST_TASKS} more`}
        </button>
      )}
    </Chart>
  );
}
