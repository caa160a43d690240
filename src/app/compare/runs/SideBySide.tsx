import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { bothSides } from "../../../stats/compare/design.ts";
import type { Pair, Sides } from "../../../stats/compare/result.ts";
import { pairName } from "../../../stats/compare/wording.ts";
import { count } from "../../../stats/wording.ts";
import type { Opened } from "../../../store/workspace.ts";
import { Score } from "../../../views/Score.tsx";
import { useWorkspace } from "../../state/queries.ts";
import { replayPath, useView } from "../../state/view.ts";
import { Select } from "../../ui/controls.tsx";
import { Empty, Loaded, SyntheticBadge } from "../../ui/states.tsx";
import { OPTION, SIDE_NAMES, SIDES, type Side } from "../address.ts";
import type { Compared } from "../selection.ts";
import { AlignedRuns } from "./AlignedRuns.tsx";

export const SIDE_BY_SIDE = "side-by-side";
const TITLE = "Two runs side by side";

export function SideBySide({ chosen, result: { tasks, pairs, sharedInstructions } }: Compared): ReactNode {
  const { option, update } = useView();
  const offered = new Map<string, Pair>([...tasks, ...pairs].map((pair) => [pair.key, pair]));
  const pair = offered.get(option(OPTION.instruction) ?? "") ?? tasks[0] ?? pairs[0];
  return (
    <section id={SIDE_BY_SIDE} className="card side-by-side" aria-label={TITLE} tabIndex={-1}>
      <header className="card-head">
        <h2>{TITLE}</h2>
        {pair && (
          <Select
            label={offered.size < sharedInstructions ? `Task, of the first ${count(offered.size)}` : "Task"}
            value={pair.key}
            options={[...offered].map(([instruction, one]) => [
              instruction,
              `${pairName(one)}: ${one.title.slice(0, 60)}`,
            ])}
            onChange={(instruction) => update({ options: { [OPTION.instruction]: instruction } })}
          />
        )}
      </header>
      {pair ? (
        <Runs key={SIDES.map((side) => pair[side][0]).join()} pair={pair} chosen={chosen} />
      ) : (
        <Empty title="These cohorts are not paired">
          <p>Runs can be set side by side where both cohorts ran the same tasks, under the same task_id.</p>
        </Empty>
      )}
    </section>
  );
}

function Runs({ pair, chosen }: { pair: Pair; chosen: Compared["chosen"] }): ReactNode {
  const [refs, setRefs] = useState(() => bothSides(pair, (runs) => runs[0] ?? ""));
  const cohorts = bothSides(chosen, ({ scope }) => scope);
  const runs = useWorkspace(["two runs", refs], async (workspace): Promise<Sides<Opened>> => {
    const [baseline, candidate] = await Promise.all([workspace.open(refs.baseline), workspace.open(refs.candidate)]);
    if (!baseline || !candidate) throw new Error("One of these conversations has been deleted.");
    return { baseline, candidate };
  });
  const scopes = useWorkspace(["scopes", cohorts, refs], async (workspace) => {
    const [baseline, candidate] = await workspace.comparing.scopes(cohorts, [refs.baseline, refs.candidate]);
    return { baseline, candidate };
  });
  return (
    <Loaded query={runs}>
      {(opened) => (
        <AlignedRuns runs={opened} scopes={scopes.isPlaceholderData ? undefined : scopes.data}>
          {SIDES.map((side) => (
            <RunHead key={side} side={side} opened={opened[side]}>
              {pair[side].length > 1 && (
                <Select
                  hideLabel
                  label={`Run of the ${side}`}
                  value={refs[side]}
                  options={pair[side].map((ref, at) => [ref, `Run ${at + 1} of ${pair[side].length}`])}
                  onChange={(ref) => setRefs({ ...refs, [side]: ref })}
                />
              )}
            </RunHead>
          ))}
        </AlignedRuns>
      )}
    </Loaded>
  );
}

function RunHead({ side, opened: { row }, children }: { side: Side; opened: Opened; children: ReactNode }): ReactNode {
  const { href } = useView();
  return (
    <div className={`row wrapping ${side}`}>
      <span className="swatch" />
      <strong>{SIDE_NAMES[side]}</strong>
      {children}
      <Score row={row} />
      {row.synthetic && <SyntheticBadge />}
      <Link className="small" to={href(replayPath(row.ref), { pick: {} })}>
        Open in Replay
      </Link>
    </div>
  );
}
