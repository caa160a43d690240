import { Check, Copy, Download } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { count } from "../../stats/wording.ts";
import { indentJson } from "../../views/transcript/indent-json.ts";
import { download } from "../ui/download.ts";

const FIRST_PART = 40_000;
/** A page with more text than this stalls. The download has it all. */
const MOST_SHOWN = 1_000_000;

const COPY_LABELS = { ready: "Copy", copied: "Copied", refused: "The browser refused to copy" };

/** A stored record, of any size. What is copied or downloaded is all of it, unchanged. */
export function RawRecord({ name, text }: { name: string; text: string }): ReactNode {
  const [reach, setReach] = useState(FIRST_PART);
  const [copying, setCopying] = useState<keyof typeof COPY_LABELS>("ready");
  const shown = useMemo(() => indentJson(text.slice(0, reach)), [text, reach]);
  const rest = text.length - reach;
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(text).then(
      () => setCopying("copied"),
      () => setCopying("refused"),
    );
  const save = (): void => download(`record-${name}.json`, new Blob([text], { type: "application/json" }));
  return (
    <section className="card raw-record" aria-label="Source record">
      <div className="row wrapping">
        <h2>Source record</h2>
        <span className="muted small">{count(text.length)} characters</span>
        <button type="button" className="button" disabled={!navigator.clipboard} onClick={copy}>
          {copying === "copied" ? <Check size={15} /> : <Copy size={15} />} {COPY_LABELS[copying]}
        </button>
        <button type="button" className="button" onClick={save}>
          <Download size={15} /> Download
        </button>
      </div>
      <pre>{shown}</pre>
      {rest > 0 && reach < MOST_SHOWN && (
        <button type="button" className="link" onClick={() => setReach(reach * 5)}>
          Show more ({count(rest)} characters)
        </button>
      )}
      {rest > 0 && reach >= MOST_SHOWN && (
        <p className="muted">Download the record to read its other {count(rest)} characters.</p>
      )}
    </section>
  );
}
