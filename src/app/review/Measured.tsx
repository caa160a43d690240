import { least, sum } from "d3-array";
import type { ReactNode } from "react";
import { MEASURED } from "../../analysis/kinds/measured.ts";
import { failureKinds } from "../../analysis/kinds/registry.ts";
import { count, percent } from "../../stats/wording.ts";
import { Chart } from "../charts/Chart.tsx";

const share = (part: number, whole: number): string | null =>
  whole > 0 ? `${percent(part / whole)} (${count(part)} of ${count(whole)})` : null;

/** How often each detector was right on public conversations. */
export function Measured({ only }: { only?: string[] }): ReactNode {
  const rows = failureKinds().flatMap(({ id, title }) => {
    const all = MEASURED.map(({ title, kinds }) => {
      const [flags = 0, right = 0, plain = 0, found = 0] = kinds[id] ?? [];
      return { title, flags, right, plain, found };
    });
    const total = (name: "flags" | "right" | "plain" | "found"): number => sum(all, (one) => one[name]);
    if (only ? !only.includes(id) : total("flags") + total("plain") === 0) return [];
    const flagged = all.filter(({ flags }) => flags > 0);
    const worst = least(flagged, (a, b) => a.right / a.flags - b.right / b.flags || b.flags - a.flags);
    const cells = [
      title,
      share(total("right"), total("flags")) ?? "Not measured",
      worst ? `${share(worst.right, worst.flags)}: ${worst.title}` : null,
      share(total("found"), total("plain")),
      flagged.map(({ title, right, flags }) => `${title} ${right}/${flags}`).join(" · "),
    ];
    return { cells };
  });
  const names = ["Kind", "Findings that were right", "At its worst", "Plain cases found", "Right, by kind of data"];
  return (
    <div className="measured">
      <Chart
        title="How far to trust the detectors"
        about="Measured on public, model-labelled conversations, each kind of data left out of the fitting in turn. Yours may differ: rule on some findings in Review to measure it there."
        query={{ error: null, isPlaceholderData: false }}
        figures={{ columns: names.map((name) => ({ name })), rows }}
        needs={{ title: "Nothing was found", how: "Review lists every kind." }}
        synthetic={false}
      />
    </div>
  );
}
