import type { ReactNode } from "react";
import { shownValue } from "../../query/fields.ts";
import { PUBLISHED } from "../../stats/paper-analyses.ts";
import { count, percent } from "../../stats/wording.ts";
import { isSingleTurn } from "../../transcript/family.ts";
import { useCatalogue, useFigure } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { Select } from "../ui/controls.tsx";
import { NEEDS_REPEATS, useNeeds } from "./needs.tsx";
import { accuracyBy, PlotChart } from "./PlotChart.tsx";

export function FirstAttempt({ by }: { by: string }): ReactNode {
  return (
    <PlotChart
      title="First attempt"
      about="Accuracy by how far into the conversation the assistant first tries to answer."
      query={useFigure("firstAttempt", by)}
      axes={accuracyBy("Position of the first attempt")}
      published={{ label: "Published: code and math", values: PUBLISHED.firstAttempt }}
      needs={useNeeds({
        title: "This needs several turns",
        how: "No scored conversation here has an answer attempt and more than one turn.",
      })}
      caution="A run that stops at its first right answer puts that attempt last, so the late bins are favoured by construction."
    />
  );
}

export function AnswerBloat({ by }: { by: string }): ReactNode {
  const { option, update } = useView();
  const query = useFigure("answerBloat", by, option("bloat"));
  const { task = "", tasks = [], xs = [] } = query.data ?? {};
  const singleTurn = useCatalogue().data?.conditions.filter(({ family }) => isSingleTurn(family));
  return (
    <PlotChart
      title="Answer bloat"
      about="Length of the answer at each attempt. Single-turn conditions have one attempt, so they show as one point. The paper found last attempts 20 to 300% longer."
      query={query}
      controls={
        tasks.length > 1 && (
          <Select
            label="Task"
            value={task}
            options={tasks.map((name) => [name, shownValue(name)])}
            onChange={(bloat) => update({ options: { bloat } })}
          />
        )
      }
      axes={{ x: "Attempt", y: "Characters", format: count }}
      keep={singleTurn?.map(({ name }) => name)}
      published={
        task === "code"
          ? { label: "Published: code under full", values: xs.map(() => PUBLISHED.fullCodeLength) }
          : undefined
      }
      needs={{ title: "This needs answer attempts", how: "No reply in these conversations tries to answer." }}
    />
  );
}

export function MiddleTurns({ by }: { by: string }): ReactNode {
  const { option, update } = useView();
  const query = useFigure("middleTurns", by, Number(option("answer")) || undefined);
  const { answerTurn = null, answerTurns = [] } = query.data ?? {};
  const { answerTurn: publishedTurn, shares } = PUBLISHED.middleTurns;
  return (
    <PlotChart
      title="Middle turns"
      about={`Of the user's facts that an answer uses, the share from each turn. A dip in the middle means those turns were passed over. The published line is for answers at turn ${publishedTurn}.`}
      query={query}
      controls={
        answerTurns.length > 1 && (
          <Select
            label="Answers at turn"
            value={String(answerTurn)}
            options={answerTurns.map((turn) => [String(turn), String(turn)])}
            onChange={(answer) => update({ options: { answer } })}
          />
        )
      }
      axes={{ x: "Turn that gave the fact", y: "Share of facts used", format: percent }}
      published={
        answerTurn === publishedTurn ? { label: "Published: citations in summaries", values: shares } : undefined
      }
      needs={{
        title: "This needs three turns or more",
        how: "No answer from turn 3 to turn 10 here uses a fact that the user gave.",
      }}
    />
  );
}

export function Verbosity({ by }: { by: string }): ReactNode {
  return (
    <PlotChart
      title="Verbosity"
      about="Accuracy by reply length, ranking the runs of one model and instruction from the most terse to the most wordy."
      query={useFigure("verbosity", by)}
      axes={accuracyBy("Reply length")}
      published={{ label: "Published", values: PUBLISHED.verbosity }}
      needs={useNeeds({ ...NEEDS_REPEATS, title: "This needs repeated multi-turn runs" })}
      caution="With fewer than five runs of an instruction, some fifths stay empty."
    />
  );
}
