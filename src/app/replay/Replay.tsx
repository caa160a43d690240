import "./replay.css";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link, useParams } from "react-router";
import type { Opened } from "../../store/workspace.ts";
import { warmUpMarkdown } from "../../views/transcript/Passage.tsx";
import { ForkHost } from "../fork/ForkHost.tsx";
import { ForkOrigin, Forks } from "../fork/Forks.tsx";
import { PlanTab } from "../plan/entries.tsx";
import { openedQuery, useCatalogue } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { Segmented } from "../ui/controls.tsx";
import { Empty, Failed, Loading } from "../ui/states.tsx";
import { useNeighbours } from "./neighbours.ts";
import { BesidePicker, ReplayHead } from "./ReplayHead.tsx";
import { Requirements } from "./Requirements.tsx";
import { SourceRecord } from "./SourceRecord.tsx";
import { Transcript } from "./Transcript.tsx";

// This script is loaded with the list, ahead of the first conversation.
setTimeout(warmUpMarkdown);

const TABS = [
  ["transcript", "Transcript"],
  ["requirements", "Requirements"],
  ["plan", "Plan"],
  ["record", "Record"],
] as const;

function useOpened(ref: string | undefined): { data?: Opened | null; error: unknown } {
  return useQuery(openedQuery(ref));
}

export function Replay(): ReactNode {
  const { option, update, href } = useView();
  const { ref = "" } = useParams();
  const { data: opened, error } = useOpened(ref);
  const { after } = useNeighbours(ref);
  const beside = useOpened(option("beside")).data;
  const upgrading = useCatalogue().data?.analysis === "outdated";
  const tab = TABS.find(([name]) => name === option("tab"))?.[0] ?? "transcript";
  if (error) return <Failed error={error} />;
  if (opened === undefined || upgrading) return <Loading />;
  if (opened === null) {
    return (
      <main>
        <Empty title="This conversation is not in this browser">
          <p>Its dataset was deleted, or was never imported here. Import the same file and this address works again.</p>
          <Link to={href("/conversations")}>Go to the conversations</Link>
        </Empty>
      </main>
    );
  }
  return (
    <main className="screen replay">
      <ReplayHead opened={opened}>
        {tab === "transcript" && <BesidePicker opened={opened} />}
        <Segmented label="View" value={tab} options={TABS} onChange={(name) => update({ options: { tab: name } })} />
      </ReplayHead>
      <ForkOrigin row={opened.row} />
      <Forks row={opened.row} />
      <ForkHost runs={beside ? [opened, beside] : [opened]} />
      <Boundary key={`${ref} ${tab}`}>
        {tab === "transcript" && <Transcript runs={beside ? [opened, beside] : [opened]} onward={after} />}
        {tab === "requirements" && <Requirements opened={opened} />}
        {tab === "plan" && <PlanTab opened={opened} />}
        {tab === "record" && <SourceRecord opened={opened} />}
      </Boundary>
    </main>
  );
}
