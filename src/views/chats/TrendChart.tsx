import { max } from "d3-array";
import type { ReactNode } from "react";
import type { Period } from "../../stats/chats/figures.ts";
import { wentWrong } from "../../stats/chats/sentences.ts";
import { wilson } from "../../stats/intervals.ts";
import { count, interval, percent } from "../../stats/wording.ts";
import { IntervalChart } from "../charts/IntervalChart.tsx";

export const TREND = {
  title: "Chats that went wrong, over time",
  about: "The share of chats with a finding in each period, with its 95% interval. Dates are in UTC.",
};

export function pickOfPeriod(periods: Period[], at: number): ReturnType<typeof wentWrong> {
  const [since = [], before = []] = periods.slice(at, at + 2).map(({ from }) => [from]);
  return { ...wentWrong(), since, before };
}

export function TrendChart({ periods }: { periods: Period[] }): ReactNode {
  const rates = periods.map(({ wrong }) => (wrong[1] > 0 ? wilson(...wrong) : null));
  const rows = periods.map(({ from, wrong }, at) => {
    const [rate, name, outOf] = [rates[at], `From ${from}`, `${count(wrong[0])} of ${count(wrong[1])}`];
    if (!rate) return { name, cells: ["No chats"] };
    const lines = [name, `${percent(rate.value)}: ${outOf}`, `95% interval: ${interval(rate)}`];
    const notes: [string, string][] = [[percent(rate.value), outOf]];
    return { name, cells: [[rate]], notes, mark: { lines, pick: pickOfPeriod(periods, at) } };
  });
  return (
    <IntervalChart label={TREND.title} axes={[{ domain: [0, max(rates, (rate) => rate?.high) ?? 1] }]} rows={rows} />
  );
}
