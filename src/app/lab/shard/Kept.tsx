import { Download, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import { instructionFileOf, lackOf, nameOf } from "../../../lab/sharding/prompt.ts";
import { counted } from "../../../stats/wording.ts";
import { askLab } from "../../../store/client.ts";
import type { KeptPrompt } from "../../../store/lab/stored.ts";
import { Section } from "../../settings/Section.tsx";
import { change } from "../../state/queries.ts";
import { IconButton } from "../../ui/controls.tsx";
import { download } from "../../ui/download.ts";
import { Field } from "../Field.tsx";
import { useSetup } from "../sharded/form.ts";
import { checkedText, useCheck } from "./check.ts";
import { edit, NO_PROMPT, OWN_FILE, useDraft, useKeptPrompts } from "./draft.ts";
import { VerdictBadge } from "./Verify.tsx";

function save(name: string, prompts: KeptPrompt[]): void {
  download(name, new Blob([instructionFileOf(prompts)], { type: "application/json" }));
}

export function Keep(): ReactNode {
  const prompt = useDraft((draft) => draft.prompt);
  const name = nameOf(prompt);
  const namesake = useKeptPrompts().data?.find((kept) => kept.name === name);
  const isKept =
    namesake && checkedText(namesake) === checkedText(prompt) && namesake.check?.dataset === prompt.check?.dataset;
  const lack = lackOf(prompt);
  const keep = (): Promise<void> => change(() => askLab((lab) => lab.keep({ ...prompt, name })));
  return (
    <Section title="Keep" about="Keep it for runs in this browser, or download it for turnscope simulate.">
      <div className="row keep">
        <Field label="Name" placeholder={name} value={prompt.name} onChange={(typed) => edit({ name: typed })} />
        <button type="button" className="button primary" disabled={!!lack || isKept} onClick={keep}>
          {isKept ? "Kept" : namesake ? "Replace the kept one" : "Keep"}
        </button>
        <button type="button" className="button" disabled={!!lack} onClick={() => save(`${name}.json`, [prompt])}>
          <Download size={14} /> Download
        </button>
        {isKept && (
          <button
            type="button"
            className="button"
            onClick={() => useDraft.setState({ prompt: NO_PROMPT, origin: null })}
          >
            Start another
          </button>
        )}
      </div>
    </Section>
  );
}

export function Kept(): ReactNode {
  const prompts = useKeptPrompts().data ?? [];
  const navigate = useNavigate();
  const use = (): void => {
    useSetup.setState({ source: "own", tasksLeftOut: [] });
    navigate("/lab?tab=sharded.setup");
  };
  if (prompts.length === 0) return null;
  return (
    <Section title="My prompts" about="Open one to edit it.">
      <table className="table">
        <tbody>
          {prompts.map((prompt) => (
            <KeptRow key={prompt.name} prompt={prompt} />
          ))}
        </tbody>
      </table>
      <div className="row">
        <button type="button" className="button" onClick={use}>
          Use in a run
        </button>
        <button type="button" className="button" onClick={() => save(OWN_FILE, prompts)}>
          <Download size={14} /> Download all
        </button>
      </div>
    </Section>
  );
}

function KeptRow({ prompt }: { prompt: KeptPrompt }): ReactNode {
  const result = useCheck(prompt)?.result;
  const [confirming, setConfirming] = useState(false);
  const forget = (): Promise<void> => change(() => askLab((lab) => lab.forget(prompt.name)));
  return (
    <tr>
      <td className="wrap">
        <button type="button" className="link" onClick={() => useDraft.setState({ prompt, origin: null })}>
          {prompt.name}
        </button>
      </td>
      <td>{counted(prompt.shards.length, "shard")}</td>
      <td>{result ? <VerdictBadge {...result} /> : <span className="muted">Not verified</span>}</td>
      <td className="number">
        {confirming ? (
          <button type="button" className="button danger" onClick={forget} onBlur={() => setConfirming(false)}>
            Delete for good
          </button>
        ) : (
          <IconButton label={`Delete ${prompt.name}`} icon={Trash2} look="quiet" onClick={() => setConfirming(true)} />
        )}
      </td>
    </tr>
  );
}
