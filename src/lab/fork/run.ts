import { cross, range } from "d3-array";
import { loadHasher } from "../../formats/identity.ts";
import { type Design, runDesign } from "../model/design.ts";
import { type Endpoint, NO_USAGE } from "../model/endpoint.ts";
import type { ExperimentEnd, Progress, RunRecord } from "../model/host.ts";
import { scoringJudge } from "../model/messages.ts";
import { scriptedChat } from "../scripted/chat.ts";
import { isScripted } from "../scripted/personas.ts";
import type { Tools } from "../tasks/tools.ts";
import { draftOf, type Fork, forkId } from "./draft.ts";
import { markOf } from "./mark.ts";
import { play } from "./play.ts";
import type { ForkRequest } from "./request.ts";
import { scriptOf } from "./script.ts";

export interface ForkServer extends Omit<Endpoint, "model"> {
  budget: number;
  concurrency: number;
}

export interface ForkHost extends Pick<Tools, "python" | "sql"> {
  save(record: RunRecord): Promise<void>;
  onProgress(progress: Progress): void;
}

const JUDGE_TOKENS = 1000;

/** Every way's first run comes before any second, so that a run stopped early is balanced. */
export async function runForks(request: ForkRequest, server: ForkServer, host: ForkHost): Promise<ExperimentEnd> {
  const { model, instruction, judge } = request;
  const { h64ToString: hash } = await loadHasher();
  const design: Design<Fork & { id: string }> = {
    objections: [],
    runs: cross(range(1, request.runs + 1), request.ways, (run, way) => ({
      run,
      way,
      id: forkId(request, { run, way }),
    })),
    budget: server.budget,
    modelsOf: () => [...new Set([model, judge ?? model])].filter((name) => !isScripted(name)),
    async play(fork, chats) {
      const chat = chats.get(model) ?? scriptedChat(model, instruction ? [instruction] : []);
      const judging = judge === null ? undefined : chats.get(judge);
      const tools: Tools = {
        python: host.python,
        sql: host.sql,
        judge: judging && scoringJudge(judging, JUDGE_TOKENS),
      };
      const played = await play(request, scriptOf(request, fork.way), chat, fork.id);
      return draftOf(request, fork, played, await markOf(request, played, tools), hash);
    },
  };
  // Forks are few, and are never resumed.
  return runDesign(design, server, {
    ...{ apiKey: server.apiKey, name: "Forks", finished: new Set(), spent: NO_USAGE },
    load: async () => null,
    recordSpending: async () => {},
    save: (record) => host.save(record),
    onProgress: (progress) => host.onProgress(progress),
  });
}
