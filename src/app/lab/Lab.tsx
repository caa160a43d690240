import "../ui/dialog.css";
import "./lab.css";
import type { ReactNode } from "react";
import type { Kind } from "../../store/lab/stored.ts";
import { useView } from "../state/view.ts";
import { Segmented } from "../ui/controls.tsx";
import { Screen } from "../ui/Screen.tsx";
import { Failed, Loading } from "../ui/states.tsx";
import { KIND_NAMES, KINDS } from "./kinds.tsx";
import { useEntries } from "./runs/entries.ts";
import { Runs, useImportsStayHere } from "./runs/Runs.tsx";

/** `tab` is a kind, or `kind.page`. With none, the kind is that of the dataset in the filter. */
export function Lab(): ReactNode {
  const { option, scope, update } = useView();
  const { entries, error } = useEntries();
  const [named, pageName] = option("tab")?.split(".") ?? [];
  const inFilter = entries?.filter(({ dataset }) => dataset === scope.filter.dataset?.join()) ?? [];
  const kind = KIND_NAMES.find((name) => name === named) ?? inFilter[0]?.kind ?? "sharded";
  const { pages, question } = KINDS[kind];
  const page = pages.find(({ name }) => name === pageName);
  useImportsStayHere(!page);
  const chosen = inFilter.find((entry) => entry.kind === kind);
  const go = (to: Kind, name = ""): void => {
    const tab = name ? `${to}.${name}` : to;
    update({ options: { tab: tab === inFilter[0]?.kind ? null : tab } });
  };
  return (
    <Screen key={`${kind}.${page?.name}`} className="lab accuracy">
      <header className="lab-head">
        <h1>Lab</h1>
        <Segmented
          label="Experiment"
          value={kind}
          options={KIND_NAMES.map((name) => [name, KINDS[name].label] as const)}
          onChange={(to) => go(to, page?.name === "setup" ? page.name : "")}
        />
        <Segmented
          label="Parts of the Lab"
          value={page?.name ?? ""}
          options={[["", "Runs"], ...pages.map(({ name, label }) => [name, label] as const)]}
          onChange={(name) => go(kind, name)}
        />
        {(page || chosen) && <p className="muted">{question}</p>}
      </header>
      {page && <page.Body />}
      {!page && entries && <Runs kind={kind} chosen={chosen} entries={entries} />}
      {!page && !entries && (error ? <Failed error={error} /> : <Loading />)}
    </Screen>
  );
}
