import "./remedies.css";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { scoreRuleName } from "../../query/settings.ts";
import { useCatalogue, useFigure } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { Screen } from "../ui/Screen.tsx";
import { ConditionChoice } from "./ConditionChoice.tsx";
import { GapClosed } from "./GapClosed.tsx";
import { LossByShards, LossByTemperature } from "./Loss.tsx";
import { Routing } from "./Routing.tsx";

export function Remedies(): ReactNode {
  const { option, href } = useView();
  const settings = useCatalogue().data?.settings;
  const query = useFigure("remedies", {
    baseline: option("baseline"),
    sharded: option("sharded"),
    routed: option("routed"),
  });
  return (
    <Screen className="remedies">
      <header className="card-head">
        <div>
          <h1>Remedies</h1>
          <p className="muted">
            Scores are {settings && scoreRuleName(settings)}. <Link to={href("/settings")}>Change</Link>. Intervals are
            95%. Published figures are from “LLMs Get Lost In Multi-Turn Conversation”.
          </p>
        </div>
        <ConditionChoice name="baseline" label="Single-turn" usual="Full, else concat" remedies={query.data} />
      </header>
      <GapClosed query={query} />
      <div className="pair">
        <LossByShards query={query} />
        <LossByTemperature query={query} />
      </div>
      <Routing query={query} />
    </Screen>
  );
}
