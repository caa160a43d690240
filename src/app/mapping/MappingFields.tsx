import { type ReactNode, useState } from "react";
import type { Layout } from "../../formats/mapping/layout.ts";
import type { Mapping, PathName } from "../../formats/mapping/mapping.ts";
import type { Choice, Preview } from "../../formats/mapping/preview.ts";
import { endsOf, SCALE_RULE } from "../../formats/scoring/scale.ts";
import { ROLES } from "../../transcript/conversation.ts";
import { Select, TextField } from "../ui/controls.tsx";

/** The layout is kept apart, since a mapping shows it only once its fields are chosen. */
export interface Draft {
  layout: Layout;
  mapping: Mapping;
}

const LAYOUTS = [
  ["conversation", "A whole conversation"],
  ["message", "One message"],
  ["exchange", "One prompt and its reply"],
] as const;

const RUN_FIELDS = [
  ["model", "Model"],
  ["task", "Task"],
  ["taskId", "Task id"],
  ["condition", "Condition"],
] as const;

const NO_TEXT: Mapping = {
  role: undefined,
  text: undefined,
  prompt: undefined,
  reply: undefined,
  history: undefined,
  roles: undefined,
};

export function MappingFields({
  preview,
  layout,
  onChange,
}: {
  preview: Preview;
  layout: Layout;
  onChange(draft: Draft): void;
}): ReactNode {
  const { mapping, choices, speakers } = preview;
  const [isWrongScale, setWrongScale] = useState(false);
  const set = (changed: Mapping, next = layout): void =>
    onChange({ layout: next, mapping: { ...mapping, ...changed } });
  const field = (name: PathName, label: string, among: Choice[], none: string, resets: Mapping = {}): ReactNode => (
    <Select
      key={name}
      label={label}
      value={mapping[name] ?? ""}
      options={[
        ["", none],
        ...among.map(({ path, example }) => [path, example ? `${path}  ·  ${example}` : path] as const),
      ]}
      onChange={(path) => set({ ...resets, [name]: path || undefined })}
    />
  );
  const lists = (among: Choice[]): Choice[] => among.filter(({ holdsList }) => holdsList);
  const values = choices.record.filter(({ holdsList }) => !holdsList);
  const inExchanges =
    layout === "exchange" || (layout === "conversation" && (mapping.prompt ?? mapping.reply) !== undefined);
  const canBeEither = layout === "conversation" && (mapping.role ?? mapping.text) === undefined;
  return (
    <div className="mapping-fields">
      {lists(choices.file).length > 0 &&
        (preview.records === 1 || mapping.records !== undefined) &&
        field("records", "Records are in", lists(choices.file), "The file itself", { ...NO_TEXT, messages: undefined })}
      <Select
        label="Each record is"
        value={layout}
        options={LAYOUTS}
        onChange={(next) => set({ ...NO_TEXT, messages: undefined, order: undefined }, next)}
      />
      {layout === "conversation" && field("messages", "Messages", lists(choices.record), "Choose…", NO_TEXT)}
      {!inExchanges && field("role", "Role", choices.entry, "Choose…", { roles: undefined })}
      {!inExchanges && field("text", "Text", choices.entry, "Choose…")}
      {(inExchanges || canBeEither) && field("prompt", inExchanges ? "Prompt" : "Or: prompt", choices.entry, "Choose…")}
      {(inExchanges || canBeEither) && field("reply", inExchanges ? "Reply" : "and reply", choices.entry, "Choose…")}
      {speakers.map(({ name, role }) => (
        <Select
          key={name}
          label={`“${name}” is`}
          value={mapping.roles?.[name] ?? role ?? ""}
          options={[...(role ? [] : [["", "Guess"] as const]), ...ROLES.map((one) => [one, one] as const)]}
          onChange={(chosen) => chosen && set({ roles: { ...mapping.roles, [name]: chosen } })}
        />
      ))}
      <hr />
      {field("id", layout === "conversation" ? "Id" : "Conversation id", values, "By its usual name")}
      {layout !== "conversation" && field("order", "Order by", values, "As in the file")}
      {field("score", "Score", values, "By its usual name")}
      <span className="select">
        <span className="scale-label">Scale</span>
        <TextField
          label="Scale"
          value={mapping.scale ?? ""}
          placeholder="0..1, or such as 1..5"
          onCommit={(scale) => {
            setWrongScale(scale !== "" && !endsOf(scale));
            if (scale === "" || endsOf(scale)) set({ scale: scale || undefined });
          }}
        />
      </span>
      {isWrongScale && <p role="alert">{SCALE_RULE}.</p>}
      {RUN_FIELDS.map(([name, label]) => field(name, label, values, "By its usual name"))}
    </div>
  );
}
