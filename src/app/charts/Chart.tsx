import { Download, Table2 } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { MarkLinkContext } from "../../views/charts/Mark.tsx";
import { usePartial } from "../importing/partial.ts";
import { useTotals } from "../state/queries.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { IconButton } from "../ui/controls.tsx";
import { download, downloadCsv } from "../ui/download.ts";
import { Explained } from "../ui/Explained.tsx";
import { Folded } from "../ui/Folded.tsx";
import { Popover } from "../ui/Popover.tsx";
import { Failed, Loading } from "../ui/states.tsx";
import { type Figures, FigureTable } from "./FigureTable.tsx";
import { MarkLink } from "./MarkLink.tsx";

export interface ChartProps {
  title: string;
  /** What it shows and how to read it. */
  about: ReactNode;
  controls?: ReactNode;
  query: { error: unknown; isPlaceholderData: boolean };
  /** Undefined while they are computed. With no rows, the data cannot support the chart. */
  figures: Figures | undefined;
  /** What the data lacks, and how to supply it. */
  needs: { title: string; how: ReactNode };
  /** A trap in reading the chart. */
  caution?: ReactNode;
  /** The drawing. A chart with none is only its table. */
  children?: ReactNode;
  /** False where the drawing is HTML, which has no picture to export. */
  picture?: boolean;
  /** Where its conversations are not those in view: whether a script wrote any. */
  synthetic?: boolean;
}

/** The frame of every chart: its numbers as a table, its exports, and what it needs when the data cannot support it. */
export function Chart({
  title,
  about,
  controls,
  query,
  figures,
  needs,
  caution,
  children,
  picture = true,
  synthetic,
}: ChartProps): ReactNode {
  const [asTable, setAsTable] = useState(false);
  const body = useRef<HTMLDivElement>(null);
  const totals = useTotals().data;
  const isPartial = usePartial() !== undefined;
  // An export leaves the page's labels behind, so it carries them in its title.
  const labels = [
    (synthetic ?? totals?.synthetic) && "synthetic data",
    totals?.judgeScored && "scores by a model judge",
  ].filter(Boolean);
  const exported = labels.length > 0 ? `${title} (${labels.join(", ")})` : title;
  const filled = figures && figures.rows.length > 0 ? figures : null;
  const tabled = asTable || children === undefined;
  const fileName =
    exported
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-") ?? "chart";
  const savePicture = async (type: "svg" | "png"): Promise<void> => {
    const { pictureOf } = await import("./picture.ts");
    if (body.current) download(`${fileName}.${type}`, await pictureOf(body.current, exported, type));
  };
  const saveCsv = ({ columns, rows }: Figures): Promise<void> =>
    downloadCsv(
      fileName,
      columns.map(({ name }) => name),
      rows.map(({ cells }) => cells),
    );
  if (figures && !filled && !query.error)
    return (
      <Folded title={title} lack={needs.title} controls={controls}>
        <p>
          <Explained>{about}</Explained>
        </p>
        <p>
          <Explained>{needs.how}</Explained>
        </p>
      </Folded>
    );
  return (
    <section className="card chart" aria-label={title}>
      <header className="card-head">
        <h2>{title}</h2>
        <div className="row">
          {controls}
          {filled && children !== undefined && (
            <IconButton
              label="Show as a table"
              icon={Table2}
              look="quiet"
              pressed={asTable}
              onClick={() => setAsTable(!asTable)}
            />
          )}
          {filled && !isPartial && (
            <Popover title="Export" label={<Download size={16} />} alignRight>
              {(picture && !tabled ? (["svg", "png"] as const) : []).map((type) => (
                <button key={type} type="button" className="button quiet" onClick={() => savePicture(type)}>
                  {type.toUpperCase()}
                </button>
              ))}
              <button type="button" className="button quiet" onClick={() => saveCsv(filled)}>
                CSV
              </button>
            </Popover>
          )}
        </div>
      </header>
      <p className="muted about">
        <Explained>{about}</Explained>
      </p>
      <div ref={body} className="chart-body" aria-busy={query.isPlaceholderData}>
        {query.error ? (
          <Failed error={query.error} />
        ) : filled ? (
          <Boundary>
            {tabled ? (
              <FigureTable figures={filled} label={title} />
            ) : (
              <MarkLinkContext value={MarkLink}>{children}</MarkLinkContext>
            )}
          </Boundary>
        ) : (
          <Loading />
        )}
      </div>
      {filled && caution && <p className="caution">{caution}</p>}
    </section>
  );
}
