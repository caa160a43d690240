import { Pencil } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { type ChatFigures, rateOf } from "../../stats/chats/figures.ts";
import { count, percent } from "../../stats/wording.ts";
import { aboutTopics, TopicTable } from "../../views/chats/TopicTable.tsx";
import { pickOfPeriod, TREND, TrendChart } from "../../views/chats/TrendChart.tsx";
import { Chart } from "../charts/Chart.tsx";
import { PickLink } from "../charts/MarkLink.tsx";
import { Measured } from "../review/Measured.tsx";
import { change, useCatalogue, useFigure } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { IconButton } from "../ui/controls.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Failed } from "../ui/states.tsx";

const EmbedTopics = lazy(() => import("./EmbedTopics.tsx").then(({ EmbedTopics }) => ({ default: EmbedTopics })));

const FIRST_TOPICS = 8;
const LONGEST_TITLE = 80;

export function Topics(): ReactNode {
  const { data: figures, error, isPlaceholderData } = useFigure("chats");
  const isKept = Boolean(useCatalogue().data?.settings.topics.size);
  const [all, setAll] = useState(false);
  const [renaming, setRenaming] = useState<string | null>(null);
  const [resetting, setResetting] = useState(false);
  const [embedding, setEmbedding] = useState(false);
  if (error) return <Failed error={error} />;
  if (!figures?.topics.length) return null;
  const rename = (title: string): ReactNode => (
    <IconButton label={`Rename or merge ${title}`} icon={Pencil} look="quiet" onClick={() => setRenaming(title)} />
  );
  return (
    <section className="card" aria-label="Topics" aria-busy={isPlaceholderData}>
      <header className="card-head">
        <h2>Topics</h2>
        <div className="row">
          <button type="button" className="button quiet" onClick={() => setEmbedding(true)}>
            Group by meaning…
          </button>
          {isKept && (
            <button type="button" className="button quiet" onClick={() => setResetting(true)}>
              Find topics afresh…
            </button>
          )}
          {figures.topics.length > FIRST_TOPICS && (
            <button type="button" className="button" onClick={() => setAll(!all)}>
              {all ? "Show fewer" : `Show all ${figures.topics.length}`}
            </button>
          )}
        </div>
      </header>
      <p className="muted about">{aboutTopics(figures)}</p>
      <TopicTable figures={figures} most={all ? undefined : FIRST_TOPICS} Link={PickLink} action={rename} />
      {renaming !== null && <Rename from={renaming} figures={figures} onClose={() => setRenaming(null)} />}
      <Suspense>{embedding && <EmbedTopics isKept={isKept} onClose={() => setEmbedding(false)} />}</Suspense>
      {resetting && (
        <Dialog
          title="Find topics afresh"
          onClose={() => setResetting(false)}
          onSubmit={() => change((workspace) => workspace.save({ settings: { topics: new Map() } }))}
          submit="Discard my names and merges"
        >
          <p>Topics will be found again in all that is now loaded, and named by their own words.</p>
        </Dialog>
      )}
    </section>
  );
}

function Rename({ from, figures, onClose }: { from: string; figures: ChatFigures; onClose(): void }): ReactNode {
  const { scope, update } = useView();
  const [typed, setTyped] = useState(from);
  const title = typed.trim();
  const others = figures.topics.map((topic) => topic.title).filter((other) => other !== from);
  const save = async (): Promise<void> => {
    await change((workspace) => workspace.renameTopic(from, title), [title]);
    const { topic } = scope.filter;
    if (topic) update({ filter: { ...scope.filter, topic: topic.map((one) => (one === from ? title : one)) } }, true);
  };
  return (
    <Dialog
      title={`Rename or merge “${from}”`}
      onClose={onClose}
      onSubmit={save}
      submit={others.includes(title) ? "Merge" : "Rename"}
    >
      <div className="topic-fields">
        <label htmlFor="topic-name">Name</label>
        <input
          id="topic-name"
          required
          pattern=".*\S.*"
          maxLength={LONGEST_TITLE}
          value={typed}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => setTyped(target.value)}
        />
        <label htmlFor="topic-other">Or merge into</label>
        <select
          id="topic-other"
          value={others.includes(title) ? title : ""}
          onChange={({ target }) => setTyped(target.value || from)}
        >
          <option value="">Choose a topic…</option>
          {others.map((other) => (
            <option key={other}>{other}</option>
          ))}
        </select>
      </div>
      <p className="muted">The topics are then kept as they stand, and later imports fall into them.</p>
    </Dialog>
  );
}

export function Trend(): ReactNode {
  const query = useFigure("chats");
  const periods = query.data?.trend?.periods;
  if (!periods) return null;
  const columns = [
    { name: "From" },
    { name: "Went wrong", format: count },
    { name: "Checked", format: count },
    { name: "Share", format: percent },
  ];
  const rows = periods.map(({ from, wrong }, at) => ({
    cells: [from, ...wrong, rateOf(wrong)],
    pick: pickOfPeriod(periods, at),
  }));
  return (
    <Chart
      {...TREND}
      query={query}
      figures={{ columns, rows }}
      needs={{ title: "No dates", how: "Record start times." }}
    >
      <TrendChart periods={periods} />
    </Chart>
  );
}

export function Trust(): ReactNode {
  const kinds = useFigure("chats").data?.kinds ?? [];
  return kinds.length > 0 && <Measured only={kinds.map(({ kind }) => kind)} />;
}
