import { failureModes, idsOf } from "../../../src/analysis/kinds/registry.ts";
import { REACTIONS } from "../../../src/analysis/reactions/sign.ts";
import { Results } from "../../../src/analysis/results.ts";
import { groupBy } from "../data.ts";
import { install, type Weights } from "../fit-kinds.ts";
import { type Label, type Labelled, strengthOf } from "../labelled.ts";

export interface Outcome extends Labelled {
  findings: { kind: string; turn: number; confidence?: number }[];
}

/** `right` flags have a plain or arguable label of their kind at their turn. `found` are the plain labels flagged, in conversations drawn at random. */
export interface Tally {
  flags: number;
  right: number;
  plain: number;
  found: number;
}

export const GROUPS: Record<string, readonly string[]> = { modes: idsOf(failureModes()), reactions: REACTIONS };

/** Each source as analysed with the weights that were fitted without it. */
export function outcomesOf(labelled: Labelled[], folds: Map<string, Weights>): Outcome[] {
  const shipped = folds.get("");
  const outcomes = labelled.map((one) => {
    if (one.blind) return { ...one, findings: one.blind.map(([turn, kind]) => ({ turn, kind })) };
    install(folds.get(one.source) ?? shipped);
    const { findings } = new Results(one.conversation).fromText;
    return {
      ...one,
      findings: findings.map(({ kind, turn, detection: { confidence = 1 } }) => ({ kind, turn, confidence })),
    };
  });
  install(shipped);
  return outcomes;
}

export function tally(
  outcomes: { labels: Label[]; drawn?: true; findings: { kind: string; turn: number }[] }[],
  kinds: readonly string[],
): Tally {
  const sum = { flags: 0, right: 0, plain: 0, found: 0 };
  for (const { labels, drawn, findings } of outcomes) {
    const flags = new Map(findings.filter(({ kind }) => kinds.includes(kind)).map((one) => [one.kind + one.turn, one]));
    const strengths = [...flags.values()].map(({ kind, turn }) => strengthOf(labels, turn, kind));
    sum.flags += flags.size;
    sum.right += strengths.filter(Boolean).length;
    if (drawn) continue;
    sum.found += strengths.filter((strength) => strength === "plain").length;
    sum.plain += labels.filter(([, kind, strength]) => kinds.includes(kind) && strength === "plain").length;
  }
  return sum;
}

export const labelledKinds = (labelled: Labelled[]): string[] =>
  [...new Set(labelled.flatMap(({ labels }) => labels.map(([, kind]) => kind)))].sort();

const share = (part: number, whole: number): string =>
  `${part}/${whole}${whole ? ` ${Math.round((100 * part) / whole)}%` : ""}`;
const described = ({ flags, right, plain, found }: Tally): string =>
  `right ${share(right, flags)}, found ${share(found, plain)}`;

function measureKinds(outcomes: Outcome[]): void {
  const sources = [...groupBy(outcomes, ({ source }) => source)];
  const all = labelledKinds(outcomes);
  for (const [name, kinds] of [...Object.entries({ all, ...GROUPS }), ...all.map((kind) => [kind, [kind]] as const)]) {
    console.log(`  ${name}: ${described(tally(outcomes, kinds))}`);
    const each = sources
      .map(([source, own]) => ({ source, ...tally(own, kinds) }))
      .filter(({ flags, plain }) => flags + plain);
    console.log(
      `      ${each.map((one) => `${one.source} ${one.right}/${one.flags} (${one.found}/${one.plain})`).join(", ")}`,
    );
  }
}

export function measureChats(outcomes: Outcome[]): void {
  console.log("Labelled conversations, each source left out of the fitting");
  measureKinds(outcomes.filter(({ blind }) => !blind));
  console.log("The blind sample, drawn for having a flag, so that only `right` counts");
  measureKinds(outcomes.filter(({ blind }) => blind));
  const twice = outcomes.flatMap(({ labels, second }) =>
    second ? { labels, findings: second.map(([turn, kind]) => ({ turn, kind })), second } : [],
  );
  console.log(`A second labeller, scored as a detector, on ${twice.length} chats`);
  for (const [name, kinds] of [...Object.entries(GROUPS), ["all", labelledKinds(outcomes)] as const])
    console.log(`  ${name}: ${described(tally(twice, kinds))}`);
  console.log("Calibration: flags right, by confidence");
  for (const low of [0.5, 0.6, 0.7, 0.8, 0.9]) {
    const within = ({ confidence = 0 }: Outcome["findings"][number]): boolean =>
      confidence >= low && (low === 0.9 || confidence < low + 0.0999);
    const band = outcomes.map(({ labels, findings }) => ({ labels, findings: findings.filter(within) }));
    const { right, flags } = tally(band, labelledKinds(outcomes));
    console.log(`  from ${low}: ${share(right, flags)}`);
  }
}
