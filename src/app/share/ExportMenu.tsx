import type { ReactNode } from "react";
import type { Listing } from "../../store/workspace.ts";
import { usePartial } from "../importing/partial.ts";
import { useCommands } from "../ui/keys.ts";
import { Popover } from "../ui/Popover.tsx";
import { useReportChoices } from "./choices.ts";
import { saveFile } from "./files.ts";

const TYPES = {
  jsonl: "Annotated JSONL",
  csv: "CSV",
  zip: "Parquet tables, zipped",
  html: "HTML file that replays them",
};
const MAX_IN_HTML = 200;

/** `total` is null while the list is still growing. */
export function ExportMenu({ listing, total }: { listing: Listing; total: number | null }): ReactNode {
  const redaction = useReportChoices();
  const isPartial = usePartial() !== undefined;
  const choices = (["jsonl", "csv", "zip", "html"] as const).map((type) => {
    const tooMany = type === "html" && (total ?? 0) > MAX_IN_HTML;
    const save = (): void =>
      void saveFile(`conversations.${type}`, (sharing) => sharing.exported(listing, type, redaction));
    return {
      name:
        TYPES[type] +
        (tooMany
          ? ` (up to ${MAX_IN_HTML})`
          : (type === "html" || type === "zip") && !redaction.keys
            ? " (keys not masked)"
            : ""),
      run: tooMany || total === null || isPartial ? undefined : save,
    };
  });
  useCommands(choices.map(({ name, run }) => ({ label: `Export the list: ${name}`, run })));
  return (
    <Popover label="Export" alignRight>
      {choices.map(({ name, run }) => (
        <button key={name} type="button" className="button quiet" disabled={!run} onClick={run}>
          {name}
        </button>
      ))}
    </Popover>
  );
}
