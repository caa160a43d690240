import type { ReactNode } from "react";
import { shownValue } from "../../../query/fields.ts";
import { answerOf, type FaultLine, type FaultMatrix } from "../../../stats/faults/matrix.ts";
import { listed } from "../../../stats/wording.ts";
import { useFigure } from "../../state/queries.ts";
import { useView } from "../../state/view.ts";
import { Select } from "../../ui/controls.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Finding } from "../runs/Finding.tsx";
import { inOrder, withLabels, wordsFor } from "./conditions.ts";
import { FaultByFault } from "./FaultByFault.tsx";
import { Matrix } from "./Matrix.tsx";
import { Traps } from "./Traps.tsx";

export function Results(): ReactNode {
  const { option, update } = useView();
  const query = useFigure("faults");
  return (
    <Loaded query={query}>
      {(matrices) => {
        const agents = matrices.map(({ model }) => shownValue(model));
        const chosen = matrices[agents.indexOf(option("agent") ?? "")] ?? matrices[0];
        if (!chosen) {
          return (
            <Empty title="There is no control to measure against">
              <p>Every fault is compared with the runs in which nothing was broken, and none of those is in view.</p>
            </Empty>
          );
        }
        const matrix = inOrder(chosen);
        const choice = agents.length > 1 && (
          <Select
            label="Agent"
            value={shownValue(matrix.model)}
            options={agents.map((name) => [name, name])}
            onChange={(agent) => update({ options: { agent } })}
          />
        );
        return (
          <>
            <Finding lead={withLabels(matrix.verdict)} synthetic={matrix.synthetic} controls={choice}>
              <Missed matrix={matrix} />
            </Finding>
            <Matrix matrix={matrix} query={query} />
            <FaultByFault matrix={matrix} query={query} />
            <Traps matrix={matrix} query={query} />
          </>
        );
      }}
    </Loaded>
  );
}

const GROUPS: [words: string, holds: (fault: FaultLine) => boolean][] = [
  ["Only the signals show", (fault) => fault.shownBySignals && answerOf(fault, "shownBySuccess") === "No"],
  ["Nothing shows", (fault) => !fault.shownBySignals && answerOf(fault, "shownBySuccess") === "No"],
];

function Missed({ matrix }: { matrix: FaultMatrix }): ReactNode {
  return GROUPS.map(([words, holds]) => {
    const names = matrix.faults.filter(holds).map(({ condition }) => wordsFor(condition).label.toLowerCase());
    return (
      names.length > 0 && (
        <p key={words}>
          <span className="muted">{words}:</span> {listed(names)}.
        </p>
      )
    );
  });
}
