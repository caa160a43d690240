import type { Analysis } from "../transcript/analysis.ts";
import { type Conversation, hasLog, type SimulatorLog } from "../transcript/conversation.ts";
import { type Finding, MODES } from "../transcript/finding.ts";
import { splitTurns } from "../transcript/turns.ts";
import { annotate } from "./annotate.ts";
import { contextOf, withLoggedTypes } from "./context.ts";
import type { Context } from "./modes/detector.ts";
import { riskOf } from "./risk/risk.ts";
import { signalsOf } from "./risk/signals.ts";
import { DEFAULT_THRESHOLDS, type Thresholds } from "./thresholds.ts";

export interface Analyses {
  /** From the simulator's log where there is one, else from text. */
  shown: Analysis;
  /** From text alone. The same object as `shown` where there is no log and no finding came with the record. */
  fromText: Analysis;
}

const UNREADABLE =
  "This conversation is not in English or Spanish, so its text was not checked for failure modes, and its response types are a rough guess.";

export function analyse(conversation: Conversation, thresholds: Thresholds = DEFAULT_THRESHOLDS): Analyses {
  const { turns } = splitTurns(conversation.messages);
  const context = contextOf(turns, conversation.task, thresholds);
  const annotated = annotate(context, null);
  const fromText: Analysis = {
    turns: annotated,
    risk: riskOf(signalsOf(context.turns, annotated)),
    ledger: context.ledger.entries,
    toolErrors: context.failures.map(({ call: { turn, step, call }, outcome }) => ({
      turn,
      step,
      tool: call.name,
      outcome,
    })),
    limitation: context.readable ? null : UNREADABLE,
  };
  const shown = hasLog(conversation)
    ? withLog(
        fromText,
        context,
        turns.map((turn) => turn.log),
      )
    : fromText;
  return { shown: withFindings(shown, conversation.externalFindings), fromText };
}

function withLog(fromText: Analysis, textContext: Context, logs: SimulatorLog[]): Analysis {
  const context = withLoggedTypes(textContext, logs);
  return { ...fromText, turns: annotate(context, logs), ledger: context.ledger.entries };
}

function withFindings(analysis: Analysis, findings: Finding[]): Analysis {
  if (findings.length === 0) return analysis;
  const turns = [...analysis.turns];
  for (const finding of findings) {
    const turn = turns[finding.turn - 1];
    if (!turn) continue;
    const applies = MODES.filter((mode) => mode === finding.mode || turn.applies.includes(mode));
    turns[finding.turn - 1] = { ...turn, applies, findings: [...turn.findings, finding] };
  }
  return { ...analysis, turns };
}
