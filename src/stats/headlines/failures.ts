import { greatest, least } from "d3-array";
import { uncheckedKinds } from "../../analysis/analyse.ts";
import { faultIds, kindNamed } from "../../analysis/kinds/registry.ts";
import { languageName } from "../../analysis/text/language.ts";
import { hasBrokenTool } from "../../query/broken-tools.ts";
import { byName, MISSING, reader } from "../../query/fields.ts";
import { applyFilter, type Filter } from "../../query/filter.ts";
import { countBy, countOf, groupBy } from "../../query/grouping.ts";
import { isFullyChecked } from "../../query/rows.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import { NONE_BROKEN } from "../causes/wording.ts";
import { describeShare, type KindFigures } from "../costs.ts";
import { heatmap } from "../heatmap.ts";
import { type Estimate, wilson } from "../intervals.ts";
import { count, counted, interval, listed, percent, points } from "../wording.ts";

import { ENOUGH, type Headline } from "./headline.ts";

export function commonest(rows: TableRow[], kinds: KindFigures[]): Headline | null {
  const top = greatest(kinds, ({ share }) => share.flagged);
  if (!top) return null;
  if (!top.share.rate || top.share.flagged === 0) {
    const checked = countOf(rows, isFullyChecked);
    const detail = `${count(checked)} of ${counted(rows.length, "conversation")} could be fully checked by the detectors or the judge whose findings are counted.`;
    return {
      topic: "coverage",
      claim: checked > 0 ? "No failure mode was found." : "Nothing could be checked for failure modes.",
      detail,
      pick: {},
    };
  }
  const { kind, share } = top;
  const { axis, kinds: rates } = heatmap(rows, null);
  const cells = rates.find((one) => one.kind === kind)?.cells ?? [];
  // The shared bins are left out: a few very long conversations can fill one.
  const sure = cells.filter((cell) => !cell.uncertain && /^\d+$/.test(cell.column));
  const peak = greatest(sure, (cell) => cell.rate?.low ?? 0);
  const where = peak && peak.flagged >= ENOUGH ? ` It is most frequent at ${axis} ${peak.column}.` : "";
  return {
    topic: kind,
    claim: describeShare(kind, share, rows.length),
    detail: `${kindNamed(kind).title} is the failure found most.${where}`,
    pick: { mode: [kind] },
  };
}

export function costliest(kinds: KindFigures[]): Headline | null {
  const clear = kinds.flatMap(({ kind, cost }) =>
    cost && cost.with.conversations >= ENOUGH && (cost.difference.high ?? 0) < 0 ? { kind, cost } : [],
  );
  const top = least(clear, ({ cost }) => cost.difference.value);
  if (!top) return null;
  const { kind, cost } = top;
  return {
    topic: kind,
    claim: `Accuracy is ${counted(Math.round(-100 * cost.difference.value), "point")} lower when the assistant ${kindNamed(kind).description}.`,
    detail: `${percent(cost.with.accuracy)} in ${counted(cost.with.conversations, "conversation")} whose text alone shows it, against ${percent(cost.without.accuracy)} in ${count(cost.without.conversations)} comparable ones (95% interval: ${interval(cost.difference, points)} points). This is an association, not proof of a cause.`,
    pick: cost.with.pick,
  };
}

export function toolFailures(rows: TableRow[]): Headline | null {
  const failed = rows.filter(({ columns, at }) => columns.toolErrors.size(at) > 0);
  const having = (outcome: TableRow["toolErrors"][number]): number =>
    countOf(failed, (row) => row.toolErrors.includes(outcome));
  const failing = failed.length;
  if (failing === 0) return null;
  const calling = countOf(rows, (row) => row.toolCalls > 0);
  const silent = having("silent");
  const outcomes = [
    [having("recovered"), "made good"],
    [having("unrecovered"), "left unresolved"],
    [silent, "passed off as a success"],
  ].flatMap(([number, name]) => (number ? `${name} in ${count(Number(number))}` : []));
  const broken = countOf(failed, hasBrokenTool);
  const whose = broken > 0 ? `A tool itself failed in ${count(broken)}.` : NONE_BROKEN;
  return {
    topic: "tools",
    claim:
      silent > 0
        ? `In ${counted(silent, "conversation")} a tool call fails and the assistant reports success.`
        : `A tool call fails in ${percent(failing / calling)} of the conversations that use tools.`,
    detail: `Of ${counted(calling, "conversation")} with tools, ${count(failing)} had failed calls. One or more were ${outcomes.join(", ")}${outcomes.length > 1 ? " (a conversation can count twice)" : ""}. ${whose}`,
    pick: { toolError: silent > 0 ? ["silent"] : ["unrecovered", "recovered"] },
  };
}

