import { isFailure, isRegistered } from "../analysis/kinds/registry.ts";
import type { Occurrence } from "../transcript/finding.ts";
import { NO_KINDS, withKind } from "../transcript/kind-set.ts";
import { type Label, standing } from "../transcript/label.ts";
import { groupBy } from "./grouping.ts";
import type { Findings } from "./judged.ts";
import type { Reviews } from "./settings.ts";

/** The majority of some yes-or-no votes. A tie, like no vote, decides nothing. */
function majority(votes: (boolean | null)[]): boolean | null {
  const lead = votes.reduce((sum, vote) => sum + (vote ? 1 : -1), 0);
  return lead === 0 ? null : lead > 0;
}

interface Ruling {
  kind: string;
  turn: number;
  /** Without one it holds for the whole turn. */
  step?: number;
  present: boolean;
}

/** What the reviewers, by majority, say of each kind at each place. A turn's ruling comes before those of its steps. */
export function rulingsOf(labels: Label[]): Ruling[] {
  if (labels.length === 0) return [];
  const places = groupBy(standing(labels, "mode"), ({ turn, mode, step }) => `${turn} ${mode} ${step}`);
  return [...places.values()]
    .flatMap((votes) => {
      const [{ mode: kind, turn, step }] = votes;
      const present = majority(votes.map((vote) => vote.present));
      return present === null ? [] : { kind, turn, step, present };
    })
    .sort((a, b) => (a.step ?? 0) - (b.step ?? 0));
}

export function isAbout({ kind, turn, step }: Omit<Ruling, "present">, finding: Occurrence): boolean {
  return kind === finding.kind && turn === finding.turn && (step === undefined || step === finding.step);
}

export function verdictOf(labels: Label[]): number | null {
  if (labels.length === 0) return null;
  const passed = majority(standing(labels, "verdict").map((label) => label.passed));
  return passed === null ? null : Number(passed);
}

export function tagsIn(rows: { labels: Label[] }[]): string[] {
  return [...new Set(rows.flatMap(({ labels }) => standing(labels, "tag").map(({ tag }) => tag)))];
}

const MOST_ASKED = 3;

/** The findings that the queue asks about: the first few of each kind, since a loop repeats one fault many times. */
export function toRuleOn(findings: Occurrence[]): Occurrence[] {
  const failures = findings.filter(({ kind }) => isFailure(kind)).sort((a, b) => a.turn - b.turn || a.step - b.step);
  return [...groupBy(failures, ({ kind }) => kind).values()].flatMap((own) => own.slice(0, MOST_ASKED));
}

/** It has a verdict or a cause, or some ruling and no finding of the queue left without one. */
export function isReviewed(
  row: { labels: Label[]; detected: Occurrence[]; waiting: boolean },
  labels = row.labels,
): boolean {
  if (labels.length === 0) return false;
  const ruled = standing(labels, "mode");
  const isOpen = (finding: Occurrence): boolean =>
    !ruled.some(({ mode, turn, step }) => isAbout({ kind: mode, turn, step }, finding));
  const isDecided = standing(labels, "verdict").length + standing(labels, "cause").length > 0;
  return isDecided || (ruled.length > 0 && !row.waiting && !toRuleOn(row.detected).some(isOpen));
}

/** `both`: the reviewers' word stands wherever they gave one. `reviewed`: what they did not rule on is unchecked, not clean. */
export function reviewedFindings(found: Findings, labels: Label[], reviews: Reviews): Findings {
  // The rulings on a deleted check are kept, and count again if it comes back.
  const counts = ({ kind, turn }: Ruling): boolean => turn <= found.applies.length && isRegistered(kind);
  const rulings = reviews === "detected" ? [] : rulingsOf(labels).filter(counts);
  if (rulings.length === 0 && reviews !== "reviewed") return found;
  const applies = found.applies.map((kinds) => (reviews === "both" ? kinds : NO_KINDS));
  let findings = reviews === "both" ? found.findings : [];
  for (const ruling of rulings) {
    const { kind, turn, step = 1, present } = ruling;
    // Calling a turn clean does not make a kind possible there.
    if (present || found.applies[turn - 1]?.includes(kind)) {
      applies[turn - 1] = withKind(applies[turn - 1] ?? NO_KINDS, kind);
    }
    findings = findings.filter((one) => !isAbout(ruling, one));
    const confirmed = found.findings.filter((one) => isAbout(ruling, one));
    if (present) findings.push(...(confirmed.length > 0 ? confirmed : [{ kind, turn, step }]));
  }
  return { applies, findings };
}
