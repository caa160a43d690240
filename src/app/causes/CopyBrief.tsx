import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { CauseGroup, Causes } from "../../stats/causes/causes.ts";
import { usePartial } from "../importing/partial.ts";
import { useReportChoices } from "../share/choices.ts";
import { askSharing } from "../share/files.ts";
import { copyMarkdown } from "../ui/copy.ts";

export function CopyBrief({
  group,
  totals,
}: {
  group: CauseGroup;
  totals: Pick<Causes, "failed" | "passed">;
}): ReactNode {
  const redaction = useReportChoices();
  const [copied, setCopied] = useState<CauseGroup | null>(null);
  const isPartial = usePartial() !== undefined;
  if (isPartial) return null;
  const copy = async (): Promise<void> => {
    if (await copyMarkdown(askSharing((sharing) => sharing.brief(group, totals, redaction)))) setCopied(group);
  };
  return (
    <button type="button" className="button" title="A page of Markdown to paste into a coding assistant" onClick={copy}>
      {copied === group ? <Check size={14} /> : <Copy size={14} />}
      <span aria-live="polite">{copied === group ? "Copied" : "Copy a brief"}</span>
    </button>
  );
}
