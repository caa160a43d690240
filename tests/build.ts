import { analyse } from "../src/analysis/analyse.ts";
import { listedSignals } from "../src/analysis/signals/signals.ts";
import { digestOf } from "../src/stats/digest.ts";
import { DEFAULT_SETTINGS } from "../src/stats/settings.ts";
import { buildRows } from "../src/stats/table/build.ts";

export const user = (content) => ({ role: "user", content });
export const assistant = (content) => ({ role: "assistant", content });
export const exchange = [user("What is 2 + 2?"), assistant("It is 4.")];

export function rowsOf({ conversations, instructions }, settings = {}) {
  const digests = conversations.map((conversation) => digestOf(conversation, analyse(conversation)));
  return buildRows(digests, { ...DEFAULT_SETTINGS, ...settings }, instructions);
}

/** Digests from bare figures, for testing statistics without a transcript. */
export function digestsFrom(runs) {
  return runs.map((run, at) => ({
    ...{ key: `k${at}`, id: `k${at}`, file: "f", model: "m", task: "t", taskId: null, condition: "c", family: "other" },
    ...{
      score: null,
      bestScore: null,
      synthetic: false,
      metadata: {},
      labels: [],
      title: "",
      risk: 0,
      toolCalls: 0,
      toolErrors: [],
    },
    ...{ limitation: null, applies: [0], flagged: [0], steps: [1], flaggedSteps: [], textApplies: 0, textFlagged: 0 },
    ...{ firstAttempt: null, firstRight: null, answerLengths: [], replyLength: 1, factSources: [], judge: null },
    ...run,
    signals: { ...listedSignals({ messages: [], metadata: {}, model: null }), ...run.signals },
  }));
}

export function rowsFrom(runs, settings = {}) {
  return buildRows(digestsFrom(runs), { ...DEFAULT_SETTINGS, ...settings });
}
