import { type ReactNode, useState } from "react";
import { hostOf } from "../../lab/model/endpoint.ts";
import { count, counted } from "../../stats/wording.ts";
import { sharingOf } from "../../store/client.ts";
import type { Subject } from "../../store/sharing.ts";
import { describeFailure } from "../state/notices.ts";
import { useWorkspace } from "../state/queries.ts";
import { useReviewer } from "../state/reviewing.ts";
import { Checkbox } from "../ui/controls.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { useReportChoices, useShareChoices } from "./choices.ts";
import { saveFile } from "./files.ts";

/** Past this, mail and chat tools are likely to cut a link. */
const LONG_LINK = 32_000;
const KINDS = { emails: "E-mail addresses", phones: "Phone numbers", keys: "Keys and passwords" };

const LOCAL = /^(?:localhost|127\.|\[::1\])/;

/** An address is most often typed without its scheme. */
function hostedAddress(typed: string): string | null {
  const text = typed.trim();
  const address = text.includes("://") ? text : `${LOCAL.test(text) ? "http" : "https"}://${text}`;
  return hostOf(address) && !/\s/.test(text) ? new URL(address).href : null;
}

export function ShareDialog({ subject, onClose }: { subject: Subject; onClose(): void }): ReactNode {
  const typed = useShareChoices((state) => state.typed);
  const redaction = useReportChoices();
  const hostedAt = useReviewer((state) => state.hostedAt);
  const [copied, setCopied] = useState("");
  const query = useWorkspace(["link", subject, redaction], async (workspace) =>
    (await sharingOf(workspace)).link(subject, redaction),
  );
  // The last link stays on screen while the next is made, and must not be copied with less redacted than is ticked.
  const ready = query.isSuccess && !query.isFetching;
  const hosted = hostedAddress(hostedAt);
  const base = hosted ?? location.origin + location.pathname;
  const link = query.data && !query.error ? `${base.split("#")[0]}#/share/${query.data.code}` : "";
  const isLocal = LOCAL.test(hostOf(base) ?? "localhost");
  const isView = "scope" in subject;
  const copy = (): Promise<void> => navigator.clipboard.writeText(link).then(() => setCopied(link));
  const actions = (
    <>
      <button
        type="button"
        className="button"
        onClick={() =>
          saveFile(isView ? "report.html" : "conversation.html", (sharing) => sharing.file(subject, redaction))
        }
      >
        {isView ? "Download the report" : "Download as HTML"}
      </button>
      <button type="button" className="button primary" disabled={!ready || !navigator.clipboard} onClick={copy}>
        {link && copied === link ? "Copied" : "Copy the link"}
      </button>
    </>
  );
  return (
    <Dialog
      title={isView ? "Share this view" : `Share this conversation, at turn ${subject.turn}`}
      closeLabel="Close"
      onClose={onClose}
      actions={actions}
    >
      <div className="dialog-summary" role="status">
        {query.error ? (
          describeFailure(query.error)
        ) : (
          <>
            <strong>The link is {count(link.length)} characters long. Anyone who has it can read what it holds:</strong>
            <ul>
              {query.data?.holds.map((part) => (
                <li key={part}>{part}</li>
              ))}
            </ul>
            {isView && <p>The report file adds a few example conversations.</p>}
            {link.length > LONG_LINK && (
              <strong>That is too long for many mail and chat tools. Send the HTML file instead.</strong>
            )}
          </>
        )}
      </div>
      {isView && (
        <Checkbox checked={redaction.notes} onChange={(checked) => useShareChoices.setState({ notes: checked })}>
          Put reviewers' notes, tags and names in the report
        </Checkbox>
      )}
      <div className="row wrapping">
        Redact:
        {Object.entries(KINDS).map(([kind, name]) => (
          <Checkbox
            key={kind}
            checked={redaction[kind as keyof typeof KINDS]}
            onChange={(checked) => useShareChoices.setState({ [kind]: checked })}
          >
            {name}
          </Checkbox>
        ))}
        {Boolean(query.data?.masked) && (
          <span className="badge">{counted(query.data?.masked ?? 0, "value")} masked</span>
        )}
      </div>
      <label>
        Also redact these words or regular expressions, one a line
        <textarea rows={2} value={typed} onChange={({ target }) => useShareChoices.setState({ typed: target.value })} />
      </label>
      <p className="muted">
        Patterns miss things, such as names, street addresses and dates of birth.{" "}
        {ready && (
          <a href={`#/share/${query.data.code}`} target="_blank" rel="noreferrer">
            See what the reader will see
          </a>
        )}
      </p>
      <label>
        Address of a hosted copy of Turnscope (optional)
        <input
          inputMode="url"
          placeholder="example.com/turnscope/"
          value={hostedAt}
          onChange={({ target }) => useReviewer.setState({ hostedAt: target.value })}
        />
      </label>
      {hostedAt.trim() !== "" && !hosted && (
        <p className="caution">That is not a web address, so the link does not use it.</p>
      )}
      {isLocal && (
        <p className="caution">
          This link points to your own machine, so a click on it will not work for a colleague. They can paste it into
          their own Turnscope. Or give the address of a hosted copy, or send the file.
        </p>
      )}
      <label>
        Link
        <input readOnly value={ready ? link : ""} onFocus={({ target }) => target.select()} />
      </label>
    </Dialog>
  );
}
