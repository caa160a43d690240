import { analyse } from "../../../src/analysis/analyse.ts";
import { classify } from "../../../src/analysis/response/classify.ts";
import type { Conversation } from "../../../src/transcript/conversation.ts";
import { withoutLog } from "../../../src/transcript/conversation.ts";
import { inProject, readJson } from "../data.ts";
import { balancedAccuracy, figure, type Judged, mean, recall } from "../metrics.ts";
import { inscitReplies, type LabelledReply, simulatedReplies, writtenReplies } from "../replies.ts";
import { sideOf } from "../split.ts";

function report(name: string, items: Judged[]): void {
  const recalls = `attempts ${figure(recall(items, true))}, others ${figure(recall(items, false))}`;
  console.log(`  ${name}: ${figure(balancedAccuracy(items))} (${recalls}; ${items.length} replies)`);
}

const judge = (replies: LabelledReply[]): Judged[] =>
  replies.map(({ reading, wanted, type }) => ({
    truth: type === "answer_attempt",
    guess: classify(reading, wanted) === "answer_attempt",
  }));

export function measureResponses(data: string, simulated: Conversation[], tau: Conversation[]): void {
  console.log("Answer attempts: balanced accuracy");
  const heldOut = simulatedReplies(simulated.filter((run) => sideOf(run) === "held out"));
  report("simulator logs, held out", judge(heldOut));
  report(
    "simulator logs, development",
    judge(simulatedReplies(simulated.filter((run) => sideOf(run) === "development"))),
  );
  report("INSCIT, held out", judge(inscitReplies(data, true)));
  const byKey = new Map(tau.map((run) => [run.key, run]));
  const labels = readJson<[key: string, turn: number, attempt: boolean][]>(
    inProject("scripts/detectors/labels/agent-replies.json"),
  );
  const agents = labels.flatMap(([key, turn, truth]) => {
    const run = byKey.get(key);
    return run ? [{ truth, guess: analyse(withoutLog(run)).turns[turn - 1]?.responseType === "answer_attempt" }] : [];
  });
  report("tau agents", agents);
  report("support replies, English", judge(writtenReplies("replies-english")));
  report("support replies, Spanish", judge(writtenReplies("replies-spanish")));
  const agreement = mean(heldOut.map(({ reading, wanted, type }) => Number(classify(reading, wanted) === type)));
  console.log(`  agreement on all seven types, held out: ${figure(agreement)}`);
}
