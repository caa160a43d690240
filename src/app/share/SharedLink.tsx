import "../replay/replay.css";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { Navigate, useNavigate, useParams } from "react-router";
import { borrowNames } from "../../analysis/kinds/registry.ts";
import { counted } from "../../stats/wording.ts";
import { ask, sharingOf } from "../../store/client.ts";
import type { Received } from "../../store/sharing.ts";
import type { CheckName } from "../../transcript/check.ts";
import { RunFacts } from "../replay/ReplayHead.tsx";
import { Transcript } from "../replay/Transcript.tsx";
import { useTheme } from "../shell/theme.ts";
import { startImport } from "../state/importing.ts";
import { showNotice } from "../state/notices.ts";
import { change } from "../state/queries.ts";
import { replayPath, useView } from "../state/view.ts";
import { Loaded } from "../ui/states.tsx";

export function SharedLink(): ReactNode {
  const code = useParams()["*"] ?? "";
  const query = useQuery({
    queryKey: ["shared", code],
    queryFn: () => ask<Received>(async (workspace) => (await sharingOf(workspace)).receive(code)),
  });
  return (
    <main className="screen replay">
      <Loaded query={query}>
        {(received) => ("html" in received ? <SharedView {...received} /> : <SharedConversation {...received} />)}
      </Loaded>
    </main>
  );
}

/** The frame is a page of its own, which knows only the system's theme. */
function SharedView({ html }: { html: string }): ReactNode {
  const { chosen } = useTheme();
  const themed = chosen ? html.replace("<html", `<html data-theme="${chosen}"`) : html;
  return <iframe key={chosen} className="shared-view" title="Shared view" sandbox="" srcDoc={themed} />;
}

function SharedConversation({ opened, turn, line, known, checks }: Exclude<Received, { html: string }>): ReactNode {
  const { option } = useView();
  const navigate = useNavigate();
  const { key, labels } = opened.conversation;
  // The transcript is drawn once the sender's checks have their names.
  const [named, setNamed] = useState<CheckName[] | null>(null);
  useEffect(() => {
    borrowNames(checks);
    setNamed(checks);
    return () => borrowNames();
  }, [checks]);
  if (named !== checks) return null;
  if (!option("turn")) return <Navigate replace to={{ search: `turn=${turn}` }} />;
  const destination = `${replayPath(key)}?turn=${option("turn")}`;
  const keep = (): Promise<void> =>
    startImport({
      name: `Shared: ${opened.row.title.slice(0, 40)}`,
      files: () => [{ name: "Shared link", blob: new Blob([line]) }],
      destination,
    });
  const merge = (): Promise<void> =>
    change(async (workspace) => {
      const taken = await workspace.mergeLabels(labels);
      navigate(destination);
      showNotice({
        kind: "info",
        text:
          taken > 0
            ? `Merged ${counted(taken, "label")} from the link.`
            : "The link held no label that you did not have.",
      });
    });
  return (
    <>
      <header className="replay-head">
        <div className="row">
          <span className="badge">Shared, read-only</span>
          <h1 className="clip">{opened.row.title}</h1>
          <button type="button" className="button primary" onClick={known ? merge : keep}>
            {known ? "Merge its labels into my copy" : "Keep it, to add notes"}
          </button>
        </div>
        <RunFacts row={opened.row} />
      </header>
      <Transcript runs={[opened]} readOnly />
    </>
  );
}
