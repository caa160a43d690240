import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { kindNamed } from "../../analysis/kinds/registry.ts";
import { countOf } from "../../query/grouping.ts";
import { describePrecision } from "../../stats/checks.ts";
import { wilson } from "../../stats/intervals.ts";
import { count, counted } from "../../stats/wording.ts";
import type { RankedTurn, Ranking } from "../../store/checks/similar.ts";
import { useWorkspace } from "../state/queries.ts";
import { replayPath, useView } from "../state/view.ts";
import { IconButton, Select } from "../ui/controls.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Frame } from "./Frame.tsx";
import { addAlike, isAt, NO_MARKS, useMarks, without } from "./marks.ts";
import { useDatasets, useStartCheck } from "./paths.ts";
import { RightOrWrong, TurnLine } from "./TurnLine.tsx";

export function Similar(): ReactNode {
  const { alike, unlike } = useMarks();
  const datasets = useDatasets();
  const order = { alike, unlike, datasets };
  const ranking = useWorkspace(["similar", order], async (workspace) =>
    alike.length > 0 ? workspace.checking.rank(order) : null,
  );
  const confirmed = useWorkspace(["confirmed", datasets], (workspace) => workspace.checking.confirmed(datasets)).data;
  const actions = (
    <>
      {confirmed && confirmed.size > 0 && (
        <Select
          label="Add the turns confirmed as"
          value=""
          options={[
            ["", "Choose…"],
            ...Array.from(confirmed, ([kind, turns]) => [kind, `${kindNamed(kind).title} (${turns.length})`] as const),
          ]}
          onChange={(kind) => addAlike(confirmed.get(kind) ?? [])}
        />
      )}
      {alike.length > 0 && (
        <button type="button" className="button" onClick={() => useMarks.setState(NO_MARKS)}>
          Start over
        </button>
      )}
    </>
  );
  return (
    <Frame title="More like these" actions={actions}>
      {alike.length === 0 ? (
        <Empty title="No turn is marked yet">
          <p>
            In a replay, choose “More like this” at a turn that shows the failure. Three or four such turns rank better
            than one.
          </p>
        </Empty>
      ) : (
        <Loaded query={ranking}>
          {(own) =>
            own ? <Ranked ranking={own} isStale={ranking.isPlaceholderData} /> : <Empty title="Reading the turns…" />
          }
        </Loaded>
      )}
    </Frame>
  );
}

/** Fewer marks than this say nothing of a ranking's precision. */
const ENOUGH_MARKS = 5;
const PAGE = 20;

function Ranked({
  ranking: { terms, words, alike, ranked, read },
  isStale,
}: {
  ranking: Ranking;
  isStale: boolean;
}): ReactNode {
  const { href } = useView();
  const { marks, unlike } = useMarks();
  const start = useStartCheck();
  const [shown, setShown] = useState(PAGE);
  const markAt = (turn: RankedTurn): boolean | undefined => marks.find(isAt(turn))?.present;
  const last = ranked.findLast(markAt);
  const flagged = ranked.filter(({ likeness }) => last && likeness >= last.likeness);
  const [right, ruled] = [countOf(flagged, markAt), countOf(flagged, (turn) => markAt(turn) !== undefined)];
  const mark = ({ key, turn }: RankedTurn, present: boolean): void => {
    const isUndone = marks.find(isAt({ key, turn }))?.present === present;
    useMarks.setState({ marks: [...without(marks, [{ key, turn }]), ...(isUndone ? [] : [{ key, turn, present }])] });
  };
  const line = (turn: RankedTurn, controls: ReactNode): ReactNode => (
    <TurnLine
      of={turn}
      key={`${turn.key} ${turn.turn}`}
      to={href(replayPath(turn.key), { options: { turn: String(turn.turn) } })}
    >
      {controls}
    </TurnLine>
  );
  const remove = (turn: RankedTurn) => (): void => {
    addAlike([]);
    useMarks.setState((state) => ({ alike: without(state.alike, [turn]) }));
  };
  const sample =
    read.conversations < read.of
      ? `, in a sample of ${count(read.conversations)} of the ${count(read.of)} conversations`
      : "";
  return (
    <div className="check-editor" aria-busy={isStale}>
      <section className="card check-form" aria-label="Marked turns">
        <p role="status">
          {last && ruled >= ENOUGH_MARKS ? (
            <>
              <strong>Precision {describePrecision(wilson(right, ruled))}.</strong> A check would flag the{" "}
              {counted(last.asAlike, "turn")} down to the last one marked right{sample}. You marked {count(ruled)} of
              those, and {count(right)} as right.
            </>
          ) : (
            `Mark the ranked turns as right or wrong, from the top. A check would flag all those down to the last one that you mark right. You can save it once ${ENOUGH_MARKS} of them are marked.`
          )}
        </p>
        <div className="row">
          <button
            type="button"
            className="button primary"
            disabled={!last || ruled < ENOUGH_MARKS || isStale}
            onClick={() => last && start({ like: { terms, least: Math.floor(last.likeness * 1e4) / 1e4 }, marks })}
          >
            Save as a check…
          </button>
          <button type="button" className="button" disabled={marks.length === 0} onClick={() => addAlike([])}>
            Learn from the marks, and rank again
          </button>
        </div>
        <div>
          <h2>
            Learned from {counted(alike.length, "turn")}
            {unlike.length > 0 && `, and ${count(unlike.length)} unlike`}
          </h2>
          <p className="muted">By {words.join(", ") || "no word: these turns have none"}.</p>
          <ul className="turn-lines">
            {alike.map((turn) =>
              line(
                { ...turn, reason: "" },
                <IconButton label="Take this turn out" icon={X} look="quiet" onClick={remove(turn)} />,
              ),
            )}
          </ul>
        </div>
      </section>
      <section className="card" aria-label="Ranked turns">
        <h2>The most alike first{sample}</h2>
        {ranked.length === 0 && <Empty title="No other turn shares their words" />}
        <ul className="turn-lines">
          {ranked
            .slice(0, shown)
            .map((turn) =>
              line(turn, <RightOrWrong value={markAt(turn)} onChange={(present) => mark(turn, present)} />),
            )}
        </ul>
        {shown < ranked.length && (
          <button type="button" className="button" onClick={() => setShown(shown + PAGE)}>
            Show more
          </button>
        )}
      </section>
    </div>
  );
}
