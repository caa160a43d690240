import { intersection, rollup, sum } from "d3-array";
import type { Row } from "../../query/rows.ts";
import { count, counted, listed } from "../wording.ts";
import { successMayHaveMoved } from "./alone.ts";
import { bothSides, type Design, pairsIn } from "./design.ts";
import type { Share, Sides } from "./result.ts";
import { signalNamed } from "./signals.ts";
import type { Figures } from "./verdict.ts";
import { namesOn, pValue } from "./wording.ts";

function pairing({ paired, cohorts, sharedInstructions }: Figures, rows: Sides<Row[]>, design: Design): string {
  const shared = counted(sharedInstructions, "instruction");
  if (!paired) {
    const ids = bothSides(rows, (side) => side.flatMap(({ taskId }) => taskId ?? []));
    const elsewhere = intersection(ids.baseline, ids.candidate).size > 0;
    const none = elsewhere ? "task ids only across different tasks or conditions" : "no task ids";
    const reason = sharedInstructions > 0 ? `only ${shared}, under half of the smaller` : none;
    return `Unpaired: the cohorts share ${reason}, so a difference may come from what was asked.`;
  }
  const { condition } = design.matching;
  const conditions = condition ? new Set(design.baseline.map(([{ row }]) => condition(row))).size : 1;
  const within = conditions > 1 ? `, counted and paired within each of ${count(conditions)} conditions` : "";
  const renamed = new Set(
    pairsIn(design).flatMap((pair) => {
      const { baseline, candidate } = bothSides(pair, ([{ row }]) => row.task);
      return baseline && candidate && baseline !== candidate ? `${baseline} with ${candidate}` : [];
    }),
  );
  const byId = renamed.size > 0 ? ` Matched by task id: ${listed([...renamed])}.` : "";
  const left = bothSides(cohorts, ({ conversations, compared }) => conversations - compared);
  const leftOut = ` Left out, as the other side did not run them: ${counted(left.baseline, "conversation")} of the baseline and ${count(left.candidate)} of the candidate.`;
  return `Paired on ${shared}${within}.${byId}${left.baseline + left.candidate > 0 ? leftOut : ""}`;
}

function successAlone({ signals, tests }: Figures): string | null {
  const success = signals.find(({ name }) => name === "success");
  if (!success || !successMayHaveMoved(success)) return null;
  return `The move in success is significant when tested alone (p ${pValue(success.uncorrectedP)}), and not among ${counted(tests, "test")}.`;
}

function unscored({ cohorts: { baseline, candidate } }: Figures): string | null {
  const isPartial = baseline.unscored < baseline.compared && candidate.unscored < candidate.compared;
  if (!isPartial || baseline.unscored + candidate.unscored === 0) return null;
  return `Unscored, so left out of success: ${counted(baseline.unscored, "conversation")} of the baseline and ${count(candidate.unscored)} of the candidate.`;
}

export function unmatchedConditions({ cohorts }: Pick<Figures, "cohorts">): string | null {
  const clauses = Object.entries(cohorts).flatMap(([side, { unmatched }]) =>
    unmatched.length > 0 ? `only the ${side} has ${listed(unmatched)}` : [],
  );
  return clauses.length > 0 ? `The conditions differ: ${clauses.join("; ")}.` : null;
}

function overlap({ sharedConversations }: Figures): string | null {
  if (sharedConversations === 0) return null;
  return `The cohorts have ${counted(sharedConversations, "conversation")} in common, counted on both sides, which makes any difference look smaller.`;
}

function synthetic({ cohorts }: Figures): string | null {
  const scripted = cohorts.baseline.synthetic + cohorts.candidate.synthetic;
  return scripted > 0
    ? `Synthetic runs: ${count(scripted)}. Made by a script, they say nothing about real models.`
    : null;
}

function oneSided({ signals }: Figures): string | null {
  const names = signals.filter(({ baseline, candidate }) => (baseline === null) !== (candidate === null));
  const labels = names.map(({ name }) => signalNamed(name).label.toLowerCase());
  return labels.length > 0 ? `Known on one side only, so not compared: ${listed(labels)}.` : null;
}

function newcomers(what: string, shares: Share[]): string | null {
  const fresh = shares.filter(({ baseline }) => baseline === 0);
  if (fresh.length === 0 || fresh.length === shares.length) return null;
  return `Only the candidate has the ${what} ${namesOn(fresh, "candidate")}.`;
}

/** Where the sides have no condition in common, nothing says which of several stands against which. */
export function pooledConditions(design: Design): string | null {
  const side = (["baseline", "candidate"] as const).find((name) =>
    design[name].some((runs) => runs.some(({ row }) => row.condition !== runs[0].row.condition)),
  );
  return side ? `The ${side} pools conditions that the other side lacks. Filter it to one.` : null;
}

function waiting({ baseline, candidate }: Sides<Row[]>): string | null {
  const unread = sum([baseline, candidate], (rows) => sum(rows, (row) => Number(row.waiting)));
  return unread > 0 ? `Not yet analysed, so missing from some signals: ${counted(unread, "conversation")}.` : null;
}

function taskMix(rows: Sides<Row[]>): string | null {
  const shares = bothSides(rows, (side) =>
    rollup(
      side,
      ({ length }) => length / side.length,
      ({ task }) => task,
    ),
  );
  const common = sum(shares.baseline, ([task, share]) => Math.min(share, shares.candidate.get(task) ?? 0));
  return common > 0.75 || shares.baseline.size * shares.candidate.size === 0
    ? null
    : "The cohorts hold different kinds of task, or hold them in different shares.";
}

export function notesOn(figures: Figures, rows: Sides<Row[]>, design: Design): string[] {
  return [
    successAlone(figures),
    pairing(figures, rows, design),
    figures.paired ? null : taskMix(rows),
    unscored(figures),
    unmatchedConditions(figures),
    overlap(figures),
    pooledConditions(design),
    oneSided(figures),
    figures.models.changed ? null : newcomers("model", figures.models.shares),
    newcomers("fingerprint", figures.fingerprints),
    waiting(rows),
    synthetic(figures),
  ].filter((note) => note !== null);
}
