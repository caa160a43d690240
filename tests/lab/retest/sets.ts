import { DEFAULT_THRESHOLDS } from "../../../src/analysis/thresholds.ts";
import { definedTools } from "../../../src/lab/rerun/tools.ts";
import { chooseRuns } from "../../../src/lab/retest/choose.ts";
import { makeTests } from "../../../src/lab/retest/make.ts";
import { playTest } from "../../../src/lab/retest/play.ts";
import { verdictOf } from "../../../src/lab/retest/verdict.ts";
import { analysedDigestOf } from "../../../src/query/digest.ts";
import { DEFAULT_SETTINGS } from "../../../src/query/settings.ts";
import { buildRows } from "../../../src/query/table/build.ts";

/** `setOf` makes tests from some of the rows, or from all. */
export function workspaceOf({ conversations, sources }) {
  const rows = buildRows(
    conversations.map((one) => analysedDigestOf(one, DEFAULT_THRESHOLDS)),
    DEFAULT_SETTINGS,
  );
  const loaded = new Map(
    conversations.map((conversation, at) => [
      conversation.key,
      { conversation, tools: definedTools(sources[at].text) },
    ]),
  );
  return { rows, setOf: (matching = rows, kinds = []) => makeTests("", chooseRuns(matching, rows, kinds), loaded) };
}

/** Plays a test with no server. `play` gets the number of steps so far, and gives a reply for `modelServer`. */
export async function verdictUnder(test, play) {
  let steps = 0;
  const chat = async () => {
    const { content, tool_calls = [] } = JSON.parse(play(steps++).raw).choices[0].message;
    return { text: content, toolCalls: tool_calls, finishReason: "stop" };
  };
  return verdictOf(test, await playTest(test, chat, {}));
}
