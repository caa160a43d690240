import { z } from "zod";
import { failureKinds, idsOf, kindNamed } from "../../analysis/kinds/registry.ts";
import type { Evidence, WrittenFinding } from "../../transcript/finding.ts";
import type { Turn } from "../../transcript/turns.ts";

const MAX_REASON = 300;
const fraction = z.number().min(0).max(1);

/** Spelled out, because llama.cpp enforces a list of values but no bounds on a fraction. */
const tenths = z.literal([0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]);

/** The schema that the server is asked to hold the reply to. */
export function wantedReply(scored: boolean): z.ZodType {
  const finding = z.object({
    evidence: z.array(z.object({ turn: z.int().min(1).max(9999), quote: z.string().max(200) })).max(3),
    reason: z.string().max(MAX_REASON),
    mode: z.enum(idsOf(failureKinds())),
    turn: z.int().min(1).max(9999),
    step: z.int().min(1).max(9999),
    confidence: tenths,
  });
  const findings = z.array(finding).max(12);
  return scored
    ? z.object({ findings, scoreReason: z.string().max(MAX_REASON), score: tenths })
    : z.object({ findings });
}

const claim = z.object({
  evidence: z.array(z.object({ turn: z.coerce.number().catch(0), quote: z.string() })),
  reason: z.string(),
  mode: z.string().refine((id) => idsOf(failureKinds()).includes(id), "is no kind that was asked about"),
  turn: z.coerce.number(),
  step: z.coerce.number().catch(1),
  confidence: fraction.catch(0.5),
});

export interface Reply {
  findings: z.infer<typeof claim>[];
  score?: number;
  scoreReason?: string;
}

/** A score that is missing or out of range makes the reply malformed. It is never read as 0. */
export function acceptedReply(scored: boolean): z.ZodType<Reply> {
  const findings = z.array(claim);
  return scored ? z.object({ findings, score: fraction, scoreReason: z.string().catch("") }) : z.object({ findings });
}

/** Keeps what the transcript bears out. A finding stands only with a quote that is really there. */
export function verified(
  { findings: claims }: Reply,
  turns: Turn[],
): { findings: WrittenFinding[]; droppedQuotes: number } {
  const findings: WrittenFinding[] = [];
  let droppedQuotes = 0;
  for (const { mode, turn, step, confidence, reason, evidence: quoted } of claims) {
    const evidence = quoted.flatMap((one) => locate(one, turns) ?? []);
    const steps = turns[turn - 1]?.steps.length;
    const { firstTurn = 1, oncePerTurn } = kindNamed(mode);
    const repeated = findings.some(
      (other) => other.mode === mode && other.turn === turn && (oncePerTurn || other.step === step),
    );
    droppedQuotes += quoted.length - evidence.length;
    if (steps === undefined || evidence.length === 0 || turn < firstTurn || repeated) continue;
    const inTurn = Math.max(1, Math.min(Math.trunc(step), steps));
    findings.push({
      mode,
      turn,
      step: inTurn,
      source: "judge",
      confidence,
      reason: reason.slice(0, MAX_REASON),
      evidence,
    });
  }
  return { findings, droppedQuotes };
}

/** Models reflow white space. The quote is returned as the first text that holds it has it. */
export function findWords(quote: string, texts: string[]): string | undefined {
  if (!/[\p{L}\p{N}]/u.test(quote)) return undefined;
  const words = quote.trim().split(/\s+/);
  const pattern = new RegExp(words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("\\s+"));
  return texts.map((text) => pattern.exec(text)?.[0]).find(Boolean);
}

/** Models miscount turns, so the others are searched after the one that is named. */
function locate({ turn, quote }: Evidence, turns: Turn[]): Evidence | null {
  const named = turns[turn - 1];
  for (const { index, messages } of named ? [named, ...turns] : turns) {
    const texts = messages.flatMap(({ role, text, toolCalls = [] }) =>
      role === "log" ? [] : [text, ...toolCalls.flatMap((call) => [call.name, call.arguments])],
    );
    const found = findWords(quote, texts);
    if (found) return { turn: index, quote: found };
  }
  return null;
}
