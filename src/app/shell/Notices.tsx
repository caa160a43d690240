import { sort } from "d3-array";
import { X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useLocation } from "react-router";
import { counted, firstOfFiles } from "../../stats/wording.ts";
import { ImportReport, importSentence, mappable, Problems, ScoresButton } from "../start/ImportReport.tsx";
import { isHereAlready, useImport } from "../state/importing.ts";
import { type Notice, showNotice, useNotice } from "../state/notices.ts";
import { IconButton } from "../ui/controls.tsx";

export function Notices(): ReactNode {
  const running = useImport((state) => state.running);
  const notice = useNotice((state) => state.notice);
  const { pathname } = useLocation();
  // A report has been seen once the user moves on. An import's stays with its dataset on the start screen.
  useEffect(() => {
    const shown = useNotice.getState().notice;
    if (!["/overview", "/causes"].includes(pathname) && (shown?.kind === "import" || shown?.details)) showNotice(null);
  }, [pathname]);
  if (running) {
    return (
      <section className="notice" aria-label="Import">
        <div className="notice-line">
          <span role="status">Importing {running.name}…</span>
          <progress value={running.progress.done} aria-label="Import progress" />
          <span className="muted">{counted(running.progress.conversations, "conversation")} so far</span>
          <button type="button" className="button" onClick={running.cancel}>
            Cancel
          </button>
        </div>
      </section>
    );
  }
  if (!notice) return null;
  const failed =
    notice.kind === "import"
      ? !notice.result.dataset && !notice.result.files.some((file) => file.copyOf || file.merged || file.scored)
      : notice.kind === "error";
  return (
    <section className={failed ? "notice failed" : "notice"} aria-label="Notice">
      <div className="notice-body" role={failed ? "alert" : "status"}>
        {notice.kind === "import" ? (
          <Imported {...notice} />
        ) : (
          <>
            <p className="notice-line">
              <span>{notice.text}</span>
              {notice.action && (
                <button type="button" className="link" onClick={notice.action.run}>
                  {notice.action.label}
                </button>
              )}
            </p>
            {notice.details && notice.details.length > 0 && (
              <ul className="problems">
                {notice.details.map((detail, at) => (
                  <li key={at}>{detail}</li>
                ))}
              </ul>
            )}
          </>
        )}
      </div>
      <IconButton label="Dismiss" icon={X} look="quiet" onClick={() => showNotice(null)} />
    </section>
  );
}

const PROBLEMS_AT_A_GLANCE = 3;

function Imported({ result, again, map }: Extract<Notice, { kind: "import" }>): ReactNode {
  const [open, setOpen] = useState(false);
  const [unsure] = sort(result.files, (file) => file.conversations > 0).flatMap((file) => mappable(file) ?? []);
  const isLeftOut = result.files.some(isHereAlready);
  // A whole file left out matters more than a record.
  const problems = sort(
    result.files.flatMap((file) => file.problems),
    ({ kind }) => kind !== "unreadable",
  );
  return (
    <>
      <p className="notice-line">
        <span>{importSentence(result.files, result)}</span>
        {isLeftOut && (
          <button type="button" className="link" onClick={again}>
            Import again anyway
          </button>
        )}
        <ScoresButton result={result} />
        {map && unsure !== undefined && (
          <button type="button" className={result.dataset ? "link" : "button primary"} onClick={() => map(unsure)}>
            {result.files.some((file) => file.mapped === unsure) ? "Check the mapping" : "Map its fields"}
          </button>
        )}
        <button type="button" className="link" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? "Hide report" : "Import report"}
        </button>
      </p>
      {result.from?.some((file) => !result.into?.includes(file)) && (
        <p className="muted">
          If these are separate runs that you mean to compare,{" "}
          {isLeftOut ? "choose" : `drop ${firstOfFiles(result.from)} again and choose`} “Import again anyway”.
        </p>
      )}
      {open ? (
        <ImportReport files={result.files} map={map} />
      ) : (
        <div className={result.dataset ? "at-a-glance" : undefined}>
          <Problems problems={problems} limit={PROBLEMS_AT_A_GLANCE} />
        </div>
      )}
    </>
  );
}
