import { z } from "zod";
import { idsOf, judgedKinds, kindNamed } from "../../analysis/kinds/registry.ts";
import type { WrittenFinding } from "../../transcript/finding.ts";
import type { Turn } from "../../transcript/turns.ts";
import { claimedCause, wantedCause } from "./cause.ts";
import { locate, MAX_REASON } from "./quotes.ts";

const fraction = z.number().min(0).max(1);

/** Spelled out, because llama.cpp enforces a list of values but no bounds on a fraction. */
const tenths = z.literal([0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]);

/** The schema that the server is asked to hold the reply to. */
export function wantedReply(scored: boolean, withCause = false): z.ZodType {
  const finding = z.object({
    evidence: z.array(z.object({ turn: z.int().min(1).max(9999), quote: z.string().max(200) })).max(3),
    reason: z.string().max(MAX_REASON),
    mode: z.enum(idsOf(judgedKinds())),
    turn: z.int().min(1).max(9999),
    step: z.int().min(1).max(9999),
    confidence: tenths,
  });
  return z.object({
    findings: z.array(finding).max(12),
    ...(withCause && { cause: wantedCause() }),
    ...(scored && { scoreReason: z.string().max(MAX_REASON), score: tenths }),
  });
}

const claim = z.object({
  evidence: z.array(z.object({ turn: z.coerce.number().catch(0), quote: z.string() })),
  reason: z.string(),
  mode: z.string().refine((id) => idsOf(judgedKinds()).includes(id), "is no kind that was asked about"),
  turn: z.coerce.number(),
  step: z.coerce.number().catch(1),
  confidence: fraction.catch(0.5),
});

interface Reply {
  findings: z.infer<typeof claim>[];
  cause?: z.infer<typeof claimedCause>;
  score?: number;
  scoreReason?: string;
}

/** A score that is missing or out of range makes the reply malformed. It is never read as 0. */
export function acceptedReply(scored: boolean): z.ZodType<Reply> {
  const reply = z.object({ findings: z.array(claim), cause: claimedCause });
  return scored ? reply.extend({ score: fraction, scoreReason: z.string().catch("") }) : reply;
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
