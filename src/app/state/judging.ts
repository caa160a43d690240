import { proxy } from "comlink";
import { create } from "zustand";
import type { JudgeLimits, JudgeProgress } from "../../lab/judge/asking.ts";
import { describeEnd } from "../../lab/judge/wording.ts";
import { heldTokens } from "../../lab/model/budget.ts";
import { runJudge } from "../../store/client.ts";
import type { Asking } from "../../store/judge.ts";
import type { Address } from "../../store/model.ts";
import { describeFailure, showNotice } from "./notices.ts";
import { announceChange } from "./queries.ts";

interface JudgeRun {
  total: number;
  progress: JudgeProgress;
  /** `pausing`: the calls under way are being finished. */
  state: "running" | "pausing" | "paused";
  pause(): void;
  resume(): void;
  cancel(): void;
}

export const useJudging = create<{ run: JudgeRun | null }>(() => ({ run: null }));

const NOTHING: JudgeProgress = { calls: 0, inputTokens: 0, outputTokens: 0, judged: 0, failed: [] };
const MAX_CAUSES = 5;

/** A resumed run is a new one that finds the earlier verdicts cached. `before` is what those cost. */
export async function startJudging(addresses: Address[], setup: Asking & JudgeLimits, before = NOTHING): Promise<void> {
  const controller = new AbortController();
  const { signal } = controller;
  const set = (part: Partial<JudgeRun>): void =>
    useJudging.setState(({ run }) => ({ run: run && !signal.aborted ? { ...run, ...part } : run }));
  const inAll = <Progress extends JudgeProgress>(progress: Progress): Progress => ({
    ...progress,
    calls: progress.calls + before.calls,
    inputTokens: progress.inputTokens + before.inputTokens,
    outputTokens: progress.outputTokens + before.outputTokens,
    reservedTokens: (progress.reservedTokens ?? 0) + (before.reservedTokens ?? 0),
  });
  const cancel = (): void => {
    controller.abort();
    useJudging.setState({ run: null });
    showNotice({ kind: "info", text: "The judge was cancelled. Every verdict so far is kept." });
  };
  const pausing = (): boolean => useJudging.getState().run?.state === "pausing";
  showNotice(null);
  useJudging.setState({
    run: {
      total: addresses.length,
      progress: before,
      state: "running",
      pause: () => set({ state: "pausing" }),
      resume: () => {},
      cancel,
    },
  });
  try {
    const left = { ...setup, budget: setup.budget - heldTokens(before) };
    const onProgress = (progress: JudgeProgress): void => set({ progress: inAll(progress) });
    const end = inAll(await runJudge((judge) => judge.run(addresses, left, proxy(onProgress), proxy(pausing)), signal));
    if (end.remaining > 0 && end.stoppedBy === null) {
      set({ state: "paused", progress: end, resume: () => startJudging(addresses, setup, end) });
    } else {
      const details = end.failed.slice(0, MAX_CAUSES).map(({ id, cause }) => `${id}: ${cause}`);
      if (end.failed.length > MAX_CAUSES && !setup.question)
        details.push("To list them all, filter by More, Model judge, not judged.");
      useJudging.setState({ run: null });
      showNotice({
        kind: end.stoppedBy !== null || end.failed.length > 0 ? "error" : "info",
        text: describeEnd(end),
        details,
      });
    }
  } catch (error) {
    if (!signal.aborted) {
      useJudging.setState({ run: null });
      showNotice({ kind: "error", text: `The judge stopped. ${describeFailure(error)} Every verdict so far is kept.` });
    }
  }
  await announceChange();
}
