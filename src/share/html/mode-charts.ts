import { kindNamed } from "../../analysis/kinds/registry.ts";
import { UNCERTAIN_BELOW } from "../../stats/heatmap.ts";
import { count, counted, interval, percent, points } from "../../stats/wording.ts";
import { along, bar, barRow, footnote, missing, section, track } from "./drawing.ts";
import { html, type Markup } from "./markup.ts";
import { modeName } from "./remarks.ts";
import type { ReportData } from "./report-schema.ts";

function cell([flagged, of]: [number, number]): Markup {
  if (of === 0) return html`<td class="muted">–</td>`;
  const tint = along(0.6 * Math.sqrt(flagged / of));
  return html`<td class="${of < UNCERTAIN_BELOW ? "uncertain" : "heat"}" style="--tint: ${tint}"><b>${percent(flagged / of)}</b><small>of ${count(of)}</small></td>`;
}

export function heatmapChart({ turnColumns, modes }: ReportData): Markup {
  const title = "Where in a conversation it goes wrong";
  if (!modes.some(({ turns }) => turns.some(([, of]) => of > 0))) {
    return missing(title, "No turn could be checked for a failure mode.");
  }
  return section(title, "Each cell is the share of turns with a finding, among those where that failure could occur.", [
    html`<div class="scroll" tabindex="0"><table class="grid">
<thead><tr><th scope="col">Turn</th>${turnColumns.map((column) => html`<th scope="col">${column}</th>`)}</tr></thead>
<tbody>${modes.map(({ mode, turns }) => html`<tr class="${mode}"><th scope="row">${modeName(mode)}</th>${turns.map(cell)}</tr>`)}</tbody>
</table></div>`,
    footnote(`Dashed: fewer than ${UNCERTAIN_BELOW} turns, so uncertain.`, "A dash: it could not occur there."),
  ]);
}

function costText(cost: ReportData["modes"][number]["cost"]): Markup {
  if (!cost) return html`<small>Cost unknown: it needs comparable scored conversations with and without it.</small>`;
  const { value, low, high } = cost.difference;
  const unsure = low === null || high === null;
  return html`${unsure ? "Too few to tell its cost" : html`<b>${points(value)} points of accuracy</b>`}
<small>${percent(cost.with)} with it (n = ${count(cost.nWith)}), ${percent(cost.without)} without (n = ${count(cost.nWithout)})</small>
${!unsure && html`<small>95% interval: ${interval(cost.difference, points)}${low <= 0 && high >= 0 && ", so it could be chance"}</small>`}`;
}

export function modeChart({ modes }: ReportData): Markup {
  const rows = modes.map(({ mode, conversations: [flagged, of], cost }) =>
    barRow(
      html`<b>${modeName(mode)}</b><small>The assistant ${kindNamed(mode).description}.</small>`,
      of === 0
        ? html`<small>It could not occur, or be checked, in any of these conversations.</small>`
        : html`${track(bar(0, flagged / of))}<b>${percent(flagged / of)}</b> <span class="muted">(${count(flagged)} of ${counted(of, "conversation")})</span>`,
      of > 0 && costText(cost),
      mode,
    ),
  );
  return section(
    "How often each failure occurs, and what it costs",
    "The share of conversations with each failure, among those where it could occur, and how their accuracy differs.",
    [
      html`<div>${rows}</div>`,
      footnote(
        modes.some(({ cost }) => cost) &&
          "A cost is an association, not proof of a cause. It compares runs of one model, task and condition, using only findings from the text, so its counts can differ from the share.",
      ),
    ],
  );
}
