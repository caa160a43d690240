import { least } from "d3-array";
import { kindNamed } from "../analysis/kinds/registry.ts";
import { type Settings, scoreRuleName } from "../query/settings.ts";
import type { Summary } from "../stats/summary.ts";
import { count, counted, interval, percent, points } from "../stats/wording.ts";
import { isSingleTurn } from "../transcript/family.ts";
import { printable, table } from "./terminal.ts";

export function summaryText(summary: Summary, settings: Settings): string {
  const { conversations, skipped, skippedFiles, synthetic, judged, judgeScored, headlines } = summary;
  const files = skippedFiles > 0 ? `, ${counted(skippedFiles, "file")} not read` : "";
  const opening = [
    `${counted(conversations, "conversation")}, ${counted(skipped, "record")} skipped${files}. Scores are ${scoreRuleName(settings)}.`,
    ...(synthetic > 0
      ? [`${count(synthetic)} are synthetic: made by a script, they say nothing about real models.`]
      : []),
    ...(judged > 0 ? [`A model judge has read ${count(judged)}, and gave ${count(judgeScored)} of the scores.`] : []),
  ];
  const sections = [
    opening.join("\n"),
    headlines.map((headline) => `- ${printable(headline)}`).join("\n"),
    groupTable(summary),
    GROUP_KEY,
    modeTable(summary),
    summary.modes.some(({ cost }) => cost) ? MODE_KEY : "",
    summary.retained.length > 0 ? retainedTable(summary) : "",
    unpairedNote(summary),
  ];
  return sections.filter(Boolean).join("\n\n");
}

const MAX_K = 4;

const GROUP_KEY =
  "Aptitude is a good run's score, and unreliability its gap to a bad run's, over the instructions that were repeated. pass^k is the chance that k runs all pass. The last four columns are shares of the conversations where each mode applies.";
const MODE_KEY =
  "The accuracies count only what the text alone shows, in groups that have runs with and without it, so they can rest on fewer conversations.";

function groupTable({ groups }: Summary): string {
  const header = ["Model", "Task", "Condition", "n", "Accuracy", "Aptitude", "Unreliability", `pass^1 to ${MAX_K}`];
  const rows = groups.map((group) => [
    group.model ?? "–",
    group.task ?? "–",
    group.condition ?? `(${group.file})`,
    count(group.conversations),
    ...[group.performance, group.aptitude, group.unreliability].map((figure) => percent(figure, 1)),
    group.passHatK
      .slice(0, MAX_K)
      .map((chance) => chance.toFixed(3))
      .join(" ") || "–",
    ...Object.values(group.modes).map((share) => percent(share)),
  ]);
  return table([...header, "Premature", "Verbosity", "Neglect", "Unrecovered"], rows, 3);
}

function modeTable({ modes, kinds, notChecked }: Summary): string {
  const rows = [...modes, ...kinds].map(({ flagged, applicable, cost, ...named }) => [
    kindNamed("mode" in named ? named.mode : named.kind).title,
    `${count(flagged)} of ${count(applicable)}`,
    percent(cost?.with),
    percent(cost?.without),
    cost ? `${points(cost.difference.value)} (${interval(cost.difference, points)})` : "–",
  ]);
  rows.push(...notChecked.map((id) => [kindNamed(id).title, "not checked", "–", "–", "–"]));
  return table(["Finding", "Conversations", "Accuracy with", "Without", "Association, points (95%)"], rows, 1);
}

function retainedTable({ retained }: Summary): string {
  const rows = retained.map((one) => {
    const lowest = one.tasks.length > 1 ? least(one.tasks, ({ ratio }) => ratio ?? Number.NaN) : undefined;
    return [
      one.model ?? "–",
      one.condition,
      one.family,
      one.baseline,
      count(one.instructions),
      percent(one.retained?.value, 1),
      one.retained ? interval(one.retained) : "–",
      lowest ? `${lowest.task ?? "–"} (${percent(lowest.ratio)})` : "–",
    ];
  });
  const header = ["Model", "Condition", "Family", "Against", "Instructions", "Retained", "95% interval", "Lowest task"];
  return table(header, rows, 4);
}

/** A model that is missing from that table is named, or it would seem to lose nothing. */
function unpairedNote({ groups, retained }: Summary): string {
  const paired = new Set(retained.map(({ model }) => model));
  const unpaired = groups.filter(({ model, family }) => !paired.has(model) && !isSingleTurn(family));
  const names = [...new Set(unpaired.map(({ model }) => model ?? "–"))];
  if (paired.size === 0 || names.length === 0) return "";
  return printable(`No scored full or concat runs of the same instructions to set against: ${names.join(", ")}.`);
}
