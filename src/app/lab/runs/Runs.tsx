import { type ReactNode, useEffect } from "react";
import { Link } from "react-router";
import type { Kind } from "../../../store/lab/stored.ts";
import { useImport } from "../../state/importing.ts";
import { useView } from "../../state/view.ts";
import type { Entry } from "./entries.ts";
import { Invitation } from "./Invitation.tsx";
import { Results } from "./Results.tsx";
import { RunCard } from "./RunCard.tsx";
import { RunTable } from "./RunTable.tsx";
import { runPath } from "./state.ts";

/** In place of a kind, in the address of a file that was just imported here. */
const IMPORTED = "imported";

export function Runs({ kind, chosen, entries }: { kind: Kind; chosen?: Entry; entries: Entry[] }): ReactNode {
  const { option, href } = useView();
  return (
    <>
      {!chosen && option("tab") === IMPORTED && (
        <aside className="lab-note">
          None of the Lab's experiments wrote this file. <Link to={href("/overview")}>Open its overview</Link>
        </aside>
      )}
      {chosen ? <RunCard entry={chosen} /> : <Invitation key={kind} kind={kind} />}
      {chosen && chosen.finished > 0 && <Results entry={chosen} />}
      {entries.some((other) => other !== chosen) && <RunTable entries={entries} />}
    </>
  );
}

/** The shell would otherwise go to the overview. The Lab calls this, since `Runs` is taken down while a new dataset is read. */
export function useImportsStayHere(isOn: boolean): void {
  useEffect(
    () =>
      useImport.subscribe(({ toShow }) => {
        const dataset = toShow?.ids.find(Boolean);
        if (!isOn || !toShow || !dataset || toShow.destination) return;
        useImport.setState({ toShow: { ...toShow, destination: `${runPath(dataset)}&tab=${IMPORTED}` } });
      }),
    [isOn],
  );
}
