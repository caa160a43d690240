import { mean } from "d3-array";
import { limitationOf, riskIn } from "../../analysis/analyse.ts";
import { callErrorOf } from "../../analysis/causes/errors.ts";
import { faultOf } from "../../analysis/causes/fault.ts";
import { policyOn } from "../../analysis/causes/policy.ts";
import { recordedChanges } from "../../analysis/causes/recorded-changes.ts";
import type { Results } from "../../analysis/results.ts";
import { agentRiskReasons } from "../../analysis/risk/agent.ts";
import { signalsOf } from "../../analysis/signals/signals.ts";
import { namesARead } from "../../analysis/tools/effects.ts";
import type { ToolError } from "../../transcript/analysis.ts";
import type { Change, ErrorClass, Fault } from "../../transcript/cause.ts";
import type { Answer } from "../../transcript/check.ts";
import { assistantTotals, type Run } from "../../transcript/conversation.ts";
import type { Ending } from "../../transcript/ending.ts";
import type { Occurrence } from "../../transcript/finding.ts";
import { type KindSet, kindSet, kindsOf, NO_KINDS, union } from "../../transcript/kind-set.ts";
import type { Label } from "../../transcript/label.ts";
import type { Metadata } from "../../transcript/metadata.ts";
import type { Scope } from "../../transcript/signals.ts";
import { type JudgeDigest, judgeDigestOf } from "../judged.ts";
import { answerLengths, appliesByTurn, factSources, occurrencesOf, sequelOf, titleOf } from "../measures.ts";
import * as codec from "./codecs.ts";

/** How a column is stored, and how its value is worked out. */
interface Column<Value, Read extends codec.Reader<Value>> extends codec.Codec<Value, Read> {
  of(results: Results): Value;
  /** The value until the conversation is analysed, where `of` would run the detectors. */
  waiting?(results: Results): Value;
}

function column<Value, Read extends codec.Reader<Value>>(
  stored: codec.Codec<Value, Read>,
  of: (results: Results) => NoInfer<Value>,
  waiting?: (results: Results) => NoInfer<Value>,
): Column<Value, Read> {
  return { ...stored, of, waiting };
}

const ofRun = <Name extends keyof Run>(name: Name, stored: codec.Codec<Run[Name]> = codec.coded()) =>
  column(stored, ({ conversation }) => conversation[name]);

const name = codec.coded<string | null>();
const kinds = codec.coded<KindSet>(kindSet);

const metadata = codec.mapped(
  codec.list(codec.struct({ name: codec.coded<string>(), value: codec.coded<Metadata[string]>() })),
  (fields: Metadata) => Object.entries(fields).map(([name, value]) => ({ name, value })),
  (entries) => Object.fromEntries(entries.map(({ name, value }) => [name, value])),
);

const scope = codec.mapped(
  codec.struct({ coversReads: codec.coded<boolean | null>(), operations: codec.list(codec.coded<string>()) }),
  (scope: Scope | null) => scope ?? { coversReads: null, operations: [] },
  ({ coversReads, operations }) => (coversReads === null ? null : { operations, coversReads }),
);

const signals = codec.struct({
  inputTokens: codec.nullable,
  outputTokens: codec.nullable,
  latency: codec.nullable,
  cost: codec.nullable,
  startedAt: codec.nullable,
  requestedModel: name,
  answeredBy: name,
  fingerprint: name,
  scope,
  toolErrors: codec.nullable,
  retries: codec.nullable,
  checks: codec.nullable,
  guesses: codec.nullable,
  repeatedReads: codec.nullable,
  loops: codec.nullable,
  outOfScopeReads: codec.nullable,
  outOfScopeWrites: codec.nullable,
  tools: codec.list(codec.struct({ name: codec.coded<string>(), reads: codec.number, writes: codec.number })),
});

const changes: codec.Codec<Change[]> = codec.list(
  codec.struct({
    name: codec.coded<string>(),
    arguments: codec.coded<string>(),
    turn: codec.number,
    step: codec.number,
    byUser: codec.coded<boolean>(),
    handoff: codec.coded<boolean>(),
    proposedAt: codec.nullable,
  }),
);

const place = codec.struct({
  kind: codec.coded<string>(),
  turn: codec.number,
  step: codec.number,
  confidence: codec.number,
});

const occurrences = codec.list({
  pack: (found: Occurrence[], to) =>
    place.pack(
      found.map(({ kind, turn, step, confidence = 1 }) => ({ kind, turn, step, confidence })),
      to,
    ),
  unpack(from) {
    const { kind, turn, step, confidence } = place.unpack(from).parts;
    // A heatmap reads every finding, and a literal is made far sooner than an object is filled by name.
    return (at): Occurrence => ({ kind: kind(at), turn: turn(at), step: step(at), confidence: confidence(at) });
  },
});

/**
 * All that the lists and figures know of a conversation, so that they never touch its text. A line here is stored,
 * sent between threads and read from every row with no other change.
 */
