import "./shell.css";
import { type ReactNode, useEffect } from "react";
import { Link, Route, Routes, useLocation, useNavigate } from "react-router";
import { ask } from "../../store/client.ts";
import type { Dataset } from "../../store/model.ts";
import { Causes } from "../causes/Causes.tsx";
import { Tooltip } from "../charts/tooltip.tsx";
import { Conversations } from "../conversations/Conversations.tsx";
import { ForkProgress } from "../fork/ForkProgress.tsx";
import { JudgeProgress } from "../judge/JudgeProgress.tsx";
import { RateLimitNotice } from "../lab/RateLimitNotice.tsx";
import { RunNotices } from "../lab/runs/RunNotices.tsx";
import { MappingHost } from "../mapping/MappingHost.tsx";
import { Overview } from "../overview/Overview.tsx";
import { PlanProgress } from "../plan/PlanProgress.tsx";
import { NamePrompt } from "../review/Prompts.tsx";
import { Start } from "../start/Start.tsx";
import { useForgetGone, useImport } from "../state/importing.ts";
import { useCatalogue } from "../state/queries.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { Empty } from "../ui/states.tsx";
import { WatchNotice } from "../watch/Watching.tsx";
import { DropTarget } from "./DropTarget.tsx";
import { Filtered } from "./Filtered.tsx";
import { Header } from "./Header.tsx";
import { Notices } from "./Notices.tsx";
import { OnDemand } from "./OnDemand.tsx";
import { Reanalysis } from "./Reanalysis.tsx";
import { StorageNotes } from "./StorageNotes.tsx";
import { startUp } from "./startup.ts";

export function App(): ReactNode {
  const { pathname } = useLocation();
  useEffect(() => void startUp(), []);
  useForgetGone();
  useShowImported();
  return (
    <>
      <Header />
      <StorageNotes />
      <Notices />
      <WatchNotice />
      <Reanalysis />
      <RateLimitNotice />
      <JudgeProgress />
      <RunNotices />
      <ForkProgress />
      <PlanProgress />
      <Boundary key={pathname}>
        <Routes>
          <Route path="/" element={<Start />} />
          <Route element={<Filtered />}>
            <Route path="/overview" element={<Overview />} />
            <Route path="/causes" element={<Causes />} />
            <Route path="/conversations" element={<Conversations />} />
            <Route path="/accuracy" element={<OnDemand screen="accuracy" />} />
            <Route path="/compare" element={<OnDemand screen="compare" />} />
            <Route path="/remedies" element={<OnDemand screen="remedies" />} />
            <Route path="/review" element={<OnDemand screen="review" />} />
          </Route>
          <Route path="/replay/:ref" element={<OnDemand screen="replay" />} />
          <Route path="/checks/*" element={<OnDemand screen="checks" />} />
          <Route path="/share/*" element={<OnDemand screen="share" />} />
          <Route path="/lab" element={<OnDemand screen="lab" />} />
          <Route path="/settings" element={<OnDemand screen="settings" />} />
          <Route
            path="*"
            element={
              <Empty title="There is no such page">
                <Link to="/">Go to the start</Link>
              </Empty>
            }
          />
        </Routes>
      </Boundary>
      <DropTarget />
      <MappingHost />
      <NamePrompt />
      <Tooltip />
    </>
  );
}

/** After an import, shows the causes or the overview of what came in, apart from whatever was there before. */
function useShowImported(): void {
  const toShow = useImport((state) => state.toShow);
  const datasets = useCatalogue().data?.datasets;
  const navigate = useNavigate();
  useEffect(() => {
    if (!toShow || !datasets) return;
    const isEmpty = ({ state, watched, conversations }: Dataset): boolean =>
      (state === "importing" || watched !== undefined) && conversations === 0;
    if (toShow.own && !datasets.some((one) => one.id === toShow.own && !isEmpty(one))) return;
    useImport.setState({ toShow: null });
    const withData = datasets.filter(({ conversations }) => conversations > 0);
    const shown = withData.filter(({ id }) => toShow.ids.includes(id));
    const query = new URLSearchParams(shown.length < withData.length ? shown.map(({ id }) => ["dataset", id]) : []);
    const [{ destination, replace }, [first]] = [toShow, shown];
    if (!first) return;
    if (destination)
      return void navigate(typeof destination === "string" ? destination : destination(first.id), { replace });
    // An estimate is drawn on the Overview alone.
    if (useImport.getState().estimate) return void navigate({ pathname: "/overview", search: query.toString() });
    const from = location.hash;
    // If the question fails, so will the Overview's, which shows it.
    ask((workspace) => workspace.sortOfData(shown.map(({ id }) => id)))
      .catch(() => null)
      .then((sort) => {
        // Someone who has gone elsewhere in the meantime is left there.
        if (location.hash === from)
          navigate({ pathname: sort === "agent" ? "/causes" : "/overview", search: query.toString() }, { replace });
      });
  }, [toShow, datasets, navigate]);
}
