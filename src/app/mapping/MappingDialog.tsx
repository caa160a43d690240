import "./mapping.css";
import { type ReactNode, useId, useState } from "react";
import { layoutOf, neededPaths } from "../../formats/mapping/layout.ts";
import type { MappingRequest } from "../state/importing.ts";
import { change, useWorkspace } from "../state/queries.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Loaded } from "../ui/states.tsx";
import { downloadMapping } from "./download.ts";
import { type Draft, MappingFields } from "./MappingFields.tsx";
import { MappingPreview } from "./MappingPreview.tsx";

export function MappingDialog({
  file,
  name,
  current,
  onSaved,
  onClose,
}: MappingRequest & { onClose(): void }): ReactNode {
  const ticket = useId() + name;
  const [draft, setDraft] = useState<Draft | null>(null);
  const query = useWorkspace(["mapping preview", ticket, draft?.mapping], (workspace) =>
    workspace.mappings.preview(ticket, file, name, draft?.mapping ?? current ?? null),
  );
  const mapping = query.data?.mapping;
  const complete = mapping !== undefined && neededPaths(mapping).every((path) => mapping[path] !== undefined);
  const ready = complete && !query.isFetching && Boolean(query.data?.conversations);
  const save = async (): Promise<void> => {
    if (!mapping) return;
    // An import after a failed save would clear the notice of that, and read the file as before.
    await change((workspace) => workspace.mappings.save(name, mapping).then(() => void onSaved(mapping)));
  };
  const actions = (
    <button type="button" className="button" disabled={!ready} onClick={() => mapping && downloadMapping(mapping)}>
      Download for the command line
    </button>
  );
  return (
    <Dialog
      title={`Where are the conversations in ${name}?`}
      onClose={onClose}
      onSubmit={save}
      actions={actions}
      submit={current ? "Save and read again" : "Save and import"}
      cannotSubmit={!ready}
    >
      <Loaded query={query}>
        {(preview) => (
          <div className="mapping">
            <MappingFields
              // Until the preview catches up, the next choice must build on the last one.
              preview={draft && query.isPlaceholderData ? { ...preview, mapping: draft.mapping } : preview}
              layout={draft?.layout ?? layoutOf(preview.mapping)}
              onChange={setDraft}
            />
            <MappingPreview preview={preview} complete={complete} />
          </div>
        )}
      </Loaded>
      <p className="muted">
        It is saved in this browser, and used for any file with the same fields. Settings lists what is saved.
      </p>
    </Dialog>
  );
}
