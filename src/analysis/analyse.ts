import type { Analysis, TurnAnalysis } from "../transcript/analysis.ts";
import type { Conversation } from "../transcript/conversation.ts";
import type { Finding } from "../transcript/finding.ts";
import { kindsOf, NO_KINDS, union, withKind } from "../transcript/kind-set.ts";
import { allKinds, kindNamed } from "./kinds/registry.ts";
import { chatRisk, problemRisk, troublesIn } from "./reactions/trouble.ts";
import { extractAnswer } from "./response/extract.ts";
import { Results } from "./results.ts";
import { agentRisk, isAgentRun } from "./risk/agent.ts";
import { languageName } from "./text/language.ts";
import type { Thresholds } from "./thresholds.ts";

/** What is not looked for in a language whose phrases the detectors do not know. */
export function uncheckedKinds(): string {
  return allKinds()
    .filter(({ needsLanguage }) => needsLanguage)
    .map(
      ({ title, inAnyLanguage }) => title.toLowerCase() + (inAnyLanguage ? ` (except in ${inAnyLanguage.reads})` : ""),
    )
    .join(", ");
}

export function limitationOf({ index: { language } }: Results): string | null {
  if (language === null) return null;
  return `This conversation is in ${languageName(language)}, not in English or Spanish, so its response types are a rough guess, and its text was not checked for: ${uncheckedKinds()}.`;
}

export function riskIn({ fromText }: Results, found = kindsOf(fromText.findings)): number {
  const { index } = fromText;
  if (isAgentRun(index)) return agentRisk(index, found);
  const modes = found.filter((id) => kindNamed(id).group === "modes");
  return index.wanted.oneProblem ? problemRisk(index.turns, modes) : chatRisk(troublesIn(index), modes);
}

/** On an attempt: the extracted answer, else the whole reply. */
export function answerAt({ shown, logs }: Results, at: number): string | null {
  const turn = shown.index.turns[at];
  return turn?.attempt ? logs?.[at]?.answer || extractAnswer(turn) : null;
}

export function analyse(conversation: Conversation, thresholds?: Thresholds): Analysis {
  return explained(new Results(conversation, thresholds));
}

const rounded = (chance: number | null): number | null => chance && Math.round(1000 * chance) / 1000;

/** The results with every reason and quote written out, and with the findings that came with the record. */
export function explained(results: Results): Analysis {
  const { index, applies, findings, notes } = results.shown;
  const troubles = troublesIn(index);
  const { externalFindings, checkFindings } = results.conversation;
  const turns = index.turns.map(
    (turn, at): TurnAnalysis => ({
      index: turn.index,
      responseType: index.types[at] ?? "missing",
      answer: answerAt(results, at),
      topic: turn.request.topic,
      trouble: rounded(troubles[at] ?? null),
      applies: union(applies[at] ?? NO_KINDS, checkFindings?.applies ?? NO_KINDS),
      findings: [],
      notes: [],
    }),
  );
  const add = (finding: Finding): void => {
    const turn = turns[finding.turn - 1];
    if (!turn) return;
    turn.applies = withKind(turn.applies, finding.kind);
    turn.findings.push(finding);
  };
  for (const { kind, source, turn, step, detection } of findings) {
    add({ kind, source, turn, step, confidence: detection.confidence ?? 1, ...detection.explain() });
  }
  for (const finding of [...externalFindings, ...(checkFindings?.findings ?? [])]) add(finding);
  // Two rules can trace the same error. A step shows one note of each kind.
  const noted = new Set<string>();
  for (const { turn, note: kind, step, explain } of notes) {
    const place = `${turn} ${step} ${kind}`;
    if (kind && !noted.has(place)) turns[turn - 1]?.notes.push({ kind, step, ...explain() });
    noted.add(place);
  }
  const dropsSomething = (turn: number): boolean =>
    turns[turn - 1]?.findings.some(({ kind }) => /neglect|dropped/.test(kind) && kindNamed(kind).group !== "checks") ??
    false;
  return {
    turns,
    risk: riskIn(results),
    // The ledger holds every suspicion, and only those that became findings are shown as dropped.
    ledger: index.requirements.map((entry) => ({ ...entry, droppedAt: entry.droppedAt.filter(dropsSomething) })),
    toolErrors: index.failures.map(({ call: { turn, step, name }, outcome }) => ({
      turn,
      step,
      tool: name,
      outcome,
    })),
    limitation: limitationOf(results),
  };
}
