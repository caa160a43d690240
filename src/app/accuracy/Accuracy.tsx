import "./accuracy.css";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { scoreRuleName } from "../../query/settings.ts";
import { UNCERTAIN_BELOW } from "../../stats/heatmap.ts";
import { POOLED } from "../../stats/plot.ts";
import { count } from "../../stats/wording.ts";
import { useCatalogue, useTotals, useWorkspace } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { Select } from "../ui/controls.tsx";
import { Screen } from "../ui/Screen.tsx";
import { Loading } from "../ui/states.tsx";
import { ByCondition, Retained } from "./Conditions.tsx";
import { Groups } from "./Groups.tsx";
import { NEEDS_SCORES } from "./needs.tsx";
import { Paired } from "./Paired.tsx";
import { AnswerBloat, FirstAttempt, MiddleTurns, Verbosity } from "./PaperAnalyses.tsx";
import { PassK, Spread } from "./Reliability.tsx";
import { TurnCount } from "./TurnCount.tsx";

const SERIES = [
  ["condition", "Condition"],
  ["setup", "Model and condition"],
  ["model", "Model, conditions pooled"],
  ["task", "Task, conditions pooled"],
  [POOLED, "Everything pooled"],
] as const;

export function Accuracy(): ReactNode {
  const { scope, option, update, href } = useView();
  const settings = useCatalogue().data?.settings;
  const families = useWorkspace(["choices", scope, "family"], (workspace) => workspace.choices(scope, "family")).data;
  const totals = useTotals().data;
  const unscored = totals ? totals.conversations - totals.scored : 0;
  // In a sharded experiment the conditions are what is compared. Elsewhere the models are too.
  const isExperiment = families?.some(({ value }) => value !== "other");
  const by = SERIES.find(([name]) => name === option("lines"))?.[0] ?? (isExperiment ? "condition" : "setup");
  if (!families) return <Loading />;
  return (
    <Screen className="accuracy">
      <header className="card-head">
        <div>
          <h1>Accuracy</h1>
          <p className="muted">
            {totals?.scored === 0 ? (
              <>These conversations have no scores. {NEEDS_SCORES.how}</>
            ) : (
              <>
                Scores are {settings && scoreRuleName(settings)}. <Link to={href("/settings")}>Change</Link>.{" "}
                {unscored > 0 && `${count(unscored)} unscored conversations are left out. `}
                Intervals are 95%. Pale bars rest on fewer than {UNCERTAIN_BELOW} conversations.
              </>
            )}
          </p>
        </div>
        <Select
          label="A line for each"
          value={by}
          options={SERIES}
          onChange={(lines) => update({ options: { lines } })}
        />
      </header>
      <TurnCount by={by} />
      <h2 className="section">All at once, or over several turns</h2>
      <Retained />
      <div className="pair">
        <ByCondition />
        <Paired />
      </div>
      <h2 className="section">Reliability</h2>
      <Spread />
      <PassK />
      <h2 className="section">The four analyses of “LLMs Get Lost In Multi-Turn Conversation”, on your data</h2>
      <div className="pair">
        <FirstAttempt by={by} />
        <AnswerBloat by={by} />
        <MiddleTurns by={by} />
        <Verbosity by={by} />
      </div>
      <Groups />
    </Screen>
  );
}
