import { Results } from "../src/analysis/results.ts";
import { signalsOf } from "../src/analysis/signals/signals.ts";
import { digestOf } from "../src/query/digest.ts";
import { DEFAULT_SETTINGS } from "../src/query/settings.ts";
import { buildRows } from "../src/query/table/build.ts";
import { endingOf } from "../src/transcript/ending.ts";
import { MODES } from "../src/transcript/finding.ts";
import { kindSet } from "../src/transcript/kind-set.ts";

export const user = (content) => ({ role: "user", content });
export const assistant = (content) => ({ role: "assistant", content });
export const exchange = [user("What is 2 + 2?"), assistant("It is 4.")];

export function rowsOf({ conversations, instructions }, settings = {}) {
  const digests = conversations.map((conversation) => digestOf(new Results(conversation)));
  return buildRows(digests, { ...DEFAULT_SETTINGS, ...settings }, instructions);
}

export const modeBits = (modes) => modes.reduce((bits, mode) => bits | (1 << MODES.indexOf(mode)), 0);
const modesIn = (bits) => kindSet(MODES.filter((_, at) => bits & (1 << at)));

/** Digests from bare figures, for testing statistics without a transcript. A set of modes is given as a bit for each. */
export function digestsFrom(runs) {
  return runs.map(({ applies = [0], flagged = [], textApplies = 0, textFlagged = 0, ...run }, at) => ({
    ...{ key: `k${at}`, id: `k${at}`, file: "f", model: "m", task: "t", taskId: null, condition: "c", family: "other" },
    ...{
      score: null,
      bestScore: null,
      synthetic: false,
      metadata: {},
      labels: [],
      title: "",
      sequel: "",
      language: null,
      risk: 0,
      toolCalls: 0,
      toolErrors: [],
      callErrors: [],
      fault: null,
      changes: [],
      policy: [],
      riskReasons: [],
    },
    ...{
      ending: endingOf(run.metadata ?? {}),
      limitation: null,
      waiting: false,
      applies: applies.map(modesIn),
      steps: [1],
    },
    ...{ textApplies: modesIn(textApplies), textFlagged: modesIn(textFlagged) },
    findings: flagged.flatMap((bits, turn) => modesIn(bits).map((kind) => ({ kind, turn: turn + 1, step: 1 }))),
    ...{ firstAttempt: null, firstRight: null, answerLengths: [], replyLength: 1, factSources: [], judge: null },
    ...run,
    signals: { ...signalsOf({ messages: [], metadata: {}, model: null }), ...run.signals },
  }));
}

export function rowsFrom(runs, settings = {}) {
  return buildRows(digestsFrom(runs), { ...DEFAULT_SETTINGS, ...settings });
}
