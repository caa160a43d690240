import { isFailure, judgedKinds } from "../analysis/kinds/registry.ts";
import type { Finding, Occurrence } from "../transcript/finding.ts";
import type { Judgement } from "../transcript/judgement.ts";
import { type KindSet, kindSet, NO_KINDS, union, withKind } from "../transcript/kind-set.ts";
import type { Counted } from "./settings.ts";

/** What the figures need of a judge's verdict. */
export interface JudgeDigest extends Pick<Judgement, "score" | "turnsRead" | "cause"> {
  findings: Occurrence[];
}

export function judgeDigestOf(
  { score, turnsRead, cause }: Omit<JudgeDigest, "findings">,
  findings: Finding[],
): JudgeDigest {
  const own = findings.filter(({ source }) => source === "judge");
  return {
    score,
    turnsRead,
    ...(cause && { cause }),
    findings: own.map(({ kind, turn, step }) => ({ kind, turn, step })),
  };
}

export interface Findings {
  /** By turn. */
  applies: KindSet[];
  findings: Occurrence[];
}

/** A conversation's findings from the sources that count. One that no judge read is not checked, and not clean. */
export function countedFindings(
  detected: Findings,
  { judge, limitation }: { judge: JudgeDigest | null; limitation: string | null },
  counted: Counted,
): Findings {
  if (counted === "detectors" || (counted === "both" && !judge)) return detected;
  const applies = detected.applies.map((own, at) => {
    const kept = counted === "both" ? own : NO_KINDS;
    if (at >= (judge?.turnsRead ?? 0)) return kept;
    // The detectors know best where a kind applies, unless they could not read the conversation.
    const possible =
      limitation === null
        ? own.filter(isFailure)
        : judgedKinds().flatMap(({ id, firstTurn = 1 }) => (at + 1 >= firstTurn ? id : []));
    return union(kept, kindSet(possible));
  });
  const judged = judge?.findings.filter(({ turn }) => turn <= applies.length) ?? [];
  for (const { kind, turn } of judged) applies[turn - 1] = withKind(applies[turn - 1] ?? NO_KINDS, kind);
  return { applies, findings: counted === "both" ? [...detected.findings, ...judged] : judged };
}