/** The values of a field with the most and the fewest multi-turn conversations flagged, where the two clearly differ. */
function extremes(
  rows: TableRow[],
  field: string,
): Record<"worst" | "best", { name: string; rows: TableRow[]; rate: Estimate }> | null {
  const all = [...groupBy(rows, reader(field))]
    .filter(([name, own]) => name !== MISSING && own.length >= ENOUGH)
    .map(([name, own]) => ({
      name,
      rows: own,
      rate: wilson(
        countOf(own, (row) => row.flagged),
        own.length,
      ),
    }));
  const worst = greatest(all, ({ rate }) => rate.low ?? 0);
  const best = least(all, ({ rate }) => rate.high ?? 1);
  return worst && best && (worst.rate.low ?? 0) > (best.rate.high ?? 1) ? { worst, best } : null;
}

/** The model that is flagged most, and its worst task. Where the models do not differ, the worst task of all. */
export function mostFlagged(rows: TableRow[]): Headline | null {
  const checked = rows.filter((row) => row.turnCount > 1 && isFullyChecked(row));
  const models = extremes(checked, "model");
  const tasks = extremes(models?.worst.rows ?? checked, "task");
  const found = models ?? tasks;
  if (!found) return null;
  const { worst, best } = found;
  const task = models && tasks ? ` Its worst task is ${tasks.worst.name} (${percent(tasks.worst.rate.value)}).` : "";
  return {
    topic: "model",
    claim: `${models ? "" : "The task "}${worst.name} is flagged most: ${percent(worst.rate.value)} of its multi-turn conversations have a finding.`,
    detail: `That is over ${counted(worst.rows.length, "conversation")}, against ${percent(best.rate.value)} of ${count(best.rows.length)} for ${best.name}.${task} Filter by task and condition to compare like with like.`,
    pick: { [models ? "model" : "task"]: [worst.name], mode: faultIds(), multiTurn: ["yes"] },
  };
}

/** A clean heatmap over failing runs must not read as good news. */
export function unexplained(rows: TableRow[]): Headline | null {
  const failed = rows.filter((row) => row.score === 0 && row.checked);
  const clean = countOf(failed, (row) => !row.flagged);
  if (clean < ENOUGH || clean * 2 < failed.length) return null;
  return {
    topic: "coverage",
    claim: `${count(clean)} of the ${counted(failed.length, "failed conversation")} have no finding.`,
    detail:
      "They went wrong in other ways, such as a broken policy or a wrong fact, or in ways that the detectors cannot see. Read them worst first, or ask a model judge.",
    pick: { outcome: ["failed"], clean: ["yes"] },
  };
}

const LIMITED: Filter = { limited: ["yes"] };

export function coverage(rows: TableRow[]): Headline | null {
  const limited = applyFilter(rows, LIMITED);
  if (limited.length === 0) return null;
  const languages = [...countBy(limited, ({ language }) => language ?? "und")]
    .sort((a, b) => b[1] - a[1] || byName(a[0], b[0]))
    .map(([code, size]) => `${languageName(code)} (${count(size)})`);
  return {
    topic: "coverage",
    claim: `${counted(limited.length, "conversation")} could not be fully checked.`,
    detail: `The detectors know English and Spanish. Text in ${listed(languages)} was not checked for: ${uncheckedKinds()}.`,
    pick: LIMITED,
  };
}

export function copies(rows: TableRow[]): Headline | null {
  const number = countOf(rows, (row) => row.isCopy);
  if (number === 0) return null;
  return {
    topic: "coverage",
    claim: `${counted(number, "conversation")} also ${number === 1 ? "stands" : "stand"} in another file.`,
    detail:
      "Each counts as a run of its own. If one file is a copy or an export of the other, remove it, or the figures count the same runs twice.",
    pick: { copy: ["yes"] },
  };
}
