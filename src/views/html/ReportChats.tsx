import type { ReactNode } from "react";
import type { ChatFigures } from "../../stats/chats/figures.ts";
import { aboutTopics, TopicTable } from "../chats/TopicTable.tsx";
import { TREND, TrendChart } from "../chats/TrendChart.tsx";

export function ReportChats({ figures }: { figures: ChatFigures }): ReactNode {
  return (
    <>
      {figures.topics.length > 0 && (
        <section className="card" aria-label="Topics">
          <h2>Topics</h2>
          <p className="muted">{aboutTopics(figures)}</p>
          <TopicTable figures={figures} />
        </section>
      )}
      {figures.trend && (
        <section className="card" aria-label={TREND.title}>
          <h2>{TREND.title}</h2>
          <p className="muted">{TREND.about}</p>
          <TrendChart periods={figures.trend.periods} />
        </section>
      )}
    </>
  );
}
