import { failureModes, idsOf, kindNamed } from "../../analysis/kinds/registry.ts";
import "./start.css";
import { ClipboardPaste, FolderOpen, Lock, Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import { KindName } from "../../views/kinds.tsx";
import { WarmUp } from "../importing/WarmUp.tsx";
import { sharePath } from "../share/files.ts";
import { FilePicker, pickFolder } from "../shell/FilePicker.tsx";
import { importText } from "../state/importing.ts";
import { useCatalogue } from "../state/queries.ts";
import { Screen } from "../ui/Screen.tsx";
import { Failed } from "../ui/states.tsx";
import { Datasets } from "./Datasets.tsx";
import { SampleList } from "./SampleList.tsx";
import { StorageUse } from "./StorageUse.tsx";

const EXAMPLE = `User: …
Assistant: …

or {"model": "my-model", "score": 1, "messages": [{"role": "user", "content": "…"}, {"role": "assistant", "content": "…"}]}`;

export function Start(): ReactNode {
  const { data: catalogue, error } = useCatalogue();
  const navigate = useNavigate();
  const [pasted, setPasted] = useState<string | null>(null);
  return (
    <Screen className="start">
      <header>
        <h1>See where your conversations get lost</h1>
        <p>
          Turnscope checks every turn of your transcripts, shows what goes wrong most, and groups failed runs by what
          one fix would mend.
        </p>
      </header>
      <section className="drop-zone" aria-label="Add data">
        <Upload size={26} className="muted" />
        <h2>Drop files or folders here</h2>
        <div className="row">
          <FilePicker primary>Choose files</FilePicker>
          <button type="button" className="button" onClick={pickFolder}>
            <FolderOpen size={15} /> Choose a folder
          </button>
          <button
            type="button"
            className="button"
            aria-expanded={pasted !== null}
            onClick={() => setPasted(pasted === null ? "" : null)}
          >
            <ClipboardPaste size={15} /> Paste text or a link
          </button>
        </div>
        {pasted !== null && (
          <div className="paste">
            <textarea
              aria-label="Transcripts as JSON or JSONL, a chat as text, or a share link"
              rows={6}
              placeholder={EXAMPLE}
              value={pasted}
              onChange={(event) => setPasted(event.target.value)}
            />
            <button
              type="button"
              className="button primary"
              disabled={pasted.trim() === ""}
              onClick={() => {
                const link = sharePath(pasted);
                if (link) navigate(link);
                else importText(pasted);
              }}
            >
              Import pasted text
            </button>
          </div>
        )}
        <p className="muted">Reads {catalogue?.readable ?? "JSON and JSONL"}.</p>
        <p className="muted row">
          <Lock size={13} /> Your files stay in this browser. Nothing is uploaded.
        </p>
      </section>
      {error && <Failed error={error} />}
      {catalogue && catalogue.datasets.length > 0 && <Datasets datasets={catalogue.datasets} />}
      {catalogue && catalogue.datasets.length > 0 && <StorageUse />}
      <SampleList />
      <WarmUp afterMs={800} />
      <dl className="mode-guide">
        {idsOf(failureModes()).map((kind) => (
          <div key={kind}>
            <dt>
              <KindName kind={kind} />
            </dt>
            <dd className="muted">The assistant {kindNamed(kind).description}.</dd>
          </div>
        ))}
      </dl>
    </Screen>
  );
}
