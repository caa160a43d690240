import { FlaskConical, List } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { TopProblem } from "../../stats/headlines/problems.ts";
import { PickLink } from "../charts/MarkLink.tsx";
import { useFigure } from "../state/queries.ts";
import { type Address, useAddress } from "../state/view.ts";
import { Explained } from "../ui/Explained.tsx";
import { TopicIcon } from "./TopicIcon.tsx";

function testPath({ topic, pick, conditions }: TopProblem, { href }: Address): string {
  if (conditions.length > 0) return `/lab?tab=sharded.setup&remedies=${conditions.join()}`;
  return topic === "tools" ? "/lab?tab=faults.setup" : href("/conversations", { pick, options: { sort: null } });
}

export function WhatToTry(): ReactNode {
  const address = useAddress();
  const { data, isPlaceholderData } = useFigure("overview");
  if (!data?.problems.length) return null;
  return (
    <section className="card" aria-label="Biggest problems, and what to try">
      <header className="card-head">
        <h2>Biggest problems, and what to try</h2>
      </header>
      <p className="muted about">
        <Explained>
          A remedy is a suggestion until it is tested. The Lab tests it on your model, and Fork, in the menu of any
          turn, runs one of your own conversations again with a recap.
        </Explained>
      </p>
      <ul className="to-try" aria-busy={isPlaceholderData}>
        {data.problems.map((problem) => {
          const { topic, name, extent, pick, remedy, test } = problem;
          const path = testPath(problem, address);
          return (
            <li key={name}>
              <TopicIcon topic={topic} />
              <p>
                <PickLink pick={pick}>{name}</PickLink>
                <span className="muted">{extent}</span>
              </p>
              <p>{remedy}</p>
              <Link className="button" to={path}>
                {path.startsWith("/lab") ? <FlaskConical size={15} /> : <List size={15} />} {test}
              </Link>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
