import { failureKinds, idsOf, isFailure, kindNamed } from "../../analysis/kinds/registry.ts";
import { findingsIn } from "../../formats/annotated.ts";
import { percent } from "../../stats/wording.ts";
import type { Source, WrittenFinding } from "../../transcript/finding.ts";
import { toWritten } from "../../transcript/finding.ts";
import { isFromLabel, type Label, standing } from "../../transcript/label.ts";
import type { Annotated } from "../annotated.ts";
import { type Content, html, type Markup } from "./markup.ts";

const SOURCE_NAMES: Record<Source, string> = {
  log: "from the simulator's log",
  text: "detected in the text",
  judge: "found by a model judge",
  reviewer: "marked by a reviewer",
};

/** Without the ones that only repeat a label. */
export function findingsOf({ turns }: Annotated): WrittenFinding[] {
  return turns
    .flatMap(findingsIn)
    .filter((finding) => isFailure(finding.kind) && !isFromLabel(finding))
    .map(toWritten);
}

export function modeName(mode: string): Markup {
  return html`<span class="dot ${mode}"></span>${kindNamed(mode).title}`;
}

function nameOf({ reviewer }: Label): string {
  return reviewer || "an unnamed reviewer";
}

/** What the detectors, the judge and the reviewers say of one turn. */
export function turnRemarks(turn: number, findings: WrittenFinding[], labels: Label[]): Content {
  const modes = idsOf(failureKinds()).map((mode) => {
    const found = findings.filter((one) => one.turn === turn && one.mode === mode);
    const votes = standing(labels, "mode").filter((one) => one.turn === turn && one.mode === mode);
    if (found.length + votes.length === 0) return null;
    const [yes, no] = found.length > 0 ? ["Confirmed", "Rejected"] : ["Added", "Ruled out"];
    const chips = votes.map((vote) => html` <span class="chip">${vote.present ? yes : no} by ${nameOf(vote)}</span>`);
    const reasons = found.map(({ reason, source }) => html`<p>${reason} <small>(${SOURCE_NAMES[source]})</small></p>`);
    return html`<div class="finding ${mode}"><strong>${kindNamed(mode).title}</strong>${chips}${reasons}</div>`;
  });
  const notes = standing(labels, "note")
    .filter((note) => note.turn === turn)
    .sort((a, b) => a.at - b.at)
    .map(
      (note) => html`<div class="note"><strong>Note by ${nameOf(note)}</strong>
${note.redacted && html`<small>(redacted)</small>`}
${note.quote && html`<blockquote class="text">${note.quote}</blockquote>`}<p class="text">${note.text}</p></div>`,
    );
  return [modes, notes];
}

function scoreChip({ score, judgement }: Annotated): Content {
  const shown = score ?? judgement?.score ?? null;
  if (shown === null) return null;
  const [tone, text] =
    shown === 1 ? ["good", "Passed"] : shown === 0 ? ["bad", "Failed"] : ["", `Score ${percent(shown)}`];
  return html`<span class="chip ${tone}">${text}${score === null && ", says a model judge"}</span> `;
}

/** What ran, how it went, and the reviewers' verdicts and tags. */
export function runFacts(line: Annotated): Markup {
  const verdicts = standing(line.labels, "verdict").map(
    (one) =>
      html`<span class="chip ${one.passed ? "good" : "bad"}">Verdict of ${nameOf(one)}: ${one.passed ? "pass" : "fail"}</span> `,
  );
  const tags = standing(line.labels, "tag").map(
    (one) => html`<span class="chip">${one.tag} <small>tagged by ${nameOf(one)}</small></span> `,
  );
  const names = [line.model, line.task, line.condition, line.taskId !== null && `task ${line.taskId}`, `id ${line.id}`]
    .filter(Boolean)
    .join(" · ");
  return html`<p>${line.synthetic && html`<span class="chip">Synthetic</span> `}${scoreChip(line)}${verdicts}${tags}<small>${names}</small></p>`;
}
