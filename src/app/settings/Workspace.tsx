import { type ReactNode, useState } from "react";
import type { Catalogue } from "../../store/catalogue.ts";
import { runJob } from "../../store/client.ts";
import { pickFile } from "../shell/FilePicker.tsx";
import { describeFailure, showNotice } from "../state/notices.ts";
import { change } from "../state/queries.ts";
import { restoreBackup } from "../state/restoring.ts";
import { Select } from "../ui/controls.tsx";
import { download } from "../ui/download.ts";
import { Section } from "./Section.tsx";

const REVIEW_CHOICES = [
  ["both", "Detected, as corrected by reviewers"],
  ["detected", "Detected only"],
  ["reviewed", "Reviewed only"],
] as const;

export function ReviewSettings({ settings }: Catalogue): ReactNode {
  return (
    <Section
      title="Reviews"
      about="Where reviewers differ, the majority decides. Under “Reviewed only”, a turn that nobody ruled on is unchecked, not clean."
    >
      <Select
        label="Charts show findings that are"
        value={settings.reviews}
        options={REVIEW_CHOICES}
        onChange={(reviews) => change((workspace) => workspace.save({ settings: { reviews } }))}
      />
    </Section>
  );
}

export function Backup(): ReactNode {
  const [busy, setBusy] = useState(false);
  const run = async (failure: string, job: (signal: AbortSignal) => Promise<unknown>): Promise<void> => {
    setBusy(true);
    await job(new AbortController().signal).catch((error) =>
      showNotice({ kind: "error", text: `${failure} ${describeFailure(error)}` }),
    );
    setBusy(false);
  };
  const backUp = (): Promise<void> =>
    run("No backup was made.", async (signal) =>
      download("turnscope-backup.jsonl", await runJob((jobs) => jobs.backUp(), signal)),
    );
  const restore = (file: File): Promise<void> =>
    run("Nothing was restored.", () => restoreBackup({ name: file.name, blob: file }));
  return (
    <Section
      title="Backup"
      about="One file with every dataset, label, judge's verdict and setting. Restoring adds what is missing and merges labels. Settings that you have here stay unless you ask."
    >
      <div className="row">
        <button type="button" className="button" disabled={busy} onClick={backUp}>
          Download a backup
        </button>
        <button type="button" className="button" disabled={busy} onClick={() => pickFile(restore)}>
          Restore a backup…
        </button>
      </div>
    </Section>
  );
}
