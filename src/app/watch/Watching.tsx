import "./watch.css";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { counted } from "../../stats/wording.ts";
import { useImport } from "../state/importing.ts";
import { useCatalogue } from "../state/queries.ts";
import { Popover } from "../ui/Popover.tsx";
import { useWatching } from "./state.ts";

/** In the header, for as long as the command's files are followed. */
export function WatchBadge(): ReactNode {
  const { watch, status, failure } = useWatching();
  if (!watch || failure) return null;
  const skipped = status?.skipped ?? 0;
  const label = (
    <span className={skipped > 0 ? "live troubled" : "live"}>Live{skipped > 0 && `, ${skipped} left out`}</span>
  );
  return (
    <Popover label={label} alignRight>
      <div className="watch-details">
        <p>
          Watching {status && `${counted(status.files, "file")} in `}
          <strong>{watch.name}</strong>. What is added shows as it comes.
        </p>
        {watch.collects && <Endpoint />}
        {skipped > 0 && (
          <p>
            {counted(skipped, "record")} could not be read. The dataset's report, on the <Link to="/">Data</Link>{" "}
            screen, gives each line and its cause.
          </p>
        )}
        <Waiting />
      </div>
    </Popover>
  );
}

/** Under the header, until the first conversation comes and once watching has stopped. */
export function WatchNotice(): ReactNode {
  const { watch, status, failure, restart } = useWatching();
  const own = useCatalogue().data?.datasets.find(({ id }) => id === status?.dataset);
  const isImporting = useImport(({ running }) => running !== null);
  if (failure) {
    return (
      <section className="notice failed" aria-label="Watching">
        <p className="notice-line" role="alert">
          <span>
            No longer watching {watch?.name}. {failure}
          </span>
          <button type="button" className="link" onClick={restart}>
            Try again
          </button>
        </p>
      </section>
    );
  }
  if (!watch || isImporting || own?.conversations !== 0) return null;
  return (
    <section className="notice" aria-label="Watching">
      <div className="notice-body watch-details" role="status">
        <p>
          Waiting for the first conversation in <strong>{watch.name}</strong>.
        </p>
        {watch.collects && <Endpoint />}
        <Waiting />
      </div>
    </section>
  );
}

function Endpoint(): ReactNode {
  return (
    <p>
      To send spans here, start your app with <code>OTEL_EXPORTER_OTLP_ENDPOINT={location.origin}</code>
    </p>
  );
}

function Waiting(): ReactNode {
  return useWatching(({ status }) => status)?.waiting.map((text) => (
    <p key={text} className="muted">
      {text}
    </p>
  ));
}
