import "../lab/lab.css";
import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { asMarkdown } from "../../share/comparison/markdown.ts";
import { sectionsOf } from "../../share/comparison/sections.ts";
import type { Parts } from "../../stats/compare/parts.ts";
import { usePartial } from "../importing/partial.ts";
import { CommandText } from "../lab/setup/Command.tsx";
import { useCatalogue } from "../state/queries.ts";
import { copyMarkdown } from "../ui/copy.ts";
import { useCommands } from "../ui/keys.ts";
import { gateCommand } from "./command.ts";
import type { Compared } from "./selection.ts";

const OUTCOMES = {
  passed: { look: "passed", text: "Would pass" },
  failed: { look: "failed", text: "Would fail" },
  "cannot tell": { look: "", text: "Cannot tell" },
};

export function Gate({ chosen, result, parts }: Compared & { parts: Parts | null }): ReactNode {
  const settings = useCatalogue().data?.settings;
  const [copied, setCopied] = useState("");
  const isPartial = usePartial() !== undefined;
  const { gate } = result;
  const sections = sectionsOf(result, gate, parts);
  const copy = async (): Promise<void> => {
    if (await copyMarkdown(asMarkdown(sections))) setCopied(JSON.stringify(sections));
  };
  useCommands([{ label: "Copy the comparison as Markdown", run: isPartial ? undefined : copy }]);
  if (isPartial) return null;
  const { look, text } = OUTCOMES[gate.outcome];
  return (
    <section className="card gate" aria-label="Check this in CI">
      <header className="card-head">
        <div className="row">
          <h2>Check this in CI</h2>
          <span className={`badge ${look}`}>{text}</span>
        </div>
        <button type="button" className="button" onClick={copy}>
          {copied === JSON.stringify(sections) ? <Check size={15} /> : <Copy size={15} />} Copy as Markdown
        </button>
      </header>
      <p className="muted about">
        With the paths of your files, this command makes the same comparison. It fails when success falls, the answering
        model changes or a cost rises, in the whole or within one task or condition, and it passes only what it has
        checked. <code>--threshold output_tokens=70%</code> allows a rise up to a limit, and{" "}
        <code>--threshold model=off</code> another model. <code>--markdown</code> prints the text for a pull request.
      </p>
      {settings && <CommandText command={gateCommand(chosen, settings)} />}
      <ul>
        {[...gate.reasons.map(({ sentence }) => sentence), ...gate.remarks].map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
    </section>
  );
}