export const COLUMNS = {
  key: ofRun("key"),
  id: ofRun("id", codec.text),
  file: ofRun("file"),
  readFrom: ofRun("readFrom"),
  model: ofRun("model"),
  task: ofRun("task"),
  taskId: ofRun("taskId"),
  condition: ofRun("condition"),
  family: ofRun("family"),
  score: ofRun("score", codec.nullable),
  bestScore: ofRun("bestScore", codec.nullable),
  synthetic: ofRun("synthetic"),
  metadata: column(metadata, ({ conversation }) => conversation.metadata),
  labels: ofRun(
    "labels",
    codec.sparse<Label[]>([], ({ length }) => length === 0),
  ),
  ending: column(codec.coded<Ending | null>(), ({ conversation }) => conversation.ending ?? null),
  title: column(codec.text, titleOf),
  /** What the user went on to ask, after the title. Topics are found in the two. */
  sequel: column(codec.text, sequelOf),
  language: column(name, ({ index }) => index.language),
  toolCalls: column(codec.number, ({ conversation }) => {
    const { toolCalls, textToolCalls } = assistantTotals(conversation.messages);
    return toolCalls + textToolCalls;
  }),
  /** The number of steps in each turn. */
  steps: column(codec.list(codec.number), ({ turns }) => turns.map(({ steps }) => steps.length)),
  /** The first turn whose answer was marked right, where turns are marked. */
  firstRight: column(codec.nullable, ({ turns }) => turns.find(({ log }) => log.score === 1)?.index ?? null),
  replyLength: column(codec.nullable, ({ turns }) => mean(turns, ({ reply }) => reply.length) ?? null),
  /** A model judge's findings are here, and not in `findings`. */
  judge: column(
    codec.sparse<JudgeDigest | null>(null, (judge) => !judge),
    ({ conversation: { judgement, externalFindings } }) =>
      judgement ? judgeDigestOf(judgement, externalFindings) : null,
  ),
  /** The answers to checks' questions that came with the record. */
  answers: column(
    codec.sparse<Answer[] | null>(null, (answers) => !answers),
    ({ conversation }) => conversation.answers ?? null,
  ),
  /** Listed, but not yet analysed. No kind applies to it, so it is neither clean nor flagged. */
  waiting: column(
    codec.coded<boolean>(),
    () => false,
    () => true,
  ),
  risk: column(codec.number, riskIn, () => 0),
  /** Why it ranks as high as it does among the worst, the weightiest reason first. */
  riskReasons: column(
    codec.list(codec.coded<string>()),
    (results) =>
      results.index.calls.length > 0 ? agentRiskReasons(results.index, kindsOf(results.fromText.findings)) : [],
    () => [],
  ),
  limitation: column(name, limitationOf, () => null),
  /** By turn: the kinds that could have been found there. */
  applies: column(codec.list(kinds), appliesByTurn, ({ turns }) => turns.map(() => NO_KINDS)),
  findings: column(occurrences, occurrencesOf, (): Occurrence[] => []),
  /** These two are over the whole conversation and from text alone, so they can be set against the score. */
  textApplies: column(
    kinds,
    ({ fromText }) => fromText.applies.reduce(union, NO_KINDS),
    () => NO_KINDS,
  ),
  textFlagged: column(
    kinds,
    ({ fromText }) => kindsOf(fromText.findings),
    () => NO_KINDS,
  ),
  firstAttempt: column(
    codec.nullable,
    ({ shown }) => shown.index.types.indexOf("answer_attempt") + 1 || null,
    () => null,
  ),
  /** By attempt; null where the simulator extracted no answer from that one. */
  answerLengths: column(codec.list(codec.nullable), answerLengths, () => []),
  /** For the attempt at turn Y, at [Y - 1][X - 1]: how many of the facts it uses came from turn X. */
  factSources: column(codec.list(codec.list(codec.number)), factSources, () => []),
  /** The outcomes that its failed tool calls had, each named once. */
  toolErrors: column(
    codec.list(codec.coded<ToolError["outcome"]>()),
    ({ fromText }) => [...new Set(fromText.index.failures.map(({ outcome }) => outcome))],
    () => [],
  ),
  callErrors: column(
    codec.list(
      codec.struct({
        tool: codec.coded<string>(),
        message: codec.coded<string>(),
        class: codec.coded<ErrorClass>(),
        recovered: codec.coded<boolean>(),
      }),
    ),
    ({ index }) => (index.calls.length > 0 ? index.failures.map(callErrorOf) : []),
    () => [],
  ),
  /** What would best explain a failure, from this run's record alone. */
  fault: column(
    codec.sparse<Fault | null>(null, (fault) => !fault),
    ({ index }) => faultOf(index),
    () => null,
  ),
  changes: column(
    changes,
    ({ index }): Change[] => (index.calls.length > 0 ? recordedChanges(index) : []),
    () => [],
  ),
  /** The system prompt's sentences on the tools that a cause of this run, or of a sibling, may name. */
  policy: column(
    codec.list(codec.struct({ tool: codec.coded<string>(), sentences: codec.coded<string>() })),
    ({ index, conversation }) => {
      const tools = [
        ...(index.calls.length > 0 ? recordedChanges(index) : []),
        ...(conversation.expectation?.actions ?? []),
      ];
      return policyOn(
        index,
        tools.map(({ name }) => name).filter((name) => !namesARead(name)),
      );
    },
    () => [],
  ),
  signals: column(
    signals,
    ({ index }) => index.signals,
    ({ conversation }) => signalsOf(conversation),
  ),
};

export type Digest = codec.ValueOf<typeof COLUMNS>;

/** A reader for each column of one block. */
export type Columns = codec.Readers<typeof COLUMNS>;

export const COLUMN_NAMES = Object.keys(COLUMNS) as (keyof Digest)[];
