import type { Draft } from "../../formats/format.ts";
import { RETEST_MARKS, RETEST_TASK } from "../../stats/retest/marks.ts";
import type { Message } from "../../transcript/conversation.ts";
import type { Mishap } from "../../transcript/mishap.ts";
import type { Chat, ChatReply } from "../model/chat.ts";
import { type Design, runDesign } from "../model/design.ts";
import type { ExperimentEnd, Host } from "../model/host.ts";
import { logged, repliesMetadata } from "../model/replies.ts";
import { Unusable } from "../model/unusable.ts";
import { changeIn, judgeIn, type RetestExperiment } from "./experiment.ts";
import { checkRetest, estimateRetest, isJudged, type Try, triesOf } from "./plan.ts";
import { judged, playTest, type Settings } from "./play.ts";
import type { Test } from "./test.ts";
import { type Verdict, verdictOf } from "./verdict.ts";

/** Plays the tries that the host has not saved. One that meets an error is not saved, so it is neither a pass nor a fail. */
export function runRetest(experiment: RetestExperiment, tests: Test[], host: Host): Promise<ExperimentEnd> {
  const judge = judgeIn(experiment);
  const design: Design<Try> = {
    objections: checkRetest(experiment, tests),
    runs: triesOf(experiment, tests),
    budget: estimateRetest(experiment, tests).budget,
    modelsOf: (tries) => [...new Set(tries.flatMap(({ model, test }) => (isJudged(test) ? [model, judge] : model)))],
    play: (one, chats) => playTry(experiment, one, chats.get(one.model) as Chat, chats.get(judge) as Chat),
  };
  return runDesign(design, experiment, host);
}

/** What a try's record says of its test. */
export function marksOf(experiment: RetestExperiment, test: Test): Record<string, string> {
  return {
    [RETEST_MARKS.role]: test.guard ? "guard" : test.heldBack ? "held back" : "test",
    [RETEST_MARKS.change]: changeIn(experiment) ?? "",
    [RETEST_MARKS.title]: test.title,
    [RETEST_MARKS.task]: test.task || test.id,
    [RETEST_MARKS.original]: test.from?.key ?? "",
  };
}

/** A reply that was cut off or filtered gets no verdict, and is kept, since asking again would not mend it. */
async function decide(
  test: Test,
  chat: Chat,
  judge: Chat,
  settings: Settings,
): Promise<Verdict & { move: Message[]; ended?: Mishap }> {
  try {
    const move = await playTest(test, chat, settings);
    const ruled = verdictOf(test, move);
    return { move, ...((ruled.passed && (await judged(test, move, judge))) || ruled) };
  } catch (error) {
    if (!(error instanceof Unusable)) throw error;
    return { move: error.partial, passed: null, reason: error.message, ended: error.mishap };
  }
}

async function playTry(experiment: RetestExperiment, one: Try, chat: Chat, judge: Chat): Promise<Draft> {
  const { id, test, side, model, run } = one;
  const { temperature, maxTokens } = experiment;
  const replies: ChatReply[] = [];
  const { move, passed, reason, ended } = await decide(test, logged(chat, replies), judge, { temperature, maxTokens });
  const note = (text: string): Message => ({ role: "log", name: RETEST_TASK, text });
  return {
    ...{ id, model, task: RETEST_TASK, taskId: test.id, condition: side, family: "other" },
    score: passed === null ? null : Number(passed),
    messages: [...test.messages, note(`From here the moves are by ${model}.`), ...move, note(reason)],
    metadata: {
      ...repliesMetadata(replies),
      ...marksOf(experiment, test),
      ...(ended && { ended }),
      run,
      [RETEST_MARKS.reason]: reason,
    },
  };
}
