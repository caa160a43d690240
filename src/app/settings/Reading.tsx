import type { ReactNode } from "react";
import type { Settings as ReadingSettings } from "../../query/settings.ts";
import { counted } from "../../stats/wording.ts";
import type { Catalogue } from "../../store/catalogue.ts";
import { FAMILIES } from "../../transcript/family.ts";
import { change } from "../state/queries.ts";
import { Select, TextField } from "../ui/controls.tsx";
import { Section } from "./Section.tsx";

function save(settings: Partial<ReadingSettings>): Promise<void> {
  return change((workspace) => workspace.save({ settings }));
}

/** An empty value removes the entry. */
function withEntry<Value extends string>(map: Map<string, Value>, key: string, value: Value): Map<string, Value> {
  return new Map([...map, [key, value] as const].filter(([name, kept]) => (name === key ? value : kept) !== ""));
}

const FIELD = "field:";

export function ScoreRule({ settings, scoreFields }: Catalogue): ReactNode {
  const { score, scoreField } = settings;
  const fields = [...new Set([...scoreFields, ...(scoreField === null ? [] : [scoreField])])];
  return (
    <Section
      title="Score"
      about="A simulator can mark several attempts in one run. Its logs record the last, while the paper scores a run by its best. Any field of your records with values from 0 to 1 can serve instead."
    >
      <Select
        label="Score each run by"
        value={scoreField === null ? score : FIELD + scoreField}
        options={[
          ["last", "The recorded score (last attempt)"],
          ["best", "Its best attempt"],
          ["verdict", "The reviewers' verdict, where given"],
          ...fields.map((name) => [FIELD + name, `The field “${name}”`] as const),
        ]}
        onChange={(value) =>
          save(
            value === "last" || value === "best" || value === "verdict"
              ? { score: value, scoreField: null }
              : { scoreField: value.slice(FIELD.length) },
          )
        }
      />
      {scoreField !== null && !scoreFields.includes(scoreField) && (
        <p className="muted">
          Not every dataset has “{scoreField}” from 0 to 1. Where it is missing or on another scale, the runs are
          unscored.
        </p>
      )}
    </Section>
  );
}

export function Families({ settings, conditions }: Catalogue): ReactNode {
  return (
    <Section
      title="Conditions"
      about="A condition's family is guessed from its name. Full and concat are the single-turn baselines that the others are set against. Runs in which a mediator rewrote the history are “other”, whatever their name."
    >
      {conditions.map(({ name, family, conversations }) => (
        <div key={name} className="setting">
          <span>
            {name} <span className="muted">{counted(conversations, "conversation")}</span>
          </span>
          <Select
            label={`Family of ${name}`}
            hideLabel
            value={family}
            options={FAMILIES.map((one) => [one, one])}
            onChange={(chosen) => save({ families: withEntry(settings.families, name, chosen) })}
          />
        </div>
      ))}
    </Section>
  );
}

const MAX_FILES = 100;

interface ByFileProps {
  what: "Condition" | "Model";
  files: string[];
  names: Map<string, string>;
  placeholders: { all: string; one: string };
  onChange(names: Map<string, string>): Promise<void>;
}

/** A name for each file, or one for them all. */
function ByFile({ what, files, names, placeholders, onChange }: ByFileProps): ReactNode {
  const [shared = "", ...others] = new Set(files.map((file) => names.get(file) ?? ""));
  return (
    <>
      {files.length > 1 && (
        <div className="setting">
          <strong>All {counted(files.length, "file")}</strong>
          <TextField
            label={`${what} of all these files`}
            placeholder={placeholders.all}
            value={others.length === 0 ? shared : ""}
            onCommit={(name) => onChange(new Map(name ? files.map((file) => [file, name]) : []))}
          />
        </div>
      )}
      {files.slice(0, MAX_FILES).map((file) => (
        <div key={file} className="setting">
          <span>{file}</span>
          <TextField
            label={`${what} of ${file}`}
            placeholder={placeholders.one}
            value={names.get(file) ?? ""}
            onCommit={(name) => onChange(withEntry(names, file, name))}
          />
        </div>
      ))}
    </>
  );
}

export function PlainFiles({ settings, plainFiles }: Catalogue): ReactNode {
  return (
    <Section
      title="Files that record no condition"
      about="Each stays a group of its own. Give files the same name to join them. Name one “full” or “concat” to make it a single-turn baseline."
    >
      <ByFile
        what="Condition"
        files={plainFiles}
        names={settings.fileConditions}
        placeholders={{ all: "Join under one name", one: "Kept apart" }}
        onChange={(fileConditions) => save({ fileConditions })}
      />
    </Section>
  );
}

export function ModellessFiles({ settings, modellessFiles }: Catalogue): ReactNode {
  return (
    <Section
      title="Files that record no model"
      about="Name the model that answered in each. Runs that record their own model keep it."
    >
      <ByFile
        what="Model"
        files={modellessFiles}
        names={settings.fileModels}
        placeholders={{ all: "One model for all", one: "Not recorded" }}
        onChange={(fileModels) => save({ fileModels })}
      />
    </Section>
  );
}

export function ModelNames({ settings: { modelNames }, models }: Catalogue): ReactNode {
  return (
    <Section title="Model names" about="Where files spell one model in two ways, count one under the other's name.">
      {models.map((model) => (
        <div key={model} className="setting">
          <span>{model}</span>
          <Select
            label={`Count ${model} as`}
            hideLabel
            value={modelNames.get(model) ?? ""}
            options={[
              ["", "Its own name"],
              ...models
                .filter((other) => other !== model && !modelNames.has(other))
                .map((other) => [other, other] as const),
            ]}
            onChange={(name) => save({ modelNames: withEntry(modelNames, model, name) })}
          />
        </div>
      ))}
    </Section>
  );
}
