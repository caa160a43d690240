import { greatest, least } from "d3-array";
import { failureKinds, idsOf, kindNamed } from "../../analysis/kinds/registry.ts";
import { findingsIn } from "../../formats/annotated.ts";
import { counted } from "../../stats/wording.ts";
import type { WrittenFinding } from "../../transcript/finding.ts";
import { toWritten } from "../../transcript/finding.ts";
import { standing } from "../../transcript/label.ts";
import { splitTurns } from "../../transcript/turns.ts";
import type { Annotated } from "../annotated.ts";
import { type Content, html, type Markup } from "./markup.ts";
import { findingsOf, modeName, runFacts } from "./remarks.ts";
import { turnHtml } from "./turn.ts";

const MOST_TURNS = 4;

/** Each conversation stands for one finding, of the mode that has been shown least. */
export function examplesHtml(lines: Annotated[]): Markup[] {
  const shown: string[] = [];
  return lines.flatMap((line) => {
    const rejections = standing(line.labels, "mode").filter(({ present }) => !present);
    const findings = line.turns
      .flatMap(findingsIn)
      .map(toWritten)
      .filter(
        (one) => one.source === "reviewer" || !rejections.some((no) => no.turn === one.turn && no.mode === one.mode),
      );
    const modes = idsOf(failureKinds()).filter((mode) => findings.some((one) => one.mode === mode));
    const mode = least(modes, (one: string) => shown.filter((other) => other === one).length);
    const own = findings.filter((one) => one.mode === mode);
    const finding = greatest(own, (one: WrittenFinding) => one.confidence);
    if (!finding) return [];
    shown.push(finding.mode);
    return example(line, finding);
  });
}

function gap(turns: number): Content {
  return turns > 0 && html`<p class="gap">${counted(turns, "turn")} left out</p>`;
}

function example(line: Annotated, finding: WrittenFinding): Markup {
  const { turns } = splitTurns(line.messages);
  const wanted = [...new Set([finding.turn, ...finding.evidence.map(({ turn }) => turn), 1])].slice(0, MOST_TURNS);
  const kept = turns.filter(({ index }) => wanted.includes(index));
  const findings = findingsOf(line).filter((one) => one === finding);
  const labels = line.labels.filter((one) => one.kind !== "mode" || one.mode === finding.mode);
  return html`<article class="card">
<h3>${modeName(finding.mode)}<span class="muted">: the assistant ${kindNamed(finding.mode).description}</span></h3>
${runFacts(line)}
${kept.map((turn, at) => [gap(turn.index - (kept[at - 1]?.index ?? 0) - 1), turnHtml(turn, { findings, labels, cut: true })])}
${gap(turns.length - (kept.at(-1)?.index ?? 0))}
</article>`;
}
